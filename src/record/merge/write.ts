import { baseName } from '../checks/phrases';
import { readSnapshot, readTasks, type RecordText, writeEdit } from '../format';
import type { Edit, SnapshotChange } from '../model/change';
import type { FileRole } from '../model/fields';
import type { Place } from '../model/goal';
import { isPositional, positionalId } from '../model/ids';
import type { Problem } from '../model/problem';
import type { Snapshot } from '../model/snapshot';
import type { TaskValues } from '../model/task';
import type { Fork } from './fork';
import { mergeFile } from './remainder';
import { isMisread, keyOf, type Listed, repeatedIn, same, Unmergeable } from './side';

/** The merged items in the order of one version's, and under its numbers where they have no ids. */
function arranged<T extends Listed>(merged: T[], present: Listed[]): T[] {
  const positions = new Map(present.map((item, index) => [keyOf(item), index]));
  let added = present.length;
  return merged
    .map((item) => ({ item, at: positions.get(keyOf(item)) ?? added++ }))
    .sort((a, b) => a.at - b.at)
    .map(({ item, at }) => ({ ...item, id: present[at]?.id ?? (isPositional(item.id) ? positionalId(at) : item.id) }));
}

/** Only what a version lacks is written, so that the rest of its text stays as it is. */
function changeTo(merged: SnapshotChange, present: Snapshot): SnapshotChange {
  const meant: SnapshotChange = {
    ...merged,
    criteria: arranged(merged.criteria ?? [], present.criteria),
    obligations: arranged(merged.obligations ?? [], present.obligations),
    uncertainActions: arranged(merged.uncertainActions ?? [], present.uncertainActions),
  };
  const has: Record<string, unknown> = {
    signOff: '',
    ...present,
    meters: merged.budgetSource ? null : present.budget.meters,
  };
  return Object.fromEntries(
    Object.entries(meant).filter(([name, value]) => value !== undefined && !same(value, has[name])),
  );
}

/** GOAL.md and the task file after the merge. */
export function writeMerged(fork: Fork, edit: Edit, place: Place): Record<Exclude<FileRole, 'history'>, string> {
  const { names } = fork.ours;
  const record = (goal: string, tasks?: string): RecordText => ({
    goal: { file: names.goal, text: goal },
    tasks: tasks === undefined ? null : { file: names.tasks, text: tasks },
    history: { file: names.history, text: '' },
  });
  const known = new Set([...fork.ours.problems, ...fork.theirs.problems].map(({ code }) => code));
  const isSpoilt = (problems: Problem[], ...lists: Listed[][]): boolean =>
    problems.some((each) => isMisread(each) || (each.code === 'field-repeated' && !known.has(each.code))) ||
    lists.some((items) => repeatedIn(items.filter(({ id }) => !isPositional(id))));
  let cause: string | undefined;

  function inGoal(text: string): string | undefined {
    const { snapshot, problems } = readSnapshot({ file: names.goal, text }, names.folder);
    if (isSpoilt(problems, snapshot.criteria)) return undefined;
    // Without the transition, which would let a criterion's evidence be left out where it has no place.
    const { transition: _transition, ...entry } = edit.entry;
    const written = writeEdit(record(text), { entry, snapshot: changeTo(edit.snapshot ?? {}, snapshot) }, place);
    if (!written.ok) cause ??= written.unmet.message;
    return written.ok ? written.goal : undefined;
  }

  function inTasks(text: string, goal: string): string | undefined {
    const { tasks: present, problems } = readTasks({ file: names.tasks, text });
    const merged = arranged(edit.tasks ?? [], present);
    const keys = new Set(merged.map(keyOf));
    if (isSpoilt(problems, present) || present.some((task) => !keys.has(keyOf(task)))) return undefined;
    const tasks: TaskValues[] = merged.filter((task, index) => !same(task, present[index]));
    if (tasks.length === 0) return text;
    const written = writeEdit(record(goal, text), { entry: edit.entry, tasks }, place);
    if (!written.ok) cause ??= written.unmet.message;
    return written.ok ? (written.tasks ?? text) : undefined;
  }

  function merge(role: FileRole, write: (text: string) => string | undefined): string {
    cause = undefined;
    const text = mergeFile(fork, role, write);
    if (text !== undefined) return text;
    throw new Unmergeable(
      'unwritable',
      `The two versions of ${baseName(names[role])} cannot be joined in their layout. ${cause ?? 'Text of one side would be lost.'}`,
      'Convert the goal to the standard layout on both sides and merge again, or join the files by hand.',
    );
  }

  const goal = merge('goal', inGoal);
  return { goal, tasks: merge('tasks', (text) => inTasks(text, goal)) };
}
