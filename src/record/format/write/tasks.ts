import type { TaskValues } from '../../model/task';
import { isNothing } from '../../model/vocabulary';
import type { ParsedFile } from '../layouts/file';
import type { TaskProp } from '../layouts/tasks';
import type { BoundTask } from '../read/tasks';
import { taskLabels } from '../syntax/labels';
import { headOf, holds, membersOf, textOf } from '../syntax/nodes';
import type { TextEdit } from '../syntax/source';
import { type Draft, Unwritable } from './draft';
import { restate, setValue } from './edits';
import { appendItem, changeItem, type ItemEdit, type Kind, setBox } from './lists';
import { taskTable } from './standard';
import { isSame, spelled, taskValues } from './values';
import { block } from './yaml-text';

const kind: Kind<Exclude<TaskProp, 'id'>> = { labels: taskLabels, main: 'title' };

export const hasTasks = (read: BoundTask[], meant: TaskValues[]): boolean =>
  read.length === meant.length &&
  read.every(({ value }, index) => isSame(taskValues(value), meant[index] && taskValues(meant[index])));

/** The first task of a file goes into the empty list or table that awaits it, or else into a new table. */
function addFirst({ source, root, blocks }: ParsedFile, task: TaskValues): TextEdit[] {
  const yaml = blocks.find((each) => each.kind === 'file')?.root;
  const items = [spelled(taskLabels, taskValues(task))];
  const list = membersOf(yaml).find(({ key }) => key === 'tasks');
  if (list) return isNothing(textOf(list)) ? setValue(source, list, items) : [];
  const table = [root, ...root.members]
    .flatMap(membersOf)
    .find((node) => node.form === 'table' && node.members.length === 0);
  if (table) return appendItem(source, kind, table, { placed: table }, taskValues(task));
  return [
    source.insertLinesAfter(
      source.text.trimEnd().length,
      yaml ? block({ tasks: items }) : ['', ...taskTable([taskValues(task)])],
    ),
  ];
}

function append({ parsed, bound }: Draft<BoundTask[]>, task: TaskValues): TextEdit[] {
  const end = bound.at(-1)?.placed.span;
  // A task beneath another is no model for the next one.
  const last = end && bound.find(({ placed }) => holds(placed.span, end));
  return last
    ? appendItem(parsed.source, kind, last.parent, last, taskValues(task), task.status === 'done')
    : addFirst(parsed, task);
}

/** Edits TASKS.md in place. Throws `Unwritable` unless the result reads back as the old tasks with the changes. */
export function writeTasks(draft: Draft<BoundTask[]>, changed: TaskValues[]): void {
  const meant: TaskValues[] = draft.bound.map(({ value }) => value);
  const changes = new Map<number, TaskValues>();
  for (const task of changed) {
    const index = meant.findIndex(({ id }) => id === task.id);
    if (index >= 0) {
      changes.set(index, (meant[index] = task));
      continue;
    }
    meant.push(task);
    const readsBack = (tasks: BoundTask[]): boolean => hasTasks(tasks.slice(meant.length - 1), [task]);
    draft.settle({ what: `The new task ${task.id}`, readsBack, ways: [() => append(draft, task)] });
  }
  const wishes = [...changes].flatMap(([index, task]) => {
    const box: ItemEdit<BoundTask> = (source, item) => setBox(source, item, task.status, task.status === 'done');
    const word: ItemEdit<BoundTask> = (source, { mark, found }) =>
      mark ? restate(source, found.status && headOf(found.status), mark.word, task.status) : [];
    const list = {
      itemsOf: (tasks: BoundTask[]) => tasks,
      valuesOf: ({ value }: BoundTask) => taskValues(value),
      count: meant.length,
      index,
      id: task.id,
    };
    return changeItem(kind, list, taskValues(task), {
      status: (general, anew) => [
        [box, word],
        [box, general],
        [box, anew],
      ],
    });
  });
  draft.settle(...wishes);
  if (draft.parsed.fatal || !hasTasks(draft.bound, meant)) throw new Unwritable('This change to the tasks');
}
