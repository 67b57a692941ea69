import { setImmediate as nextTurn } from 'node:timers/promises';
import { unlessFailing } from '../paths';
import { sha256 } from '../read/content';
import type { Results } from '../read/sources';
import { CacheFile, pack, unpack } from './cache-file';

type Shard = Map<string, Uint8Array>;

/** Unpacking more would hold the thread for longer than parsing in steps does. */
const largestPacked = 2 ** 20;

/** One of sixteen files, so that none is slow to read or write. */
const shardOf = (path: string): string => sha256(path).slice(0, 1);

const keysOf = ({ goal, tasks, history }: Results): string => [goal?.key, tasks?.key, history?.key].join('\n');

/**
 * What the files of an open folder's goals were parsed into at the last start, by the goal's path. A parser takes a
 * result only for a file with the same hash. It serves one load, for display; no guard reads it.
 */
export class ParseCache {
  readonly #shards = new Map<string, Shard>();
  readonly #given = new Map<string, string>();

  constructor(private readonly root: string) {}

  get(path: string): Results | undefined {
    const bytes = this.#shard(shardOf(path)).get(path);
    const results = bytes && unlessFailing(() => unpack(bytes) as Results);
    if (results) this.#given.set(path, keysOf(results));
    return results;
  }

  /** Keeps exactly these, writing only the files in which something has changed. */
  async save(all: ReadonlyMap<string, Results>): Promise<void> {
    const paths = [...all.keys()].map((path) => ({ path, name: shardOf(path) }));
    for (const name of new Set(paths.map((each) => each.name))) {
      const [before, after] = [this.#shard(name), new Map<string, Uint8Array>()];
      for (const { path } of paths.filter((each) => each.name === name)) {
        const results = all.get(path) ?? {};
        const isSame = this.#given.get(path) === keysOf(results);
        if (!isSame) await nextTurn();
        const isLong = (results.history?.value.entries.length ?? 0) + (results.tasks?.value.tasks.length ?? 0) > 1000;
        const bytes = isSame ? before.get(path) : isLong ? undefined : unlessFailing(() => pack(results));
        if (bytes && bytes.length <= largestPacked) after.set(path, bytes);
      }
      if (after.size !== before.size || [...after].some(([path, bytes]) => before.get(path) !== bytes))
        this.#file(name).write(after);
    }
  }

  #file(name: string): CacheFile<Shard> {
    return new CacheFile('parsed', this.root, name);
  }

  #shard(name: string): Shard {
    const shard = this.#shards.get(name) ?? this.#file(name).read() ?? new Map();
    this.#shards.set(name, shard);
    return shard;
  }
}
