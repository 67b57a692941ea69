import type { ChildProcess } from 'node:child_process';
import { causeOf } from '../paths';
import { endProcessTree } from './process-tree';
import { Tail } from './tail';

/** How a host follows a command, and stops it. */
export interface Watcher {
  onOutput?(chunk: Buffer): void;
  signal?: AbortSignal;
}

export type Ending =
  | { kind: 'exited'; status: number }
  | { kind: 'killed'; signal: string }
  | { kind: 'timed-out' | 'canceled' }
  | { kind: 'not-started'; cause: string };

export interface Execution {
  ending: Ending;
  seconds: number;
  tail: string;
}

/** For a process to clean up once it is asked to end, and for its last output to arrive. */
const graceMs = 2000;

/**
 * The command's process group is ended as soon as descriptor 3 closes, so it cannot outlive even a host that is
 * killed. Both streams share one pipe, which keeps their order.
 */
const supervised = '(read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec /bin/sh -c "$1" 2>&1 3<&-';

async function start(command: string, cwd: string): Promise<ChildProcess> {
  const { spawn } = await import('node:child_process');
  // An editor sets this for its own helpers. Inherited, it breaks any command that starts an Electron program.
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  return process.platform === 'win32'
    ? spawn(command, { cwd, env, shell: true, windowsHide: true, stdio: ['ignore', 'pipe', 'pipe'] })
    : spawn('/bin/sh', ['-c', supervised, 'sh', command], {
        cwd,
        env,
        detached: true,
        stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
      });
}

function atMost(ms: number, event: Promise<unknown>): Promise<unknown> {
  return new Promise((done) => {
    const timer = setTimeout(done, ms);
    void event.then(done).finally(() => clearTimeout(timer));
  });
}

/** Runs a command in the system's shell, with no input. Nothing that it started is left running. */
export async function execute(
  command: string,
  cwd: string,
  limitSeconds: number,
  watcher: Watcher,
): Promise<Execution> {
  const started = performance.now();
  const tail = new Tail();
  const finish = (ending: Ending): Execution => ({
    ending,
    seconds: (performance.now() - started) / 1000,
    tail: tail.text,
  });
  if (watcher.signal?.aborted) return finish({ kind: 'canceled' });

  const child = await start(command, cwd);
  const streams = [child.stdout, child.stderr].filter((stream) => !!stream);
  for (const stream of streams) {
    stream.on('data', (chunk: Buffer) => {
      tail.add(chunk);
      watcher.onOutput?.(chunk);
    });
  }
  const drained = Promise.all(streams.map((stream) => new Promise((done) => stream.once('close', done))));
  const exited = new Promise<Ending>((done) => {
    child.on('error', (error) => done({ kind: 'not-started', cause: causeOf(error) }));
    child.on('exit', (status, signal) =>
      done(status === null ? { kind: 'killed', signal: signal ?? '' } : { kind: 'exited', status }),
    );
  });

  let stop: (ending: Ending) => void;
  const stopped = new Promise<Ending>((done) => (stop = done));
  const cancel = (): void => stop({ kind: 'canceled' });
  const timer = setTimeout(() => stop({ kind: 'timed-out' }), limitSeconds * 1000);
  watcher.signal?.addEventListener('abort', cancel);
  if (watcher.signal?.aborted) cancel();
  const ending = await Promise.race([exited, stopped]);
  clearTimeout(timer);
  watcher.signal?.removeEventListener('abort', cancel);

  const isRunning = ending.kind === 'canceled' || ending.kind === 'timed-out';
  if (isRunning && child.pid) await endProcessTree(child.pid, () => atMost(graceMs, Promise.all([exited, drained])));
  child.stdio[3]?.destroy();
  // A daemon that the command left behind may hold the pipe open for good.
  await atMost(graceMs, drained);
  for (const stream of streams) stream.destroy();
  return finish(ending);
}
