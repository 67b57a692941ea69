import { basename, dirname, resolve } from 'node:path';
import type { Goal, Place } from '../../model/goal';
import { journalName } from '../journal';
import { confine, statOf } from '../paths';
import { findGoals } from '../copies/find';
import { foldersOnTheWay, isOnTheWay, isRecordName } from '../read/find';
import { FolderWatcher } from './folder-watcher';
import { Interests } from './interests';
import { ReadQueue } from './read-queue';
import { TrackedGoal } from './tracked-goal';
import { followedCheckout, WatchedContents } from './watched-contents';

export interface GoalsChange {
  changed: Goal[];
  /** The folders of goals that are gone. */
  removed: string[];
  /** Part of the first load of a root. */
  initial: boolean;
}

interface Root {
  root: string;
  goalFolders: string[];
}

/** The goals of the open folders, kept up to date for display. No guard reads it. */
export class GoalIndex {
  #roots: Root[] = [];
  #tracked = new Map<string, TrackedGoal>();
  /** The folders in which a goal, or a folder of goals, may appear. */
  #ways = new Set<string>();
  #mustDiscover = false;
  #typedIn?: TrackedGoal;
  readonly #firstLoad = new Set<TrackedGoal>();
  readonly #unannounced = new Set<TrackedGoal>();
  readonly #contents = new WatchedContents();
  readonly #interests = new Interests();
  readonly #listeners = new Set<(change: GoalsChange) => void>();
  readonly #whenLoaded: (() => void)[] = [];
  readonly #watcher: FolderWatcher;
  readonly #queue: ReadQueue;

