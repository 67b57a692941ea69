import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { userCacheFolder, writeCacheFile } from '../record/store/cache-folder';

export interface Loaded<Exports> {
  exports: Exports;
  /** Keeps all that V8 has compiled so far for the next start, unless this start came from the cache. */
  remember(): void;
}

/** V8 trusts cached code and may crash on a damaged copy, so each file opens with its checksum. */
function readChecked(file: string): Buffer | undefined {
  try {
    const stored = readFileSync(file);
    const code = stored.subarray(4);
    return stored.readUInt32LE() === crc32(code) ? code : undefined;
  } catch {
    return undefined;
  }
}

function withChecksum(code: Buffer): Buffer {
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32LE(crc32(code));
  return Buffer.concat([checksum, code]);
}

/**
 * Runs a bundle as `require` would, with V8's compiled code from an earlier start. Node 20 has no such cache of its own.
 * Each `use` gets its own, because it holds only the functions that had run.
 */
export function loadCompiled<Exports>(filename: string, use: string, require: NodeJS.Require): Loaded<Exports> {
  const bytes = readFileSync(filename);
  const key = [basename(filename, '.js'), use, bytes.length, crc32(bytes), process.versions.v8, process.arch];
  const cacheFile = join(userCacheFolder(), 'code', key.join('-'));
  const cachedData = readChecked(cacheFile);
  const source = `(function (exports, require, module, __filename, __dirname) {${bytes.toString()}\n})`;
  const script = new Script(source, { filename, cachedData });
  const module = { exports: {} };
  script.runInThisContext()(module.exports, require, module, filename, dirname(filename));
  const isCached = cachedData !== undefined && !script.cachedDataRejected;
  return {
    exports: module.exports as Exports,
    remember() {
      if (!isCached) writeCacheFile(cacheFile, () => withChecksum(script.createCachedData()));
    },
  };
}
