import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { run } from '../../../src/cli/run';
import { root } from '../../harness/system.mjs';

export const cliPath = join(root, 'dist/cli.js');

/** The environment of a plain pipe, whatever the test runner asks of its own output. */
export const plainEnv = { ...process.env, NO_COLOR: undefined, FORCE_COLOR: undefined };

/** Runs the built command line in a folder. */
export function cli(cwd, args, env = {}) {
  const options = { cwd, env: { ...plainEnv, ...env }, encoding: 'utf8', maxBuffer: Infinity };
  const { status, stdout, stderr } = spawnSync(process.execPath, [cliPath, ...args], options);
  return { status, stdout, stderr };
}

/** Runs the command line in this process, many times faster than `cli`. Use that where the process is the point. */
export async function command(cwd, args, { env = {}, columns } = {}) {
  const written = { stdout: '', stderr: '' };
  const output = (name) => ({ write: (text) => (written[name] += text), isTTY: columns !== undefined, columns });
  const terminal = { cwd: () => cwd, env, stdout: output('stdout'), stderr: output('stderr'), once() {}, exitCode: 0 };
  await run(args, terminal);
  return { status: terminal.exitCode, ...written };
}

export async function commandJson(cwd, args, options) {
  const { status, stdout, stderr } = await command(cwd, [...args, '--json'], options);
  return { status, stderr, json: JSON.parse(stdout) };
}

/** Runs a command in this process that has to succeed, and returns its JSON. */
export async function succeed(cwd, ...args) {
  const { status, json } = await commandJson(cwd, args);
  if (status !== 0) throw new Error(`mosaic-goal ${args.join(' ')}: ${JSON.stringify(json)}`);
  return json;
}

export function cliJson(cwd, args) {
  const { status, stdout, stderr } = cli(cwd, [...args, '--json']);
  return { status, stderr, json: JSON.parse(stdout) };
}

/** Runs a command that has to succeed, and returns its JSON. */
export function done(cwd, ...args) {
  const { status, json } = cliJson(cwd, args);
  if (status !== 0) throw new Error(`mosaic-goal ${args.join(' ')}: ${JSON.stringify(json)}`);
  return json;
}

function creation(id, { objective = 'Ship the report', owner = 'agent-a', more = [] } = {}) {
  const needed = ['--authorization', 'Please ship it', '--scope', 'docs', '--criterion', 'It renders'];
  return ['create', id, '--objective', objective, '--owner', owner, '--writer', 'agent-a', ...needed, ...more];
}

export const createGoal = (cwd, id, options) => done(cwd, ...creation(id, options));
/** The same, in this process. */
export const newGoal = (cwd, id, options) => succeed(cwd, ...creation(id, options));

/** The text of every file under a folder, to show that nothing was written. */
export function filesUnder(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, 'utf8')]));
}
