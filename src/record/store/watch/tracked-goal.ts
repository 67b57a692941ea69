import { dirname, join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { includesHistory, isMergeEntry } from '../../merge/entries';
import type { Entry } from '../../model/entry';
import { replay } from '../../checks';
import type { Goal, Place } from '../../model/goal';
import { sourceOf, workPlaceOf } from '../../model/place';
import { isOpen } from '../../model/states';
import type { Contents } from '../content/contents';
import { stampOfSurvey } from '../copies/survey';
import { contains, realPath } from '../paths';
import { type Content, readContent, sha256 } from '../read/content';
import { evidenceOf, goalFrom } from '../read/load';
import { type Reading, readNewest } from '../read/newest';
import type { Read } from '../read/record-files';
import { fromDisk, Parser, preferring, type Results, settled } from '../read/sources';
import { HistoryWitness } from './history-witness';
import type { OpenRoot } from './open-root';

const longestTurnMs = 15;

/** Gives the event loop a turn whenever a reading has held it for long, as a long history or cold code makes it do. */
function breather(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < longestTurnMs) return;
    await sleep(1);
    since = performance.now();
  };
}

/** What the index keeps of one goal between readings: its model and some hashes, but no file's bytes. */
export class TrackedGoal {
  goal?: Goal;
  /** A writer still held the lock, so the goal is as that writer means to leave it. */
  isCommitting = false;
  /** The files that the goal was made from, or would change with. */
  #paths: string[] = [];
  #parser = new Parser();
  #earlier?: () => Results | undefined;
  #witnessed?: { root: string; path: string; branch?: string; entries: Entry[] };
  #witness = new HistoryWitness();
  #stamp = '';
  #reading: Promise<unknown> = Promise.resolve();
  #typing?: { parser: Parser; saved: Map<string, Content> };

  constructor(
    readonly place: Place,
    private readonly contents: Contents,
    private readonly open: () => OpenRoot | undefined,
  ) {}

  get parsed(): Results {
    return this.#parser.results;
  }

  /** Windows does not rename a folder while one inside it is watched, and a closed goal's must move to the archive. */
  get pathsToWatch(): string[] {
    const { goal } = this;
    if (process.platform !== 'win32' || !goal || isOpen(goal.state)) return this.#paths;
    const folders = [goal.place, sourceOf(goal), workPlaceOf(goal)].map(({ folder }) => folder);
    return this.#paths.filter(
      (path) => !folders.some((folder) => contains(folder, dirname(path)) && folder !== dirname(path)),
    );
  }

  /** The first reading parses only the files that differ from those of these results. */
  startFrom(earlier: () => Results | undefined): void {
    this.#earlier = earlier;
  }

  /** Resolves to whether anything changed. Readings take turns, so that an older one never wins. */
  reload(): Promise<boolean> {
    const reading = this.#reading.then(() => this.#read());
    this.#reading = reading.catch(() => undefined);
    return reading;
  }

  acceptHistory(): void {
    this.#witness = new HistoryWitness();
  }

  /** The goal with unsaved text in place of some files. The others are read once, and kept until `stopTyping`. */
  async withDrafts(drafts: ReadonlyMap<string, string>): Promise<Goal> {
    const { parser, saved } = (this.#typing ??= { parser: new Parser(this.#parser), saved: new Map() });
    const source = this.goal ? sourceOf(this.goal) : this.place;
    const once: Read = (role, path) => {
      const content = saved.get(role + path) ?? fromDisk(source)(role, path);
      saved.set(role + path, content);
      return content;
    };
    const family = this.open()?.family;
    const read = (copy: Place): Read => preferring(drafts, copy.folder === source.folder ? once : fromDisk(copy));
    const sources = readNewest(this.place, family, parser, read);
    return goalFrom(sources, parser, await evidenceOf(sources, parser, this.contents), this.#witness.isRewritten);
  }

  stopTyping(): void {
    this.#typing = undefined;
  }

  #branchAt(root: string): string | undefined {
    const { family, repository } = this.open() ?? {};
    return (family?.roots.find((each) => each.root === root)?.checkout ?? repository?.own)?.branch;
  }

  /**
   * Another history is no rewrite if it is another branch's, or if a merge has put the same entries in another order.
   * Nor is another copy's, as long as the one that was shown is gone or still whole.
   */
  #observe({ place: { root }, files: { history } }: Reading): void {
    const before = this.#witnessed;
    const { entries } = this.#parser.history(history);
    const branch = this.#branchAt(root);
    this.#witness.observe(history);
    if (this.#witness.isRewritten && before) {
      const left = before.root === root ? history : readContent(before.root, 'history', before.path);
      this.#witness.observe(left);
      const isExplained =
        left.text === undefined ||
        !this.#witness.isRewritten ||
        before.branch !== this.#branchAt(before.root) ||
        (entries.some(isMergeEntry) && includesHistory(entries, before.entries));
      if (isExplained && history.text !== undefined) this.acceptHistory();
      this.#witness.observe(history);
    }
    if (this.#witness.isSound(history)) this.#witnessed = { root, path: history.path, branch, entries };
  }

  async #read(): Promise<boolean> {
    const breathe = breather();
    if (this.#earlier) this.#parser = new Parser(this.#earlier());
    this.#earlier = undefined;
    const sources = await settled(() => readNewest(this.place, this.open()?.family, this.#parser));
    const { root } = sources.place;
    this.isCommitting = sources.isCommitting;
    await this.#parser.prepare(sources.files, breathe);
    await breathe();
    const evidence = await evidenceOf(sources, this.#parser, this.contents);
    this.stopTyping();
    // The entry of a commit that is still running may yet be taken back.
    if (!sources.isCommitting || !this.goal) this.#observe(sources);
    const { isRewritten } = this.#witness;

    const { goal, tasks, history } = sources.files;
    const files = tasks ? [goal, tasks, history] : [goal, history];
    const realRoot = realPath(root);
    const linked = files.flatMap(({ real }) => (real ? join(root, relative(realRoot, real)) : []));
    this.#paths = [...new Set([...files.map(({ path }) => path), ...linked, ...evidence.paths])];

    const stamp = sha256(
      JSON.stringify([
        files.map(({ file, hash, problem }) => [file, hash, problem?.message]),
        sources.problems,
        sources.unfinished !== undefined,
        [...evidence.hashes],
        [...evidence.deadPointers],
        isRewritten,
        sources.survey && stampOfSurvey(sources.survey),
      ]),
    );
    if (stamp === this.#stamp) return false;
    await breathe();
    // The checks find this done, so that a long history is replayed in one turn and checked in another.
    replay(this.#parser.history(history).entries);
    await breathe();
    const derived = goalFrom(sources, this.#parser, evidence, isRewritten);
    await breathe();
    this.goal = derived;
    this.#stamp = stamp;
    return true;
  }
}
