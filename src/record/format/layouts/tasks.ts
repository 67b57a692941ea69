import { isId } from '../../model/ids';
import type { TaskStatus } from '../../model/states';
import { taskWords } from '../../model/vocabulary';
import { labelledStatus, type StatusMark, statusMarks } from '../marks/status';
import { type NameIn, taskLabels } from '../syntax/labels';
import { headOf, levelOf, type ListNode, membersOf, type Node, partOf, shortText, wholeText } from '../syntax/nodes';
import type { ParsedFile } from './file';
import { groupLines, type Item, itemOf, splitId, unwrapped } from './items';
import { shapeOf } from './props';
import { layouts } from './table';

export type TaskProp = NameIn<typeof taskLabels>;

export interface TaskItem extends Item<TaskProp> {
  parent: Node;
  mark?: StatusMark<TaskStatus>;
  /** The nearest heading above, and the status that one gives: "## Done". */
  heading?: Node;
  inherited?: TaskStatus;
}

/** Whether an item says what only a task would. */
const isDescribed = ({ mark, found }: TaskItem): boolean =>
  !!(mark ?? found.status ?? found.criteria ?? found.dependencies);

/** A table of requests has statuses too; one of tasks has a column for their id or title. */
const holdsTasks = (node: Node): node is ListNode =>
  node.form === 'table' &&
  node.columns.some(({ key }) => ['id', 'title', 'criteria', 'dependencies'].includes(taskLabels.nameOf(key) ?? ''));

/** "## Phase 2" only groups a table of tasks, or values that bring their own id and title. */
const holdsWholeTasks = ({ node, found, rest }: TaskItem): boolean =>
  (!!found.id && (!!found.title || rest.some(({ key }) => key === 'id'))) ||
  membersOf(node).some((each) => holdsTasks(each) && each.columns.length !== 2);

const isListed = ({ node: { form } }: TaskItem): boolean => form !== 'row' && form !== 'section' && form !== 'line';

/** `amongTasks` says that other items of the list are tasks, so that an id is enough to make this one a task too. */
const isTask = layouts<[item: TaskItem, amongTasks: boolean], true>({
  /** "| T1 | Build | done |" */
  row: (item, amongTasks) =>
    item.node.form === 'row' &&
    !!(item.id || item.found.title) &&
    (isDescribed(item) || amongTasks || !!item.found.nextAction),
  /** "## T1 Build" over its values. */
  heading: (item) =>
    item.node.form === 'section' &&
    (splitId(item.node).id !== '' || !holdsWholeTasks(item)) &&
    (item.id ? isDescribed(item) : !!item.found.status && item.found.status.form !== 'cell'),
  /** "T1 [done] Build" */
  line: (item, amongTasks) => item.node.form === 'line' && item.id !== '' && (isDescribed(item) || amongTasks),
  /** "- [x] Build", "- {title: Build, status: done}" */
  withStatus: (item) => isListed(item) && !!(headOf(item.node).box ?? item.found.status),
  /** "- T1 Build (done)", or "- T1 Build" under "## Done". */
  withId: (item, amongTasks) =>
    isListed(item) &&
    (!!item.found.id || isId(item.id)) &&
    (isDescribed(item) || amongTasks || !!(item.inherited ?? item.found.title ?? item.box)),
});

/** Under headings in another language, the column of statuses shows in its cells, and so does a first one of ids. */
function nameColumns({ columns, members: rows }: ListNode): void {
  const isNamed = (name: TaskProp): boolean => columns.some(({ key }) => taskLabels.nameOf(key) === name);
  if (isNamed('status') || rows.length === 0) return;
  const cellsAt = (index: number): Node[] => rows.flatMap((row) => membersOf(row)[index] ?? []);
  const name = (index: number, key: TaskProp): void => {
    for (const cell of [...columns.slice(index, index + 1), ...cellsAt(index)]) cell.key = key;
  };
  const status = columns.findIndex(
    ({ key }, index) => !taskLabels.knows(key) && cellsAt(index).every((cell) => labelledStatus(cell, taskWords)),
  );
  if (status < 1 || !cellsAt(0).every((cell) => isId(shortText(cell)))) return;
  name(status, 'status');
  if (!isNamed('id')) name(0, 'id');
}

