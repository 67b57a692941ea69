import type { Actor, Step } from '../model/change';
import type { Goal } from '../model/goal';
import { findById, sameName } from '../model/ids';
import type { Problem, ProblemCode } from '../model/problem';
import { isClosed, isHold, type KnownState } from '../model/states';
import { describeUsedUp, isBudgetUsedUp } from './budget';
import { isDamage } from './damage';
import { baseName, capitalized, excerpt, sentence } from './phrases';
import { awaitedQuestions } from './questions';
import { replay } from './replay';
import { raiseBudgetStep } from './steps';

/** One reason why work may not go on. */
export interface Stop {
  kind: Exclude<KnownState, 'active'> | 'damaged' | 'inconsistent' | 'budget' | 'other-workspace' | 'not-writer';
  /** The problem, for a record that is damaged or inconsistent. */
  code?: ProblemCode;
  message: string;
  /** What removes it. Absent where only an edit of the files does. */
  step?: Step;
  needsUser: boolean;
}

/** The transition that leads from each state back toward work. */
export const waysBack = {
  waiting: { action: 'wake', advice: 'Wake it once the awaited event has happened.' },
  paused: { action: 'resume', advice: 'Only the user can resume it.' },
  blocked: { action: 'recover', advice: 'Recover it once there is evidence that the blocker is gone.' },
  satisfied: { action: 'reopen', advice: 'It stays closed unless it is reopened.' },
  canceled: { action: 'restart', advice: 'Only the user can restart it.' },
} as const;

function stateStops(goal: Goal): Stop[] {
  const { state, hold, stateReason } = goal;
  if (state === 'active' || state === 'unknown') return [];
  const reason = hold?.reason ?? stateReason;
  const { action, advice } = waysBack[state];
  const isAsking =
    state === 'waiting' && awaitedQuestions(goal).some(({ id }) => findById(replay(goal.history).questions, id));
  const way = isAsking ? 'The answer wakes it.' : advice;
  const message = `${sentence(`The goal is ${state}${reason && `: ${reason}`}`, 400)} ${way}`;
  return [{ kind: state, message, step: { label: capitalized(action), action }, needsUser: isHold(state) }];
}

const isFault = ({ severity, code }: Problem): boolean =>
  severity === 'error' || code === 'yaml-syntax' || code === 'history-rewritten';

function faultStop(fault: Problem): Stop {
  const fix = fault.fixes?.find((each) => 'action' in each);
  return {
    kind: isDamage(fault) ? 'damaged' : 'inconsistent',
    code: fault.code,
    message: `${baseName(fault.file)}:${fault.line}: ${excerpt(fault.message, 400)}`,
    ...(fix && { step: { label: fix.title, action: fix.action } }),
    needsUser: false,
  };
}

function limitStops(goal: Goal, { agent }: Pick<Actor, 'agent'>): Stop[] {
  const stops: Stop[] = [];
  const add = (kind: Stop['kind'], message: string, step: Step): number =>
    stops.push({ kind, message, step, needsUser: true });
  if (isBudgetUsedUp(goal)) add('budget', `${describeUsedUp(goal)} Only the user can raise it.`, raiseBudgetStep(goal));
  if (goal.foreign) {
    const where = excerpt(goal.recordedWorkspace, 200);
    add('other-workspace', `The goal belongs to another workspace, ${where}. The user must adopt it here.`, {
      label: 'Adopt',
      action: 'adopt',
    });
  }
  if (agent !== undefined && !isWriter(goal, agent)) {
    add('not-writer', `The assigned writer is ${excerpt(goal.writer)}. The user must hand the goal off to ${agent}.`, {
      label: 'Hand off',
      action: 'handoff',
      input: { writer: agent },
    });
  }
  return stops;
}

export const isWriter = ({ writer }: Pick<Goal, 'writer'>, agent: string): boolean =>
  writer === '' || sameName(agent, writer);

/** All that keeps the asker from working on the goal. */
export function stopsOf(goal: Goal, asker: Pick<Actor, 'agent'> = {}): Stop[] {
  const faults = goal.problems.filter(isFault).slice(0, 5);
  return [...stateStops(goal), ...faults.map(faultStop), ...(isClosed(goal.state) ? [] : limitStops(goal, asker))];
}

/** Yes only for a consistent, active goal that is within its budget, belongs to this workspace and is the asker's. */
export function mayWork(goal: Goal, asker?: Pick<Actor, 'agent'>): { allowed: boolean; reasons: string[] } {
  const reasons = stopsOf(goal, asker).map(({ message }) => message);
  return { allowed: goal.state === 'active' && reasons.length === 0, reasons };
}
