import type { Goal } from '../model/goal';
import type { Meter } from '../model/snapshot';
import { isFinished, type State } from '../model/states';
import { isProven } from './acceptance';
import { attentionOf, nextAttentionTime } from './attention';
import { needsRecovery } from './damage';
import { mayWork } from './may-work';
import { lastWrittenOf } from './moments';

/** What a listing needs of a goal. It is plain JSON that no clock changes, so it can be cached. */
export interface GoalRow {
  id: string;
  /** The held state. */
  state: State;
  revision: number | null;
  objective: string;
  stateReason: string;
  path: string;
  needsRecovery: boolean;
  criteria: { verified: number; total: number };
  tasks: { finished: number; total: number };
  meters: Meter[];
  lastWritten: string | null;
  mayWork: boolean;
  /** The titles of the reasons for which it needs the person at any time. */
  needsYou: string[];
  /** When its wait becomes, or became, overdue. */
  overdueAt: string | null;
}

const beforeAnyDeadline = new Date(0);

export function rowOf(goal: Goal): GoalRow {
  const { id, state, revision, objective, stateReason, criteria, tasks } = goal;
  const verified = criteria.filter((criterion) => isProven(goal, criterion));
  return {
    id,
    state,
    revision,
    objective,
    stateReason,
    path: goal.place.path,
    needsRecovery: needsRecovery(goal),
    criteria: { verified: verified.length, total: criteria.length },
    tasks: { finished: tasks.filter(({ status }) => isFinished(status)).length, total: tasks.length },
    meters: goal.budget.meters,
    lastWritten: lastWrittenOf(goal),
    mayWork: mayWork(goal).allowed,
    needsYou: [...new Set(attentionOf(goal, beforeAnyDeadline).map(({ title }) => title))],
    overdueAt: nextAttentionTime(goal, beforeAnyDeadline)?.toISOString() ?? null,
  };
}
