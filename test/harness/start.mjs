// Usage: npm start [-- <folder>]
import { randomBytes } from 'node:crypto';
import { cpSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { startCodeServer, stateFlags, writeSettings } from './code-server.mjs';
import { makeScratch, makeWorkspace, removeScratch } from './scratch.mjs';
import { build, ensureCodeServer, ensureDependencies, ensureDesktop, firstAvailable } from './setup.mjs';
import { Missing, cache, findProgram, root, run } from './system.mjs';

const demo = () => ({ sample: 'demo', repository: findProgram('git') !== undefined });

function prepare(...buildFlags) {
  ensureDependencies();
  if (!build(...buildFlags)) throw new Error('The build failed.');
}

/** F5 opens the demo at the fixed path that .vscode/launch.json names. */
function prepareDebug() {
  prepare('--dev');
  removeScratch(join(cache, 'demo'));
  makeWorkspace(join(cache, 'demo'), demo());
}

function ownFolder(argument) {
  // npm runs scripts in the checkout, and remembers where it was called.
  const folder = resolve(process.env.INIT_CWD ?? '.', argument);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${folder} is not a folder.`);
  return folder;
}

function openWindow(program, folder, flags = []) {
  console.log(`Opening ${folder} in VS Code.`);
  const args = ['--new-window', `--extensionDevelopmentPath=${root}`, ...flags, folder];
  if (!run(program, args)) throw new Error(`${program} failed.`);
}

function inInstalledCode(folder) {
  const code = findProgram('code');
  if (!code) throw new Missing('There is no `code` on PATH.');
  openWindow(code, folder);
}

async function inCodeServer(folder, home) {
  const program = findProgram('code-server');
  if (!program) ensureCodeServer();
  // Installed and not loaded from source, the extension also works through a forwarded port.
  for (const path of ['package.json', 'dist', 'media']) {
    cpSync(join(root, path), join(home, 'extensions/mosaic-goals', path), { recursive: true });
  }
  const password = randomBytes(12).toString('hex');
  const { address, exited } = await startCodeServer({ home, password, folder, program });
  console.log(`\nOpen      ${address}/\nPassword  ${password}\nFolder    ${folder}\n`);
  console.log('Choose Goals in the activity bar. Ctrl+C stops the server.');
  await exited;
  throw new Error('code-server stopped.');
}

async function start(argument) {
  const own = argument === undefined ? undefined : ownFolder(argument);
  prepare();
  // The demo outlives this process, because `code` returns while its window is still open.
  const folder = own ?? makeWorkspace(join(makeScratch(), 'demo'), demo());
  const home = makeScratch();
  process.once('exit', () => removeScratch(home));
  writeSettings(home, { 'security.workspace.trust.enabled': own !== undefined });
  await firstAvailable(
    () => inInstalledCode(folder),
    () => inCodeServer(folder, home),
    async () => openWindow(await ensureDesktop(), folder, stateFlags(home)),
  );
}

try {
  const options = { 'prepare-debug': { type: 'boolean' } };
  const { values, positionals } = parseArgs({ allowPositionals: true, options });
  if (positionals.length > 1) throw new Error('Name one folder: npm start -- <folder>');
  if (values['prepare-debug']) prepareDebug();
  else await start(positionals[0]);
} catch (error) {
  console.error(error instanceof Missing ? `No editor could be opened. ${error.message}` : error.message);
  process.exitCode = 1;
}
