// This is loaded before every command, ahead of the main bundle, so it imports only from Node.
import { mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

const keptMs = 14 * 24 * 60 * 60 * 1000;

/** Holds only what can be made again, and may be deleted at any time. */
export function userCacheFolder(): string {
  const { MOSAIC_GOALS_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (MOSAIC_GOALS_CACHE) return MOSAIC_GOALS_CACHE;
  if (process.platform === 'win32') return join(LOCALAPPDATA || join(homedir(), 'AppData/Local'), 'mosaic-goals/cache');
  const usual = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  return join(XDG_CACHE_HOME || usual, 'mosaic-goals');
}

/** Replaces a cached file in one step and drops its old neighbours. A cache that cannot be written is no fault. */
export function writeCacheFile(file: string, content: () => string | Uint8Array): void {
  const folder = dirname(file);
  const staged = `${file}.${process.pid}`;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // Opened first, so that a sandbox does not pay for content that it cannot keep.
    writeFileSync(staged, '');
    writeFileSync(staged, content());
    renameSync(staged, file);
    for (const path of readdirSync(folder).map((name) => join(folder, name))) {
      if (Date.now() - statSync(path).mtimeMs > keptMs) rmSync(path);
    }
  } catch {
    // The next run does the work again.
  }
}
