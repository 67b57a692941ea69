import { type Goal, locationOf } from '../../model/goal';
import { findIds, indexById, isPositional, leadingId, seriesOf } from '../../model/ids';
import { onceFor } from '../../model/lazy';
import type { Location } from '../../model/location';
import { type Problem, problem } from '../../model/problem';
import { isFinished, isOpen } from '../../model/states';
import type { Task } from '../../model/task';
import { meansNothing } from '../../model/vocabulary';
import { excerpt, listed } from '../phrases';
import { findCycles, idsIn } from '../tasks';

export function duplicateIds(lists: Record<string, readonly { id: string; location: Location }[]>): Problem[] {
  return Object.entries(lists).flatMap(([kind, items]) => {
    const firstOf = indexById(items);
    return items.flatMap((item) => {
      const first = firstOf(item.id);
      if (!first || first === item) return [];
      const message = `An earlier ${kind} is also called ${excerpt(item.id)}. Give this one an id of its own.`;
      return problem('duplicate-id', item.location, message, {
        related: [{ location: first.location, message: `The first ${excerpt(item.id)}.` }],
      });
    });
  });
}

/** Ids of other series are requests, tickets and the like, which the task list does not define. */
function looksLikeTask(tasks: readonly Task[]): (id: string) => boolean {
  const series = new Set(tasks.map(({ id }) => seriesOf(id)));
  return (id) => series.has(seriesOf(id));
}

/** What the tasks say of each other. It is kept, since a keystroke in GOAL.md checks the same tasks again. */
const amongThemselves = onceFor((tasks: readonly Task[]) => {
  const taskOf = indexById(tasks);
  return {
    taskOf,
    isTaskId: looksLikeTask(tasks),
    criteria: [...new Set(tasks.flatMap(({ criteria }) => criteria))],
    /** Those that depend on something other than a task. */
    outward: tasks.filter(({ dependencies }) => !dependencies.every(taskOf)),
    duplicates: duplicateIds({ task: tasks }),
    cycles: dependencyCycles(tasks),
  };
});

function unknownCriteria(goal: Goal): Problem[] {
  if (goal.criteria.every(({ id }) => isPositional(id))) return [];
  const criterionOf = indexById(goal.criteria);
  if (amongThemselves(goal.tasks).criteria.every(criterionOf)) return [];
  const known = listed(goal.criteria.map(({ id }) => id));
  const related = [{ location: locationOf(goal, 'acceptance'), message: 'The acceptance criteria.' }];
  // Finished tasks rightly keep naming a criterion that an amendment removed.
  const amended = goal.history.some(({ own }) => own?.action === 'amend');
  return goal.tasks.flatMap(({ id, status, criteria, location, locations }) => {
    if (status === 'canceled' || (amended && status === 'done')) return [];
    const unknown = criteria.flatMap((written) => idsIn(written, criterionOf)).filter((each) => !criterionOf(each));
    if (unknown.length === 0) return [];
    const message = `${id} names ${listed(unknown)}, but the goal's criteria are ${known}. Name one of those, or amend the goal.`;
    return problem('unknown-criterion', locations.criteria ?? location, message, { related });
  });
}

function unknownDependencies({ tasks, obligations, criteria }: Goal): Problem[] {
  const { taskOf, isTaskId, outward } = amongThemselves(tasks);
  const otherOf = indexById<{ id: string }>([...obligations, ...criteria]);
  const isKnown = (id: string): unknown => taskOf(id) ?? otherOf(id);
  return outward.flatMap(({ id, status, dependencies, location, locations }) => {
    const named = dependencies.flatMap((written) => idsIn(written, isKnown));
    const unknown = named.filter((each) => isTaskId(each) && !isKnown(each));
    if (status === 'canceled' || unknown.length === 0) return [];
    const message = `${id} depends on ${listed(unknown)}, which the task list does not have. Correct the id, or add the task.`;
    return problem('unknown-dependency', locations.dependencies ?? location, message);
  });
}

function dependencyCycles(tasks: readonly Task[]): Problem[] {
  const at = ({ location, locations }: Task): Location => locations.dependencies ?? location;
  return findCycles(tasks).flatMap(([first, ...rest]) => {
    if (!first) return [];
    const through = rest.length > 0 ? ` through ${listed(rest.map(({ id }) => id))}` : '';
    const message = `${first.id} depends on itself${through}, so it can never become ready. Remove a dependency.`;
    const related = rest.slice(0, 10).map((task) => ({ location: at(task), message: `${task.id} is in the circle.` }));
    return problem('dependency-cycle', at(first), message, { related });
  });
}

export const taskReferences = (goal: Goal): Problem[] => [
  ...amongThemselves(goal.tasks).duplicates,
  ...unknownCriteria(goal),
  ...unknownDependencies(goal),
  ...amongThemselves(goal.tasks).cycles,
];

export function staleNextAction(goal: Goal): Problem[] {
  const { nextAction, tasks } = goal;
  if (!isOpen(goal.state) || meansNothing(nextAction)) return [];
  const { taskOf, isTaskId } = amongThemselves(tasks);
  // "T2, using the output of T1" is about T2; "after T1, start T2" is stale only once neither is left.
  const leading = leadingId(nextAction);
  const named = (leading ? [leading] : findIds(nextAction).map(({ id }) => id)).filter(isTaskId);
  const [id] = named;
  if (id === undefined || !named.every((each) => isFinished(taskOf(each)?.status ?? 'done'))) return [];
  const task = taskOf(id);
  const message = `The next action names ${id}, which ${task ? `is ${task.status}` : 'the task list does not have'}. Name the task that comes next, or say none and why.`;
  const related = task
    ? [{ location: task.locations.status ?? task.location, message: `${id} is ${task.status}.` }]
    : [];
  return [problem('next-action-stale', locationOf(goal, 'next_action'), message, { related })];
}
