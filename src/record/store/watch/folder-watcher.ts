import { resolve, sep } from 'node:path';
import type { FSWatcher } from 'chokidar';
import { causeOf, codeOf, isMissing, statOf } from '../paths';

export interface WatchClient {
  /** Whether this folder should be watched now. */
  wants(folder: string): boolean;
  /** Whether a file in a watched folder matters. */
  follows(file: string): boolean;
  /**
   * Something may have happened at this path. Also said of each folder as its watch starts, since a file may have
   * changed between the client's last reading and that moment.
   */
  hint(path: string): void;
  onError(error: Error): void;
}

interface Group {
  watcher: FSWatcher;
  folders: Set<string>;
}

/** One recursive chokidar scan of a thousand folders holds the thread for 100 ms; groups this small do not. */
const groupSize = 25;

/** Differs after `rm -r g; mkdir g`, which leaves a watch on `g` deaf. Nothing for a path that is no folder. */
function identityOf(folder: string): string | undefined {
  const stats = statOf(folder);
  return stats?.isDirectory() ? `${stats.ino} ${stats.birthtimeMs}` : undefined;
}

/** Watches a changing set of folders, each without its subfolders. */
export class FolderWatcher {
  readonly #watched = new Map<string, { identity?: string; group: Group }>();
  readonly #unchecked = new Set<string>();
  readonly #reported = new Set<string>();
  #syncing = Promise.resolve();
  #closed = false;

  constructor(private readonly client: WatchClient) {}

  /** Notes folders that may have come, gone, been replaced or lost their use. `sync` acts on it. */
  review(folders: Iterable<string>): void {
    for (const folder of folders) this.#unchecked.add(folder);
  }

  reviewWatched(): void {
    this.review(this.#watched.keys());
  }

  sync(): Promise<void> {
    this.#syncing = this.#syncing.then(() => this.#catchUp()).catch((error: unknown) => this.#report(error));
    return this.#syncing;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#syncing;
    const groups = new Set([...this.#watched.values()].map(({ group }) => group));
    this.#watched.clear();
    await Promise.allSettled([...groups].map(({ watcher }) => watcher.close()));
  }

  async #catchUp(): Promise<void> {
    while (this.#unchecked.size > 0 && !this.#closed) {
      const fresh = new Map<string, string>();
      let checked = 0;
      for (const folder of this.#unchecked) {
        if (fresh.size === groupSize || checked++ === groupSize * 10) break;
        this.#unchecked.delete(folder);
        const identity = this.client.wants(folder) ? identityOf(folder) : undefined;
        if (identity !== undefined && identity === this.#watched.get(folder)?.identity) continue;
        await this.#drop(folder);
        if (identity !== undefined) fresh.set(folder, identity);
      }
      await (fresh.size > 0 ? this.#open(fresh) : new Promise(setImmediate));
    }
  }

  async #drop(folder: string): Promise<void> {
    const group = this.#watched.get(folder)?.group;
    if (!group) return;
    this.#watched.delete(folder);
    group.folders.delete(folder);
    if (group.folders.size === 0) await group.watcher.close();
    else group.watcher.unwatch(folder);
    // Unwatching `work` makes chokidar drop `work/goals` too, so that must be watched again.
    for (const below of [...group.folders].filter((each) => each.startsWith(folder + sep))) this.#distrust(below);
    this.client.hint(folder);
  }

  async #open(identities: Map<string, string>): Promise<void> {
    const { watch } = await import('chokidar');
    const folders = new Set(identities.keys());
    const ignored = (path: string): boolean => !folders.has(resolve(path)) && !this.client.follows(resolve(path));
    const watcher = watch([...folders], {
      depth: 0,
      ignoreInitial: true,
      atomic: false,
      ignorePermissionErrors: true,
      ignored,
    });
    const group = { watcher, folders };
    for (const [folder, identity] of identities) this.#watched.set(folder, { identity, group });
    watcher.on('error', (error) => this.#report(error));
    watcher.on('all', (_event, path) => this.client.hint(resolve(path)));
    // `all` throttles a quick second write, and omits one that keeps a file's size and time. `raw` tells of both,
    // and of a subfolder that comes or goes.
    watcher.on('raw', (event, name, details) => {
      const path = resolve((details as { watchedPath?: string }).watchedPath ?? '', name ?? '');
      if (event === 'rename') this.#replaced(path);
      this.client.hint(path);
    });
    await new Promise<void>((ready) => watcher.once('ready', ready));
    for (const folder of folders) this.client.hint(folder);
  }

  /** The next `sync` watches this folder anew. After `rm -r g; mkdir g` it may have the old inode, and look the same. */
  #distrust(folder: string): void {
    const watched = this.#watched.get(folder);
    if (watched) watched.identity = undefined;
    this.#unchecked.add(folder);
  }

  /** After `mv work work.old`, the watches on `work/goals` and each goal would go on following the moved folders. */
  #replaced(path: string): void {
    if (!this.#watched.has(path)) return;
    this.#distrust(path);
    this.review([...this.#watched.keys()].filter((folder) => folder.startsWith(path + sep)));
  }

  /** Each kind of failure is told once, not once a folder. */
  #report(error: unknown): void {
    const code = codeOf(error);
    if (isMissing(error) || this.#reported.has(code)) return;
    this.#reported.add(code);
    const limit = {
      ENOSPC: 'fs.inotify.max_user_watches',
      EMFILE: 'the limit on open files (on Linux, also fs.inotify.max_user_instances)',
    }[code];
    const cause = limit ? `the system has no file watches left (${code}). Raise ${limit} and reload` : causeOf(error);
    const message = `Some changes to goals will not appear by themselves: ${cause}.`;
    this.client.onError(Object.assign(new Error(message, { cause: error }), { code }));
  }
}
