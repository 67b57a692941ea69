import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fsync,
  openSync,
  renameSync,
  type Stats,
  writeSync,
} from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { causeOf, codeOf, statOf, unlessFailing } from '../paths';
import { Stop } from './outcome';

export const flush = (descriptor: number): Promise<void> => promisify(fsync)(descriptor);

export async function withFile<T>(
  path: string,
  flags: string | number,
  use: (descriptor: number) => Promise<T>,
  mode?: number,
): Promise<T> {
  const descriptor = openSync(path, flags, mode);
  try {
    return await use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** One write may take only part of the bytes, and says nothing until the next one fails. */
export function writeAll(descriptor: number, bytes: Buffer, onProgress?: (written: number) => void): void {
  for (let written = 0; written < bytes.length;) {
    const count = writeSync(descriptor, bytes, written);
    if (count === 0) throw new Error('the disk accepts no more data');
    written += count;
    onProgress?.(written);
  }
}

/** Writes a file that must not exist yet, with the mode and owner of the one that it will replace. */
export function writeNew(path: string, data: string | Buffer, like?: Stats, sync = flush): Promise<void> {
  const write = (descriptor: number): Promise<void> => {
    if (like) {
      // Only root may give a file away, and some disks have neither owners nor modes.
      unlessFailing(() => fchownSync(descriptor, process.getuid?.() === 0 ? like.uid : -1, like.gid));
      unlessFailing(() => fchmodSync(descriptor, like.mode & 0o7777));
    }
    writeAll(descriptor, Buffer.from(data));
    return sync(descriptor);
  };
  return withFile(path, 'wx', write, like && like.mode & 0o777);
}

/** Makes a folder's entries durable where the system can: Windows and some network disks cannot. */
export const flushFolder = (folder: string): Promise<void> => withFile(folder, 'r', flush).catch(() => undefined);

const renameDelaysMs = [10, 20, 40, 80, 160, 320, 640, 1000];

/** On Windows a scanner or indexer that has the target open fails a rename for a moment. `check` runs before each try. */
export async function rename(from: string, to: string, check: () => void): Promise<void> {
  for (let attempt = 0; ; attempt++) {
    check();
    try {
      return renameSync(from, to);
    } catch (error) {
      const delay = renameDelaysMs[attempt];
      if (delay === undefined || !['EPERM', 'EBUSY', 'EACCES'].includes(codeOf(error))) throw error;
      await sleep(delay);
    }
  }
}

/** A rename would replace a read-only file, and root may write anywhere, so the mode is asked as well. */
export function requireWritable(path: string, shownAs: string): void {
  const stats = statOf(path);
  if (!stats) return;
  if (!(stats.mode & 0o222))
    throw new Stop('failed', `${shownAs} is read-only. Make it writable and try again. Nothing was changed.`);
  try {
    accessSync(path, constants.W_OK);
  } catch (error) {
    const why = `${causeOf(error)}. It may belong to another user, or lie outside this process's sandbox`;
    throw new Stop('failed', `${shownAs} is read-only from here: ${why}. Nothing was changed.`);
  }
}
