import { basename, dirname, join, resolve } from 'node:path';
import type { Goal, Place } from '../../model/goal';
import { keyOfGoal, moved } from '../copies/places';
import { journalName, lockStaleMs } from '../journal';
import { namesIn, statOf } from '../paths';
import { isRecordName } from '../read/find';
import { FirstLoad } from './first-load';
import { FolderWatcher } from './folder-watcher';
import { Interests } from './interests';
import { OpenRoot } from './open-root';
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
  #roots: OpenRoot[] = [];
  #tracked = new Map<string, TrackedGoal>();
  /** From the folder of each copy, whether or not it exists, to that of its goal. */
  #copies = new Map<string, string>();
  #ways = new Set<string>();
  #mustDiscover = false;
  #typedIn?: TrackedGoal;
  readonly #firstLoad = new FirstLoad();
  readonly #unannounced = new Set<TrackedGoal>();
  readonly #contents = new WatchedContents();
  readonly #interests = new Interests();
  readonly #listeners = new Set<(change: GoalsChange) => void>();
  readonly #watcher: FolderWatcher;
  readonly #queue: ReadQueue;

  constructor(private readonly options: { onError(error: Error): void }) {
    this.#watcher = new FolderWatcher({
      wants: (folder) =>
        (this.#copies.has(folder) || this.#ways.has(folder) || this.#interests.has(folder)) &&
        this.#roots.some((root) => root.mayWatch(folder)),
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
    this.#roots = roots.map(({ root, goalFolders }) => new OpenRoot(resolve(root), goalFolders));
    this.#discover({ initial: true });
  }

  get goals(): Goal[] {
    return [...this.#tracked.values()].flatMap(({ goal }) => goal ?? []);
  }

  /** By its folder, or that of any of its copies. */
  get(folder: string): Goal | undefined {
    return this.#tracked.get(this.#copies.get(folder) ?? folder)?.goal;
  }

  /** The goal whose snapshot, tasks or history this is, in any of its copies. */
  goalOfFile(file: string): Goal | undefined {
    const holds = ({ place, files }: Goal): boolean =>
      this.#copiesOf(place).some(({ root }) =>
        Object.values(files).some((each) => each && resolve(root, each) === file),
      );
    return this.#concernedBy(file)
      .flatMap((folder) => this.get(folder) ?? [])
      .find(holds);
  }

  get progress(): { loaded: number; total: number } {
    return { loaded: this.#tracked.size - this.#firstLoad.size, total: this.#tracked.size };
  }

  whenLoaded(): Promise<void> {
    return this.#firstLoad.whenLoaded();
  }

  onChange(listener: (change: GoalsChange) => void): { dispose(): void } {
    this.#listeners.add(listener);
    return { dispose: () => void this.#listeners.delete(listener) };
  }

  /** Reads one goal now, be it new, changed or gone. */
  async refresh(folder: string): Promise<void> {
    if (!this.#isPresent(folder)) this.#discover();
    await this.#reload(this.#copies.get(folder) ?? folder);
    this.#announce();
    // Lets the watcher take up any file that the goal now points to.
    this.#queue.later([]);
  }

  /** Catches up with whatever the watcher missed. Text that is unchanged is not parsed again. */
  async rescan(): Promise<void> {
    this.#contents.forget();
    this.#discover();
    await this.whenLoaded();
    await this.#firstLoad.whenSaved();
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
    await Promise.all([this.#watcher.close(), this.#firstLoad.whenSaved()]);
  }

  #rootOf({ root }: Place): OpenRoot | undefined {
    return this.#roots.find((each) => each.root === root);
  }

  #copiesOf(place: Place): Place[] {
    return this.#rootOf(place)?.family?.roots.map(({ root }) => moved(place, root)) ?? [place];
  }

  #isPresent(folder: string): boolean {
    return this.#copies.has(folder) && statOf(folder)?.isDirectory() === true;
  }

  #concernedBy(path: string): string[] {
    const name = basename(path);
    const goal = isRecordName(name) || name === journalName ? this.#copies.get(dirname(path)) : undefined;
    return [...(goal ? [goal] : []), ...this.#interests.goalsOf(path)];
  }

  #hint(path: string): void {
    const folders = this.#concernedBy(path);
    const goal = this.#copies.get(path);
    if (goal) folders.push(goal);
    // A copy may have come into being, alone or with the folder that holds it.
    const inside = this.#ways.has(path) ? namesIn(path).map((name) => join(path, name)) : [];
    this.#watcher.review([path, ...inside].filter((folder) => this.#copies.has(folder)));
    if (!this.#isPresent(path) && this.#roots.some((root) => root.isOnTheWay(path))) this.#mustDiscover = true;
    if (folders.length > 0 || this.#mustDiscover) this.#queue.soon(folders);
  }

  /** A goal has one row, even where a window has two worktrees of its repository open. */
  #findPlaces(): { place: Place; isMoved: boolean }[] {
    const seen = new Set<string>();
    return this.#roots.flatMap((root) => {
      const { places, isMoved } = root.look();
      const isShared = root.family !== undefined && this.#roots.length > 1;
      const isFirst = (key: string): boolean => !seen.has(key) && Boolean(seen.add(key));
      return places
        .filter((place) => isFirst(place.folder) && (!isShared || isFirst(keyOfGoal(place, root.repository))))
        .map((place) => ({ place, isMoved }));
    });
  }

  /** Lists the goal folders again, and reads only those that are new, or whose worktrees have changed. */
  #discover({ initial = false } = {}): void {
    this.#mustDiscover = false;
    const [earlier, earlierCopies] = [this.#tracked, this.#copies];
    [this.#tracked, this.#copies] = [new Map(), new Map()];
    const [added, stale]: [TrackedGoal[], string[]] = [[], []];
    for (const { place, isMoved } of this.#findPlaces()) {
      const { folder, root, path } = place;
      const known = earlier.get(folder);
      const open = (): OpenRoot | undefined => this.#rootOf(place);
      const tracked = known?.place.root === root ? known : new TrackedGoal(place, this.#contents, open);
      this.#tracked.set(folder, tracked);
      this.#copies.set(folder, folder);
      for (const other of open()?.family?.roots ?? []) this.#copies.set(join(other.root, path), folder);
      if (tracked !== known) added.push(tracked);
      if (tracked !== known || isMoved) stale.push(folder);
    }
    for (const { root } of initial ? this.#roots : [])
      this.#firstLoad.add(
        root,
        added.filter(({ place }) => place.root === root),
      );
    const gone = [...earlier.values()].filter((tracked) => this.#tracked.get(tracked.place.folder) !== tracked);
    for (const tracked of gone) {
      this.#firstLoad.delete(tracked);
      this.#unannounced.delete(tracked);
      this.#watcher.review(this.#interests.set(tracked.place.folder, []));
    }

    const ways = new Set(this.#roots.flatMap((root) => root.ways));
    const onlyIn = (one: Map<string, string>, other: Map<string, string>): string[] =>
      [...one.keys()].filter((folder) => !other.has(folder));
    this.#watcher.review([
      ...this.#ways,
      ...ways,
      ...onlyIn(this.#copies, earlierCopies),
      ...onlyIn(earlierCopies, this.#copies),
    ]);
    this.#ways = ways;
    this.#queue.later(stale);
    this.#announce(gone.flatMap(({ goal }) => goal?.place.folder ?? []));
  }

  async #reload(folder: string): Promise<void> {
    const tracked = this.#tracked.get(folder);
    if (!tracked) return;
    try {
      const isChanged = await tracked.reload();
      if (this.#tracked.get(folder) !== tracked) return;
      this.#watcher.review(this.#interests.set(folder, tracked.pathsToWatch, this.#copiesOf(tracked.place)));
      // A writer that died raises no event when its lock runs out.
      if (tracked.isCommitting) setTimeout(() => this.#queue.soon([folder]), lockStaleMs).unref();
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
    this.#firstLoad.finish();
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
