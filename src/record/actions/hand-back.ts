import { isBudgetUsedUp } from '../checks/budget';
import { syntaxError } from '../checks/damage';
import { excerpt } from '../checks/phrases';
import { waitsOn } from '../checks/requests';
import type { Change } from '../model/change';
import type { Goal } from '../model/goal';
import { isHold } from '../model/states';
import { when } from './action';
import { noAgentStarted } from './activation';
import { newTask, newTaskId } from './task-values';

/** Makes an objection the agent's ready work, and ends the wait if the goal may be active. It lifts no hold. */
export function handBack(goal: Goal, owner: string, criteria: string[], change: Change): Change {
  const objection = excerpt(change.entry.reason, 300);
  const next = `Deal with the objection of ${owner}, then ask for sign-off again`;
  const task = { ...newTask(goal, newTaskId(goal), `Rework: ${objection}`), criteria, nextAction: next };
  const hasTasks = goal.files.tasks !== null;
  const wakes = goal.state === 'waiting' && !isBudgetUsedUp(goal) && !goal.foreign && !syntaxError(goal);
  const isActive = wakes || goal.state === 'active';
  const endsWait = isActive && (waitsOn(goal, owner) || waitsOn(goal, 'user'));
  const changes = [change.entry.details?.changes, hasTasks && `${task.id} added`].filter(Boolean).join('; ');
  return {
    entry: {
      ...change.entry,
      ...(wakes && { transition: { from: 'waiting', to: 'active' } }),
      details: { ...change.entry.details, changes },
    },
    snapshot: {
      ...change.snapshot,
      nextAction: hasTasks ? `${task.id}: ${task.title}` : `${next}: ${objection}`,
      ...(wakes && { state: 'active', stateReason: `Rejected by ${owner}: ${objection}` }),
      ...(endsWait && { wait: null }),
    },
    tasks: when(hasTasks, task),
    notices: [
      ...(change.notices ?? []),
      isActive
        ? noAgentStarted(goal)
        : `The goal is still ${goal.state}${isHold(goal.state) ? ': a rejection lifts no hold' : ''}.`,
    ],
  };
}
