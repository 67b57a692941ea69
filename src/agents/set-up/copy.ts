import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { homeFolder } from '../sessions/session';

/**
 * Where a copy of the command is kept, below the home folder, for people who have not installed it. An extension's
 * folder goes with each update, and npx's with its cache. Committed entries name this path, so it never changes.
 */
export const copyPath = '.local/share/mosaic-goals/bin';

export const copyFolder = (env = process.env): string => join(homeFolder(env), copyPath);

export const launcherOf = (env = process.env): string =>
  join(copyFolder(env), process.platform === 'win32' ? 'mosaic-goal.cmd' : 'mosaic-goal');

/** A running agent never sees half a file. */
function replaceIfDifferent(path: string, contents: Buffer | string, mode = 0o644): void {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(contents))) return;
  const staged = `${path}.${process.pid}.tmp`;
  writeFileSync(staged, contents, { mode });
  renameSync(staged, path);
}

/** The entry goes last, so that all it loads is there. */
const bundles = ['mcp.js', 'cli-main.js', 'cli.js'];

/** Copies the command's bundles out of a `dist` folder. */
export function copyBundles(dist: string, folder: string): void {
  mkdirSync(folder, { recursive: true });
  replaceIfDifferent(join(folder, 'package.json'), '{ "type": "commonjs" }\n');
  for (const name of bundles) {
    replaceIfDifferent(join(folder, name), readFileSync(join(dist, name)));
  }
}

/**
 * Both launchers start the Node.js that made the copy, which is known to be recent enough, and the one on PATH once
 * that is gone. A desktop editor's is Electron, which has to be told to behave as Node.js.
 */
function launchers(runtime: string, electron: boolean): Record<string, string> {
  return {
    'mosaic-goal': [
      '#!/bin/sh',
      `runtime='${runtime.replaceAll("'", `'\\''`)}'`,
      `[ -x "$runtime" ] && ${electron ? 'ELECTRON_RUN_AS_NODE=1 ' : ''}exec "$runtime" "\${0%/*}/cli.js" "$@"`,
      'exec node "${0%/*}/cli.js" "$@"',
      '',
    ].join('\n'),
    'mosaic-goal.cmd': [
      '@echo off',
      'setlocal',
      `set "runtime=${runtime.replaceAll('%', '%%')}"`,
      'if not exist "%runtime%" set runtime=node',
      ...(electron ? ['set ELECTRON_RUN_AS_NODE=1'] : []),
      '"%runtime%" "%~dp0cli.js" %*',
      '',
    ].join('\r\n'),
  };
}

/** A real Node.js that the copy already uses starts faster than an editor's, and outlasts its updates. */
function runtimeFor(folder: string): { path: string; electron: boolean } {
  const file = join(folder, 'node-path');
  if (!('electron' in process.versions)) replaceIfDifferent(file, process.execPath);
  const known = existsSync(file) ? readFileSync(file, 'utf8') : '';
  return existsSync(known) ? { path: known, electron: false } : { path: process.execPath, electron: true };
}

export function installCopy(dist: string, env = process.env): void {
  const folder = copyFolder(env);
  copyBundles(dist, folder);
  const { path, electron } = runtimeFor(folder);
  for (const [name, text] of Object.entries(launchers(path, electron))) {
    replaceIfDifferent(join(folder, name), text, 0o755);
  }
}

/** Hooks prefer the copy to a command on PATH, so one that exists is kept current. */
export function refreshCopy(dist: string, env = process.env): void {
  if (existsSync(copyFolder(env))) installCopy(dist, env);
}
