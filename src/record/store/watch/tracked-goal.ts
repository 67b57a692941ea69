import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Goal, Place } from '../../model/goal';
import type { Contents } from '../content/contents';
import { realPath } from '../paths';
import { type Content, sha256 } from '../read/content';
import { evidenceOf, goalFrom } from '../read/load';
import type { Read } from '../read/record-files';
import { fromDisk, Parser, preferring, readSettled, readSources } from '../read/sources';
import { HistoryWitness } from './history-witness';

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
  /** The files that the goal was made from, or would change with. */
  paths: string[] = [];
  readonly #parser = new Parser();
  #witness = new HistoryWitness();
  #stamp = '';
  #reading: Promise<unknown> = Promise.resolve();
  #typing?: { parser: Parser; saved: Map<string, Content> };

  constructor(
    readonly place: Place,
    private readonly contents: Contents,
  ) {}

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
    const once: Read = (role, path) => {
      const content = saved.get(role + path) ?? fromDisk(this.place)(role, path);
      saved.set(role + path, content);
      return content;
    };
    const sources = readSources(this.place, parser, preferring(drafts, once));
    return goalFrom(sources, parser, await evidenceOf(sources, parser, this.contents), this.#witness.isRewritten);
  }

  stopTyping(): void {
    this.#typing = undefined;
  }

  async #read(): Promise<boolean> {
    const { root } = this.place;
    const breathe = breather();
    const sources = await readSettled(this.place, this.#parser);
    await this.#parser.prepare(sources.files, breathe);
    await breathe();
    const evidence = await evidenceOf(sources, this.#parser, this.contents);
    this.stopTyping();
    // The entry of a commit that is still running may yet be taken back.
    if (!sources.isCommitting || !this.goal) this.#witness.observe(sources.files.history);
    const { isRewritten } = this.#witness;

    const { goal, tasks, history } = sources.files;
    const files = tasks ? [goal, tasks, history] : [goal, history];
    const realRoot = realPath(root);
    const linked = files.flatMap(({ real }) => (real ? join(root, relative(realRoot, real)) : []));
    this.paths = [...new Set([...files.map(({ path }) => path), ...linked, ...evidence.paths])];

    const stamp = sha256(
      JSON.stringify([
        files.map(({ file, hash, problem }) => [file, hash, problem?.message]),
        sources.problems,
        sources.unfinished !== undefined,
        [...evidence.hashes],
        [...evidence.deadPointers],
        isRewritten,
      ]),
    );
    if (stamp === this.#stamp) return false;
    this.goal = goalFrom(sources, this.#parser, evidence, isRewritten);
    this.#stamp = stamp;
    return true;
  }
}
