import { lstatSync, mkdirSync, realpathSync, rmdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lockName, lockStaleMs } from '../journal';
import { codeOf, unlessFailing } from '../paths';
import { requireWanted, Stop } from './outcome';

const patienceMs = 30_000;

export interface Lock {
  /** False once another writer has taken the lock for stale, as after a suspend or a very long parse. */
  isHeld(): boolean;
}

const ignore = (): void => undefined;

/**
 * Gives a function that removes a lock that no live writer can be holding: a file, or a folder that nobody has touched
 * for the stale time. The library goes by the folder's date, which a copy or a changed clock can put in the future.
 */
function leftoverRemover(path: string): () => void {
  let seen = { stamp: '', since: 0 };
  return () => {
    const stats = unlessFailing(() => lstatSync(path));
    if (!stats) return;
    const stamp = [stats.ino, stats.mtimeMs, stats.ctimeMs].join();
    if (stamp !== seen.stamp) seen = { stamp, since: performance.now() };
    if (!stats.isDirectory() || performance.now() - seen.since > lockStaleMs) removeLock(path);
  };
}

/** A file manager may have put a file in it. */
const removeLock = (path: string): void => rmSync(path, { recursive: true, force: true });

async function acquire(
  lockfilePath: string,
  deadline: number,
  signal?: AbortSignal,
): Promise<Lock & { release(): void }> {
  const { lockSync } = await import('proper-lockfile');
  // Past `ulimit -f`, a write should fail with EFBIG. The library's exit hook would let this signal kill us instead.
  if (!process.listeners('SIGXFSZ').includes(ignore)) process.on('SIGXFSZ', ignore);

  const identify = (): string | undefined =>
    unlessFailing(() => {
      const { ino, birthtimeNs, ctimeNs, mtimeNs } = statSync(lockfilePath, { bigint: true });
      return [ino, birthtimeNs, ctimeNs, mtimeNs].join();
    });
  let identity: string | undefined;
  const isHeld = (): boolean => identity !== undefined && identify() === identity;
  // The library would refresh and remove a lock that has passed to another writer.
  const isOthers = (): boolean => identity !== undefined && !isHeld();
  const fs = {
    mkdirSync,
    realpathSync,
    statSync,
    rmdirSync: (path: string) => isOthers() || (unlessFailing(() => (rmdirSync(path), true)) ?? removeLock(path)),
    utimesSync(path: string, accessed: Date, modified: Date) {
      if (isOthers()) return;
      utimesSync(path, accessed, modified);
      identity &&= identify();
    },
  };

  const removeLeftover = leftoverRemover(lockfilePath);
  for (;;) {
    requireWanted(signal);
    try {
      const release = lockSync(lockfilePath, {
        lockfilePath,
        fs,
        stale: lockStaleMs,
        realpath: false,
        onCompromised: ignore,
      });
      identity = identify();
      return { isHeld, release: () => unlessFailing(release) };
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED') throw error;
      removeLeftover();
      if (Date.now() > deadline)
        throw new Stop('busy', `Another writer has held this goal for ${patienceMs / 1000} seconds. Try again.`);
      await sleep(5 + Math.random() * 30);
    }
  }
}

const queues = new Map<string, Promise<unknown>>();

/** Runs `work` while no other host holds the lock at this real path. Callers in one process take turns in order. */
export function withLockAt<T>(path: string, work: (lock: Lock) => Promise<T>, signal?: AbortSignal): Promise<T> {
  const deadline = Date.now() + patienceMs;
  const result = (queues.get(path) ?? Promise.resolve()).then(async () => {
    const lock = await acquire(path, deadline, signal);
    try {
      return await work(lock);
    } finally {
      lock.release();
    }
  });
  const turn = result.catch(ignore).then(() => queues.get(path) === turn && queues.delete(path)) as Promise<unknown>;
  queues.set(path, turn);
  return result;
}

/** Runs `work` while no other host writes in this real folder. */
export const withLock = <T>(folder: string, work: (lock: Lock) => Promise<T>, signal?: AbortSignal): Promise<T> =>
  withLockAt(join(folder, lockName), work, signal);
