import { setTimeout as sleep } from 'node:timers/promises';
import {
  emptySnapshot,
  type FileText,
  readHistory,
  readHistoryInSteps,
  readSnapshot,
  readTasks,
  readTasksInSteps,
} from '../../format';
import type { FileRole } from '../../model/fields';
import type { Place } from '../../model/goal';
import { startOf } from '../../model/location';
import { type Problem, problem } from '../../model/problem';
import { findUnfinished, hasJournal, isLocked, type Unfinished } from '../journal';
import { causeOf, confine } from '../paths';
import { type Content, isReplaced, readContent, sha256, withBytes } from './content';
import { followHistory, followTasks, type Read, type RecordFiles, siblingsOf, unlessShared } from './record-files';

/** The bytes of a record at one moment. Only the snapshot is parsed yet. */
export interface Sources {
  place: Place;
  files: RecordFiles;
  fingerprint: string;
  /** About pointers that were not followed. */
  problems: Problem[];
  /** One of our commits is under way. */
  isCommitting: boolean;
  unfinished?: Unfinished;
}

type Parsed = {
  goal: ReturnType<typeof readSnapshot>;
  tasks: ReturnType<typeof readTasks>;
  history: ReturnType<typeof readHistory>;
};

/** What a parser last made of each file, with the hash and name of that file. */
export type Results = { [R in FileRole]?: { key: string; value: Parsed[R] } };

const keyOf = ({ hash, file }: Pick<Content, 'hash' | 'file'>): string => `${hash} ${file}`;

/** Reads the files of one goal into the model, and does not parse again what has the same hash as last time. */
export class Parser {
  readonly #last: Results;

  constructor(earlier?: Parser | Results) {
    this.#last = { ...(earlier instanceof Parser ? earlier.#last : earlier) };
  }

  get results(): Results {
    return this.#last;
  }