function candidate(node: Node, around: Pick<TaskItem, 'parent' | 'heading' | 'inherited'>): TaskItem {
  const item: TaskItem = Object.assign(itemOf(node, taskLabels, 'title'), around);
  // Terse lists leave out the colon: "Build. deps T1, T2".
  const [clause, ids = ''] =
    /[.;] +(?:deps?|depends on) +((?:none|[A-Z]+-?\d)[^.;]*)\.?$/.exec(shapeOf(item.text)) ?? [];
  const index = item.text.raw.length - (clause?.length ?? 0);
  if (clause && !item.found.dependencies) {
    item.found.dependencies = partOf(item.text, index + clause.indexOf(ids), index + clause.indexOf(ids) + ids.length);
    item.text = partOf(item.text, 0, index);
  }
  const marks = item.found.status ? [labelledStatus(item.found.status, taskWords)] : statusMarks(item.text, taskWords);
  item.mark = marks[0]?.whole.start === 0 ? marks[0] : marks.at(-1);
  return item;
}

export const isSubtask = (node: Node): boolean =>
  node.form === 'table' || ((node.form === 'section' || !!headOf(node).box) && splitId(node).id !== '');

/** Unlike a list item, a block that opens with a task's key is not that task: others stand, or will stand, beside it. */
function isMapOfTasks(map: Node): boolean {
  const first = unwrapped(map, taskLabels.knows);
  return first === membersOf(map)[0]
    ? !isGroupKey(first, map)
    : membersOf(map).filter(({ label }) => isId(label)).length > 1;
}

/** "tasks:", "phase_2:" */
const isGroupKey = (node: Node, parent: Node): boolean =>
  node.syntax === 'yaml' &&
  !!node.label &&
  !parent.label &&
  !isId(node.label) &&
  !membersOf(node).some(({ key }) => key === 'status');

export function findTasks({ root, blocks }: ParsedFile): TaskItem[] {
  const tasks: TaskItem[] = [];
  const kinds = new Map(blocks.map((block) => [block.root, block.kind]));
  const onlyGroups = (node: Node, parent: Node): boolean =>
    levelOf(node) === 1 ||
    node.form === 'table' ||
    node.form === 'code' ||
    isGroupKey(node, parent) ||
    (kinds.has(node) && (node.kind === 'list' || kinds.get(node) === 'front-matter' || isMapOfTasks(node)));
  const visit = (parent: Node, members: readonly Node[], inherited?: TaskStatus, heading?: Node): void => {
    const nodes = parent.form === 'group' ? members : groupLines(members, (key) => taskLabels.nameOf(key) === 'id');
    const items = nodes.map((node) =>
      onlyGroups(node, parent) ? undefined : candidate(node, { parent, heading, inherited }),
    );
    const certain = new Set(items.filter((item) => item && isTask(item, false)));
    const [forms, ids] = [
      new Set([...certain].map((item) => item?.placed.form)),
      new Set([...certain].map((item) => item?.id)),
    ];
    nodes.forEach((node, index) => {
      if (node.form === 'table') nameColumns(node);
      if (node.form === 'table' && !holdsTasks(node)) return;
      const item = items[index];
      const task =
        item && (certain.has(item) || (forms.has(node.form) && !ids.has(item.id || undefined) && isTask(item, true)))
          ? item
          : undefined;
      if (task) tasks.push(task);
      const beneath = node.form === 'row' ? [] : task ? task.rest.filter(isSubtask) : membersOf(node);
      if (beneath.length === 0) return;
      if (node.form !== 'section') visit(node, beneath, inherited, heading);
      else visit(node, beneath, taskWords.meaningOf(wholeText(node).raw) ?? inherited, node);
    });
  };
  visit(root, root.members);
  return tasks;
}