  constructor(private readonly options: { onError(error: Error): void }) {
    this.#watcher = new FolderWatcher({
      wants: (folder) =>
        (this.#tracked.has(folder) || this.#ways.has(folder) || this.#interests.has(folder)) &&
        this.#roots.some(({ root }) => confine(root, folder)),
      follows: (file) => this.#concernedBy(file).length > 0,
      hint: (path) => this.#hint(path),
      onError: (error) => options.onError(error),
    });
    this.#queue = new ReadQueue({
      beforeSlice: () => this.#mustDiscover && this.#discover(),
      read: (folder) => this.#reload(folder),
      afterSlice: () => this.#announce(),
      whenEmpty: () => void this.#watcher.sync(),
    });
  }

  /** Goals of roots that stay are kept; the others load in slices. */
  setRoots(roots: Root[]): void {
    this.#roots = roots.map(({ root, goalFolders }) => ({ root: resolve(root), goalFolders }));
    this.#discover({ initial: true });
  }

  get goals(): Goal[] {
    return [...this.#tracked.values()].flatMap(({ goal }) => goal ?? []);
  }

  get(folder: string): Goal | undefined {
    return this.#tracked.get(folder)?.goal;
  }

  /** The goal whose snapshot, tasks or history this is. */
  goalOfFile(file: string): Goal | undefined {
    const holds = ({ place, files }: Goal): boolean =>
      Object.values(files).some((each) => each !== null && resolve(place.root, each) === file);
    return this.#concernedBy(file)
      .flatMap((folder) => this.get(folder) ?? [])
      .find(holds);
  }

  get progress(): { loaded: number; total: number } {
    return { loaded: this.#tracked.size - this.#firstLoad.size, total: this.#tracked.size };
  }

  whenLoaded(): Promise<void> {
    return this.#firstLoad.size === 0 ? Promise.resolve() : new Promise((done) => this.#whenLoaded.push(done));
  }

  onChange(listener: (change: GoalsChange) => void): { dispose(): void } {
    this.#listeners.add(listener);
    return { dispose: () => void this.#listeners.delete(listener) };
  }

  /** Reads one goal now, be it new, changed or gone. */
  async refresh(folder: string): Promise<void> {
    if (!this.#isPresent(folder)) this.#discover();
    await this.#reload(folder);
    this.#announce();
    // Lets the watcher take up any file that the goal now points to.
    this.#queue.later([]);
  }

  /** Catches up with whatever the watcher missed. Text that is unchanged is not parsed again. */
  async rescan(): Promise<void> {
    this.#contents.forget();
    this.#discover();
    await this.whenLoaded();
    this.#watcher.reviewWatched();
    await this.#watcher.sync();
    this.#queue.later(this.#tracked.keys());
    await this.#queue.whenDone();
  }

  /** Judges anew the evidence that is about many files of a checkout, which a host has seen change. */
  async lookAgainAt(checkout: string): Promise<void> {
    this.#contents.forget(checkout);
    this.#queue.later(this.goals.flatMap((goal) => (followedCheckout(goal) === checkout ? goal.place.folder : [])));
    await this.#queue.whenDone();
  }

  /** Takes the history as it is now for the true one. */
  acceptHistory(folder: string): Promise<void> {
    this.#tracked.get(folder)?.acceptHistory();
    return this.refresh(folder);
  }

  async withDrafts(folder: string, drafts: ReadonlyMap<string, string>): Promise<Goal | undefined> {
    const tracked = this.#tracked.get(folder);
    if (tracked !== this.#typedIn) this.#typedIn?.stopTyping();
    this.#typedIn = tracked;
    return tracked?.withDrafts(drafts);
  }

  async dispose(): Promise<void> {
    this.#listeners.clear();
    this.#queue.stop();
    this.setRoots([]);
    await this.#watcher.close();
  }

  #isPresent(folder: string): boolean {
    return this.#tracked.has(folder) && statOf(folder)?.isDirectory() === true;
  }

  #concernedBy(path: string): string[] {
    const name = basename(path);
    const isOwn = this.#tracked.has(dirname(path)) && (isRecordName(name) || name === journalName);
    return [...(isOwn ? [dirname(path)] : []), ...this.#interests.goalsOf(path)];
  }

  #hint(path: string): void {
    const folders = this.#concernedBy(path);
    if (this.#isPresent(path)) folders.push(path);
    else if (this.#roots.some(({ root, goalFolders }) => isOnTheWay(root, goalFolders, path)))
      this.#mustDiscover = true;
    if (folders.length > 0 || this.#mustDiscover) this.#queue.soon(folders);
  }

  /** Lists the goal folders again, and reads only those that are new. */
  #discover({ initial = false } = {}): void {
    this.#mustDiscover = false;
    const earlier = this.#tracked;
    const places = new Map<string, Place>();
    for (const place of this.#roots.flatMap(({ root, goalFolders }) => findGoals(root, goalFolders)))
      if (!places.has(place.folder)) places.set(place.folder, place);

    this.#tracked = new Map();
    const added: string[] = [];
    for (const [folder, place] of places) {
      const known = earlier.get(folder);
      const tracked = known?.place.root === place.root ? known : new TrackedGoal(place, this.#contents);
      this.#tracked.set(folder, tracked);
      if (tracked === known) continue;
      added.push(folder);
      if (initial) this.#firstLoad.add(tracked);
    }
    const gone = [...earlier.values()].filter((tracked) => this.#tracked.get(tracked.place.folder) !== tracked);
    for (const tracked of gone) {
      this.#firstLoad.delete(tracked);
      this.#unannounced.delete(tracked);
      this.#watcher.review([tracked.place.folder, ...this.#interests.set(tracked.place, [])]);
    }

    const ways = new Set(this.#roots.flatMap(({ root, goalFolders }) => foldersOnTheWay(root, goalFolders)));
    this.#watcher.review([...this.#ways, ...ways, ...added]);
    this.#ways = ways;
    this.#queue.later(added);
    this.#announce(gone.flatMap(({ goal }) => goal?.place.folder ?? []));
  }

  async #reload(folder: string): Promise<void> {
    const tracked = this.#tracked.get(folder);
    if (!tracked) return;
    try {
      const isChanged = await tracked.reload();
      if (this.#tracked.get(folder) !== tracked) return;
      this.#watcher.review(this.#interests.set(tracked.place, tracked.paths));
      if (isChanged) this.#unannounced.add(tracked);
    } catch (error) {
      this.#firstLoad.delete(tracked);
      this.options.onError(error as Error);
    }
  }

  #announce(removed: string[] = []): void {
    const [first, later]: [Goal[], Goal[]] = [[], []];
    for (const tracked of this.#unannounced)
      if (tracked.goal) (this.#firstLoad.delete(tracked) ? first : later).push(tracked.goal);
    this.#unannounced.clear();
    if (first.length > 0) this.#emit({ changed: first, removed: [], initial: true });
    if (later.length + removed.length > 0) this.#emit({ changed: later, removed, initial: false });
    if (this.#firstLoad.size === 0) for (const done of this.#whenLoaded.splice(0)) done();
  }

  #emit(change: GoalsChange): void {
    for (const listener of [...this.#listeners]) {
      try {
        listener(change);
      } catch (error) {
        this.options.onError(error as Error);
      }
    }
  }
}
