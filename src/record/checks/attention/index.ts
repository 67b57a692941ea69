import type { Step } from '../../model/change';
import { type Criterion, type Goal, locationOf } from '../../model/goal';
import { indexById } from '../../model/ids';
import { isOpen, isWorking } from '../../model/states';
import { endOfDeadline, findTime, hasPassed } from '../../model/time';
import { describeUnknownOutcome } from '../acceptance';
import { approversOf } from '../approvals';
import { describeUsedUp, isBudgetUsedUp } from '../budget';
import { isDamage } from '../damage';
import { describeOutdated, isOutdated } from '../evidence';
import { openIntents } from '../intents';
import { isConflict, mergeStep } from '../merging';
import { sentence } from '../phrases';
import * as steps from '../steps';
import { type Attention, attention } from './attention';
import { divergedCopies } from './copies';
import { pausedByAgent, waitsOnPerson } from './persons-move';
import { openQuestions } from './questions';
import { explain, inconsistent, overriddenHold } from './record';
import { relayed } from './relayed';
import { readyToClose, signOffs } from './sign-off';

export type { Attention };

function unknownOutcomes(goal: Goal): Attention[] {
  const running = indexById(goal.state === 'active' ? openIntents(goal.history) : []);
  return goal.uncertainActions.map((item) =>
    attention('unknown-outcome', {
      about: item.id,
      title: 'Outcome unknown',
      why: describeUnknownOutcome(item),
      steps: [steps.resultStep(item.id)],
      location: item.location,
      settling: running(item.id) !== undefined,
    }),
  );
}

function blocked(goal: Goal): Attention[] {
  if (goal.state !== 'blocked') return [];
  return [
    attention('blocked', {
      title: 'Work is blocked',
      why: sentence(goal.stateReason) || 'The record gives no reason.',
      steps: [{ label: 'Recover', action: 'recover' }],
      location: locationOf(goal, 'state'),
    }),
  ];
}

function usedUpBudget(goal: Goal): Attention[] {
  if (!isOpen(goal.state) || !isBudgetUsedUp(goal)) return [];
  return [
    attention('budget', {
      title: 'Budget used up',
      why: `${describeUsedUp(goal)} Work continues only if you raise it.`,
      steps: [steps.raiseBudgetStep(goal)],
      location: locationOf(goal, 'budget'),
    }),
  ];
}

/** A deadline does not press while the goal is on hold or closed. */
const deadlineOf = ({ state, wait }: Goal): string => (isWorking(state) && wait?.deadline) || '';

function overdue(goal: Goal, now: Date): Attention[] {
  const deadline = deadlineOf(goal);
  if (!goal.wait || !hasPassed(deadline, now)) return [];
  const { condition, escalation } = goal.wait;
  const due = findTime(deadline)?.text;
  const wake = goal.state === 'waiting' ? [{ label: 'Wake', action: 'wake' }] : [];
  return [
    attention('overdue', {
      about: due,
      title: 'Wait overdue',
      why:
        sentence(`Due ${due}${condition && `: ${condition}`}`) + (escalation && ` Escalation: ${sentence(escalation)}`),
      steps: [...wake, { label: 'Record an observation', action: 'observe' }],
      location: locationOf(goal, 'wait'),
    }),
  ];
}

function staleEvidence(goal: Goal): Attention[] {
  if (!isOpen(goal.state)) return [];
  const renew = (criterion: Criterion): Step => {
    const [approver] = approversOf(goal, criterion);
    return approver ? steps.approveStep(approver.owner) : steps.proofStep(criterion);
  };
  // Every edit of an agent at work outdates its runs, and it is the one to run them again.
  const isAgentsMove = ({ command }: Criterion): boolean => goal.state === 'active' && command !== undefined;
  return goal.criteria
    .filter((each) => isOutdated(each) && !isAgentsMove(each))
    .map((criterion) =>
      attention('stale-evidence', {
        about: criterion.id,
        title: `Evidence ${criterion.freshness}`,
        why: describeOutdated(criterion),
        steps: [renew(criterion)],
        location: criterion.location,
        // A file that is saved by deleting and creating it is gone for a moment.
        settling: criterion.freshness === 'missing',
      }),
    );
}

const rules: ((goal: Goal, now: Date) => Attention[])[] = [
  overriddenHold,
  inconsistent,
  divergedCopies,
  relayed,
  openQuestions,
  unknownOutcomes,
  blocked,
  usedUpBudget,
  overdue,
  staleEvidence,
  signOffs,
  readyToClose,
  pausedByAgent,
];

/** Each of these says what a wait on the person is for, and how to end it. */
const explainsWait = new Set<string>(['sign-off', 'ready-to-close', 'question', 'overdue']);

/** Why a goal needs the person, the most pressing first. */
export function attentionOf(goal: Goal, now: Date): Attention[] {
  const damage = goal.problems.find(isDamage);
  if (damage) {
    const way = isConflict(damage)
      ? { title: 'Merge conflict', steps: [mergeStep] }
      : { title: 'Needs recovery', steps: [] };
    const details = { ...explain(damage), ...way, settling: true };
    return [attention('damaged', details), ...overriddenHold(goal)];
  }
  const found = rules.flatMap((rule) => rule(goal, now));
  return found.some(({ kind }) => explainsWait.has(kind)) ? found : [...found, ...waitsOnPerson(goal)];
}

/** The moment at which `attentionOf` changes with no change to the files. */
export function nextAttentionTime(goal: Goal, now: Date): Date | undefined {
  const end = endOfDeadline(deadlineOf(goal));
  return end && end >= now ? new Date(end.getTime() + 1) : undefined;
}
