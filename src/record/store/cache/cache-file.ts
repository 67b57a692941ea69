import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { userCacheFolder, writeCacheFile } from '../cache-folder';
import { statOf, unlessFailing } from '../paths';
import { sha256 } from '../read/content';

/** Changes with every build or install, which a version number would not. */
function buildStamp(): string {
  const stats = statOf(__filename);
  return [stats?.size, stats?.ctimeMs, process.version].join();
}

const v8 = (): typeof import('node:v8') => process.getBuiltinModule('node:v8');
export const pack = (value: unknown): Buffer => v8().serialize(value);
export const unpack = (bytes: Uint8Array): unknown => v8().deserialize(bytes);

const sealLength = 64;
const sealOf = (body: Buffer): string => sha256(buildStamp() + sha256(body));

/** One value for one open folder. A file that is absent, damaged, unwritable or from another build is no cache. */
export class CacheFile<T> {
  readonly #path: string | undefined;

  constructor(kind: string, ...about: string[]) {
    const name = `${kind}-${sha256([__filename, ...about].join('\n')).slice(0, 24)}`;
    this.#path = unlessFailing(() => join(userCacheFolder(), 'readings', name));
  }

  read(): T | undefined {
    return unlessFailing(() => {
      const bytes = readFileSync(this.#path ?? '');
      const body = bytes.subarray(sealLength);
      return bytes.toString('latin1', 0, sealLength) === sealOf(body) ? (unpack(body) as T) : undefined;
    });
  }

  write(value: T): void {
    if (!this.#path) return;
    writeCacheFile(this.#path, () => {
      const body = pack(value);
      return Buffer.concat([Buffer.from(sealOf(body)), body]);
    });
  }
}
