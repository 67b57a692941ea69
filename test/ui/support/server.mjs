import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { startCodeServer } from '../../harness/code-server.mjs';
import { makeScratch, removeScratch, writeFiles } from '../../harness/scratch.mjs';
import { ensureCodeServer } from '../../harness/setup.mjs';

/** Every window would scan ninety built-in extensions and start a dozen. The editor and install parts keep them all. */
const builtIns = ['theme-defaults', 'theme-seti', 'markdown-basics', 'yaml'];

/**
 * The workbench has its own list of the extensions that can run in a browser. It would try to load any that the server
 * lacks, and show an error at some later moment, so each of those gets an empty stand-in.
 */
function standInFor(folder) {
  const manifest = join(folder, 'package.json');
  const { name, publisher, version, engines, browser } = existsSync(manifest) ? JSON.parse(readFileSync(manifest)) : {};
  return browser && JSON.stringify({ name, publisher, version, engines });
}

function withFewExtensions(home) {
  const all = join(dirname(ensureCodeServer().entry), '../../lib/vscode/extensions');
  const few = join(home, 'built-in');
  for (const name of builtIns) cpSync(join(all, name), join(few, name), { recursive: true });
  for (const name of readdirSync(all)) {
    const standIn = !builtIns.includes(name) && standInFor(join(all, name));
    if (standIn) writeFiles(few, { [`${name}/package.json`]: standIn });
  }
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
