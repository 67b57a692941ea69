import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeScratch, removeScratch } from '../harness/scratch.mjs';

/** Runs a new Node process to its end, and returns its wall time and output. A failure is never timed. */
export function timeNode(args, cwd, input) {
  // Not a pipe: the peer can exit before a long listing has passed through one.
  const scratch = makeScratch();
  const output = openSync(join(scratch, 'output'), 'w');
  const started = performance.now();
  const { status, stderr, error } = spawnSync(process.execPath, args, {
    cwd,
    input,
    // With this set, Node spends longer on reading certificates than on starting, which would flatter every ratio.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
    stdio: [input ? 'pipe' : 'ignore', output, 'pipe'],
  });
  const time = performance.now() - started;
  closeSync(output);
  const stdout = readFileSync(join(scratch, 'output'), 'utf8');
  removeScratch(scratch);
  if (status !== 0) throw new Error(`${args.join(' ')} failed:\n${error ?? stderr + stdout}`);
  return { time, stdout };
}