  snapshot(content: Content, folderName: string): Parsed['goal'] {
    return this.#parse(
      'goal',
      content,
      (file) => readSnapshot(file, folderName),
      (problems) => ({
        snapshot: emptySnapshot(folderName),
        problems,
        standard: false,
      }),
    );
  }

  tasks(content: Content | null): Parsed['tasks'] {
    const none = (problems: Problem[]): Parsed['tasks'] => ({ tasks: [], problems, standard: true });
    return content ? this.#parse('tasks', content, readTasks, none) : none([]);
  }

  history(content: Content): Parsed['history'] {
    const read = (file: FileText): Parsed['history'] => readHistory(file, this.#last.history?.value);
    return this.#parse('history', content, read, (problems) => ({ entries: [], problems }));
  }

  /** Parses tasks and history ahead of their use, with a `breathe` before each piece of the work. */
  async prepare({ tasks, history }: RecordFiles, breathe: () => Promise<void>): Promise<void> {
    if (tasks) await this.#prepare('tasks', tasks, readTasksInSteps, breathe);
    await this.#prepare('history', history, (file) => readHistoryInSteps(file, this.#last.history?.value), breathe);
  }

  async #prepare<R extends FileRole>(
    role: R,
    { file, text, hash }: Content,
    read: (file: FileText) => Generator<void, Parsed[R]>,
    breathe: () => Promise<void>,
  ): Promise<void> {
    const key = keyOf({ hash, file });
    if (text === undefined || this.#last[role]?.key === key) return;
    const steps = read({ file, text });
    try {
      for (;;) {
        await breathe();
        const step = steps.next();
        if (step.done) return void Object.assign(this.#last, { [role]: { key, value: step.value } });
      }
    } catch {
      // `#parse` meets the same fault, and reports it.
    }
  }

  #parse<R extends FileRole>(
    role: R,
    { file, text, hash, problem: fault }: Content,
    read: (file: FileText) => Parsed[R],
    none: (problems: Problem[]) => Parsed[R],
  ): Parsed[R] {
    if (text === undefined) return none(fault ? [fault] : []);
    const key = keyOf({ hash, file });
    const last = this.#last[role];
    if (last?.key === key) return last.value;
    try {
      const value = read({ file, text });
      Object.assign(this.#last, { [role]: { key, value } });
      return value;
    } catch (error) {
      return none([problem('file-unreadable', startOf(file), `This file could not be read: ${causeOf(error)}.`)]);
    }
  }
}

export const fromDisk =
  ({ root }: Place): Read =>
  (role, path) =>
    readContent(root, role, path);

/** Reads an editor's unsaved text in place of the file that it belongs to. */
export const preferring =
  (drafts: ReadonlyMap<string, string>, read: Read): Read =>
  (role, path) => {
    const saved = read(role, path);
    const draft = drafts.get(path);
    return draft === undefined || saved.real === undefined ? saved : withBytes(saved, Buffer.from(draft));
  };

/** Our own append may have been cut inside a character, which must not make the whole history unreadable. */
function upToLastCharacter(history: Content): Content {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(history.bytes, { stream: true });
  return { ...history, text, problem: undefined };
}

const fingerprintOf = ({ goal, tasks, history }: RecordFiles): string =>
  sha256([goal.hash, tasks?.hash, history.hash].join(' '));

export const withFiles = (sources: Sources, files: RecordFiles): Sources => ({
  ...sources,
  files,
  fingerprint: fingerprintOf(files),
});

function readOnce(place: Place, parser: Parser, read: Read): Sources {
  const siblings = siblingsOf(place);
  const goal = read('goal', siblings.goal);
  const start = { place, siblings, goal, read, snapshot: parser.snapshot(goal, place.name).snapshot };
  const [tasks, history] = [followTasks(start), followHistory(start)];
  const files: RecordFiles = {
    goal,
    tasks: tasks.content && unlessShared(tasks.content, [goal, history.content]),
    history: unlessShared(history.content, [goal]),
  };
  const journaled = hasJournal(place.folder) && confine(place.root, place.folder) !== undefined;
  const unfinished = journaled ? findUnfinished(place.folder, files) : undefined;
  if (unfinished?.rest.length && files.history.problem) files.history = upToLastCharacter(files.history);
  return {
    place,
    files,
    fingerprint: fingerprintOf(files),
    problems: [...tasks.problems, ...history.problems],
    isCommitting: journaled && isLocked(place.folder),
    unfinished,
  };
}

const mostReadings = 50;

/**
 * A commit writes its journal first and GOAL.md last. So a reading that a commit overlapped either finds the journal,
 * or finds afterwards that a file has been replaced, and starts again.
 */
export function readSources(place: Place, parser: Parser, read?: Read): Sources {
  for (let reading = 1; ; reading++) {
    const sources = readOnce(place, parser, read ?? fromDisk(place));
    const isOverlapped = !read && Object.values(sources.files).some((file: Content | null) => file && isReplaced(file));
    if (!isOverlapped || reading === mostReadings) return sources;
  }
}

/** A record whose writer is still at work, as it is about to be. Half a commit would look like damage. */
export function asCommitted(sources: Sources): Sources {
  const { files, unfinished, isCommitting } = sources;
  if (!unfinished || !isCommitting || !files.history.bytes) return sources;
  const after = { ...files, history: withBytes(files.history, Buffer.concat([files.history.bytes, unfinished.rest])) };
  for (const { role, text } of unfinished.renames) {
    const content = files[role];
    if (content) after[role] = withBytes(content, Buffer.from(text));
  }
  return { ...withFiles(sources, after), unfinished: undefined };
}

const settleMs = 500;

/** For a reader without the lock: gives a commit of ours time to end, since it may yet be taken back. */
export async function settled<T extends Sources>(read: () => T): Promise<T> {
  for (const deadline = Date.now() + settleMs; ; await sleep(5)) {
    const sources = read();
    if (!sources.isCommitting || Date.now() > deadline) return sources;
  }
}

export const readSettled = (place: Place, parser: Parser, read?: Read): Promise<Sources> =>
  settled(() => readSources(place, parser, read));
