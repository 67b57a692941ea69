import { positionalId } from '../../model/ids';
import { type Problem, problem } from '../../model/problem';
import { type TaskStatus, taskStatuses } from '../../model/states';
import type { Task } from '../../model/task';
import { meansNothing, taskWords, unlessNothing } from '../../model/vocabulary';
import type { ParsedFile } from '../layouts/file';
import { splitId } from '../layouts/items';
import { findTasks, isSubtask, type TaskItem } from '../layouts/tasks';
import { textBeside } from '../marks/status';
import { taskLabels } from '../syntax/labels';
import {
  headOf,
  holds,
  isFilled,
  linesOf,
  membersOf,
  type Node,
  partOf,
  type Scalar,
  shortText,
  textOf,
} from '../syntax/nodes';
import type { Source } from '../syntax/source';
import { listOf } from './lists';
import { wrongWord } from './misspelt';

/** A task with the nodes that it was read from. Its `text` is the title, unless that has a label. */
export interface BoundTask extends TaskItem {
  value: Task;
}

export const taskColumns = [
  'id',
  'title',
  'criteria',
  'owner',
  'dependencies',
  'status',
  'nextAction',
  'evidence',
] as const;

export const isStandardTasks = (tasks: BoundTask[]): boolean =>
  [...new Set(tasks.map(({ parent }) => parent))].every(
    (table) =>
      table.form === 'table' &&
      taskColumns.every((name) => table.columns.some(({ key }) => taskLabels.nameOf(key) === name)),
  );

/** A title without the emphasis that opened before its id: "**T1: Build**". */
function titleIn(text: Scalar): Scalar {
  const closing = text.raw.indexOf('**');
  return closing > 0 && closing >= text.raw.length - 3 ? partOf(text, 0, closing) : text;
}

function statusOf({ box, mark, found, inherited }: TaskItem): TaskStatus {
  const isTicked = box?.status === 'ticked';
  const status = mark?.meaning ?? (isFilled(found.status) ? 'unknown' : isTicked ? 'done' : (inherited ?? 'unknown'));
  return isTicked && status !== 'done' && status !== 'canceled' ? 'unknown' : status;
}

function readTask(source: Source, item: TaskItem, index: number): BoundTask {
  const { id, found, mark, heading } = item;
  const above = heading && !found.title && !item.text.raw ? splitId(heading) : undefined;
  const text = titleIn(above?.id === id ? above.text : textBeside(item.text, found.status ? undefined : mark));
  const locations: Task['locations'] = {};
  for (const name of ['status', 'criteria', 'dependencies', 'evidence'] as const) {
    const node = found[name] ?? (name === 'status' ? mark?.word : undefined);
    if (node) locations[name] = source.locate(node.value);
  }
  const value: Task = {
    id: id || positionalId(index),
    title: textOf(found.title ?? text),
    status: statusOf(item),
    criteria: listOf(found.criteria),
    owner: unlessNothing(shortText(found.owner)),
    dependencies: listOf(found.dependencies),
    nextAction: unlessNothing(textOf(found.nextAction)),
    evidence: unlessNothing(textOf(found.evidence)),
    notes: linesOf([mark?.remark, unlessNothing(textOf(found.notes)), ...item.rest.filter((each) => !isSubtask(each))]),
    location: source.locate(item.placed.span),
    locations,
  };
  return Object.assign(item, { value, text });
}

export const bindTasks = (parsed: ParsedFile, found = findTasks(parsed)): BoundTask[] =>
  found.map((item, index) => readTask(parsed.source, item, index));

/** The first thing in a file that looks like an item of a list. */
function firstListed(node: Node): Node | undefined {
  const isListed = node.form === 'item' || node.form === 'row' || (node.form !== 'cell' && splitId(node).id !== '');
  if (isListed && !meansNothing(textOf(headOf(node)) || textOf(node))) return node;
  if (node.kind === 'list' && node.syntax === 'yaml') return node.members[0];
  return membersOf(node).reduce<Node | undefined>((found, member) => found ?? firstListed(member), undefined);
}

export function* taskProblems({ source, root, blocks }: ParsedFile, tasks: BoundTask[]): Generator<Problem> {
  for (const { kind, root, problems } of blocks.filter((block) => block.problems.length > 0)) {
    const holdsTasks =
      kind === 'file' || kind === 'unfenced' || tasks.some(({ placed }) => holds(root.span, placed.span));
    if (holdsTasks) yield* problems;
  }
  const unread = tasks.length === 0 && firstListed(root);
  const advice = 'No task can be read here. Give each an id such as T1 and a status.';
  if (unread) yield problem('list-unread', source.locate(unread.span), advice);
  for (const { value, found } of tasks.filter((task) => task.value.status === 'unknown')) {
    const { location, fixes } = found.status
      ? wrongWord(source, found.status, taskWords, taskStatuses)
      : { location: value.locations.status ?? value.location, fixes: [] };
    const message = `The status of ${value.id} is missing or unclear. Write one of ${taskStatuses.join(', ')}.`;
    yield problem('status-unknown', location, message, { fixes });
  }
}
