import { isDamage } from '../checks/damage';
import { readHistory, readSnapshot, readTasks } from '../format';
import type { Unmet } from '../model/change';
import type { Entry } from '../model/entry';
import type { FileRole } from '../model/fields';
import { isPositional, nameKey } from '../model/ids';
import type { Problem } from '../model/problem';
import type { CriterionValues, ItemValues, Snapshot } from '../model/snapshot';
import type { Task, TaskValues } from '../model/task';

export const sideNames = ['ours', 'theirs'] as const;
export type SideName = (typeof sideNames)[number];

/** One version of a record. A task file that it lacks is empty. */
export interface Version {
  /** A branch or commit, as the person knows it. */
  label: string;
  text: Record<FileRole, string>;
}

/** The names under which problems are reported. */
export type Names = Record<FileRole, string> & { folder: string };

export interface Side extends Version {
  names: Names;
  snapshot: Snapshot;
  tasks: Task[];
  entries: Entry[];
  problems: Problem[];
}

/** Ends a merge from any depth, before anything is written. */
export class Unmergeable extends Error {
  readonly unmet: Unmet;

  constructor(code: string, message: string, remedy: string) {
    super(message);
    this.unmet = { code, message, remedy };
  }
}

export function readSide({ label, text }: Version, names: Names): Side {
  const head = readSnapshot({ file: names.goal, text: text.goal }, names.folder);
  const { tasks, problems: ofTasks } = readTasks({ file: names.tasks, text: text.tasks });
  const { entries, problems: ofHistory } = readHistory({ file: names.history, text: text.history });
  const problems = [...head.problems, ...ofTasks, ...ofHistory];
  return { label, text, names, snapshot: head.snapshot, tasks, entries, problems };
}

/** What follows a syntax error may have been misread. */
export const isMisread = (problem: Problem): boolean => isDamage(problem) || problem.code === 'yaml-syntax';

export type Listed = TaskValues | CriterionValues | ItemValues;

export const wordingOf = (item: Listed): string =>
  'title' in item ? item.title || item.nextAction : 'check' in item ? item.check : item.text;

/** An item without an id is known by its wording, because its position differs from side to side. */
export const keyOf = (item: Listed): string => (isPositional(item.id) ? `"${wordingOf(item)}"` : nameKey(item.id));

export const itemsOf = ({ snapshot, tasks }: Side): Listed[] => [
  ...tasks,
  ...snapshot.criteria,
  ...snapshot.obligations,
  ...snapshot.uncertainActions,
];

export function repeatedIn(items: readonly Listed[]): Listed | undefined {
  const seen = new Set<string>();
  return items.find((item) => seen.size === seen.add(keyOf(item)).size);
}

const placeKeys = new Set(['location', 'locations', 'notes']);

/** Equal in all but where they stand. Notes are whatever no value claims, and are merged as text. */
export const same = (a: unknown, b: unknown): boolean => canonical(a) === canonical(b);

const canonical = (value: unknown): string | undefined =>
  JSON.stringify(value, (_key, each: unknown) =>
    each && typeof each === 'object' && !Array.isArray(each)
      ? Object.fromEntries(
          Object.entries(each)
            .filter(([key]) => !placeKeys.has(key))
            .sort(([a], [b]) => (a < b ? -1 : 1)),
        )
      : each,
  );

/** With their line ends. */
export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

export const endOfLine = (text: string): string => /\r?\n/.exec(text)?.[0] ?? '\n';

/** Git may hold other line ends than the checkout does. */
export const withLineEnds = (text: string, like: string): string => text.replace(/\r?\n/g, endOfLine(like));
