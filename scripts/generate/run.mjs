// Usage: npm run generate
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';

const root = resolve(import.meta.dirname, '../..');

// The declarations are TypeScript, which Node 20 cannot import.
const outfile = join(root, '.cache/generate.cjs');
const entryPoints = [join(import.meta.dirname, 'files.mjs')];
await build({
  entryPoints,
  outfile,
  bundle: true,
  platform: 'node',
  mainFields: ['module', 'main'],
  external: ['prettier'],
});

const files = await createRequire(outfile)(outfile).generatedFiles(root);
for (const [path, text] of Object.entries(files)) writeFileSync(join(root, path), text);
