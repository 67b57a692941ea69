import { dependenciesOf, isFinished, statusSteps, stepsFor, unreadList } from '../../../record';
import type { GoalView } from '../../../webview/protocol/view';
import { progressOf } from '../../progress';
import { pageOf, type ViewContext } from './context';

const pageSize = 25;

export function tasksView({ goal, selection, text, facts, buttons }: ViewContext): GoalView['tasks'] {
  const listed = [...goal.tasks.entries()].filter(([, task]) => !selection.openTasksOnly || !isFinished(task.status));
  const { items, ...paging } = pageOf(listed, selection.taskPage, pageSize);
  const indexes = new Map(items.toReversed().map(([index, task]) => [task.id, index]));
  const [add] = buttons(stepsFor(goal, { kind: 'task' }));
  return {
    ...paging,
    all: goal.tasks.length,
    progress: progressOf(goal, 'tasks'),
    unread: unreadList(goal, 'tasks'),
    items: items.map(([index, task]) => ({
      index,
      id: task.id,
      // Some layouts give a task no title, and then its next action is what names it.
      title: text(task.title || task.nextAction),
      status: task.status,
      statusButtons: buttons(statusSteps(goal, 'task', task)),
      location: task.location,
      facts: facts([
        ['Owner', task.owner],
        ['For', task.criteria.join(', ')],
        ['Needs', task.dependencies.join(', ')],
        ['Next', task.title && task.title !== task.nextAction ? task.nextAction : ''],
        ['Evidence', task.evidence],
        ['Notes', task.notes],
      ]),
      buttons: buttons(stepsFor(goal, { kind: 'task', id: task.id })),
    })),
    dependencies: dependenciesOf(goal).flatMap(({ task, needs }): [number, number][] => {
      const [from, to] = [indexes.get(needs), indexes.get(task)];
      return from === undefined || to === undefined ? [] : [[from, to]];
    }),
    elsewhere: goal.files.tasks === null ? text(goal.pointers.tasks) : undefined,
    add,
  };
}
