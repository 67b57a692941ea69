import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { promisify } from 'node:util';
import { version } from '../../../package.json';
import { copyFolder } from './copy';
import type { Launch } from './launch';

type Environment = NodeJS.ProcessEnv;

const windows = process.platform === 'win32';

/** npx and `npm run` put a folder of node_modules on PATH for one command only. */
export function findOnPath(env: Environment): string | undefined {
  return (env.PATH ?? env.Path ?? '')
    .split(delimiter)
    .filter(
      (folder) => isAbsolute(folder) && !/node_modules[\\/]\.bin[\\/]?$/.test(folder) && folder !== copyFolder(env),
    )
    .map((folder) => join(folder, windows ? 'mosaic-goal.cmd' : 'mosaic-goal'))
    .find((path) => existsSync(path));
}

async function outputOf(program: string, args: string[], env: Environment): Promise<string> {
  // Windows starts a batch file only through a shell.
  const [file, ...rest] = windows ? (['cmd', '/d', '/c', 'call', program] as const) : ([program] as const);
  const result = await promisify(execFile)(file, [...rest, ...args], { env, timeout: 30_000 }).catch(() => undefined);
  return result?.stdout.trim() ?? '';
}

const runsHooks = async (program: string, env: Environment): Promise<boolean> =>
  (await outputOf(program, ['hook', '--help'], env)).startsWith('Usage: mosaic-goal hook');

/** The version of a `mosaic-goal` that can answer hooks. */
export const hookVersionOf = async (program: string, env: Environment): Promise<string | undefined> =>
  (await runsHooks(program, env)) ? outputOf(program, ['--version'], env) : undefined;

/** The plainest way to start this version that will still work tomorrow. */
export async function findLaunch(goalFolders: string[], env: Environment = process.env): Promise<Launch> {
  const program = findOnPath(env);
  const installed = program !== undefined && (await hookVersionOf(program, env)) === version;
  return { installed, windows, goalFolders };
}
