import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { startCodeServer } from '../../harness/code-server.mjs';
import { makeScratch, removeScratch, writeFiles } from '../../harness/scratch.mjs';
import { ensureCodeServer } from '../../harness/setup.mjs';

/** Every window would scan ninety built-in extensions and start a dozen. The editor and install parts keep them all. */
const builtIns = ['theme-defaults', 'theme-seti', 'markdown-basics', 'yaml'];

function withFewExtensions(home) {
  const all = join(dirname(ensureCodeServer().entry), '../../lib/vscode/extensions');
  const few = join(home, 'built-in');
  for (const name of builtIns) cpSync(join(all, name), join(few, name), { recursive: true });
  writeFiles(home, { 'config.yaml': `builtin-extensions-dir: ${JSON.stringify(few)}\n` });
  return home;
}

/** Vitest's global set-up: one code-server for every browser test of the run. */
export default async function setup(project) {
  const { address, home, stop } = await startCodeServer({ home: withFewExtensions(makeScratch()) });
  project.provide('codeServer', { address, home });
  return async () => {
    await stop();
    removeScratch(home);
  };
}
