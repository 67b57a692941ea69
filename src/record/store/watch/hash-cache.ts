import { statSync } from 'node:fs';
import { type Hasher, hashFile } from '../content/file-hash';

/** Two writes this close together may leave a file with the same times. */
const clockTickMs = 2000;

/**
 * Remembers hashes for display, never for a guard. The key holds the change time, which no program can set,
 * so a rewrite is noticed even when it keeps the size and the modification time.
 */
export function cachingHasher(): Hasher {
  const known = new Map<string, { stamp: string; hash: string[] }>();
  return async (real) => {
    const { ino, size, mtimeMs, ctimeMs } = statSync(real);
    const stamp = [ino, size, mtimeMs, ctimeMs].join();
    const earlier = known.get(real);
    if (earlier?.stamp === stamp) return earlier.hash;
    const isSettled = Date.now() - ctimeMs > clockTickMs;
    const hash = await hashFile(real);
    if (isSettled) known.set(real, { stamp, hash });
    return hash;
  };
}
