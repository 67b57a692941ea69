import { lacksOnlyHold } from '../checks/holds';
import { listed, sentence } from '../checks/phrases';
import type { Change } from '../model/change';
import type { Transition } from '../model/entry';
import type { Goal } from '../model/goal';
import { isWorking, type KnownState, openStates, workingStates } from '../model/states';
import { defineAction, when } from './action';
import { text } from './inputs';
import { describeItem, idsOf } from './items';

export const lastTransition = (goal: Goal): Transition | undefined =>
  goal.history.findLast((entry) => entry.transition && !entry.discarded)?.transition;

/** The state that a transition leaves. Guards have refused an unknown one by then. */
export const stateOf = (goal: Goal): KnownState => goal.state as KnownState;

const isOverridden = (goal: Goal, state: KnownState): boolean => goal.hold?.state === state && goal.hold.overridden;

/** A hold that is restored leaves the state that overrode it, whichever file says so. */
function stateLeft(goal: Goal, hold: KnownState): KnownState {
  if (goal.state !== hold) return stateOf(goal);
  const claimed = [goal.recordedState, lastTransition(goal)?.to].find((state) => state && state !== hold);
  return claimed && claimed !== 'unknown' ? claimed : hold;
}

function stillRunning(goal: Goal): string[] {
  const inFlight = goal.tasks.filter((task) => task.status === 'in-flight');
  return [...idsOf(inFlight), ...[...goal.uncertainActions, ...goal.obligations].map(describeItem)];
}

/** The change that puts a goal on hold, for whatever cause. */
export function stop(goal: Goal, to: 'paused' | 'canceled', reason: string): Change {
  const running = stillRunning(goal);
  const disagreement = lacksOnlyHold(goal) ? null : goal.disagreement;
  return {
    entry: {
      reason,
      transition: { from: stateLeft(goal, to), to },
      details: {
        earlierReason: goal.recordedState === to ? undefined : goal.stateReason,
        stillRunning: running.join('; '),
        unreconciled: disagreement?.agreedRevision,
      },
    },
    snapshot: { state: to, stateReason: reason },
    notices: [
      ...when(
        running.length,
        `Possibly still running, since this stops no process: ${sentence(listed(running), Infinity)}`,
      ),
      ...when(disagreement, 'History and snapshot still disagree. Reconcile them before anything else.'),
    ],
  };
}

const holdReason = (goal: Goal, state: KnownState): string | undefined =>
  (goal.hold?.state === state && goal.hold.reason) || undefined;

export const pausedBy = (agent = 'the user'): string => `Paused by ${agent}.`;

export const pause = defineAction({
  title: 'Pause Goal',
  label: 'Pause',
  description: 'Put the goal on hold until the user resumes it, or restore a pause that was overridden.',
  icon: 'debug-pause',
  transition: true,
  ignoresRevision: true,
  from: workingStates,
  // Either file may have moved on from a pause that the other still shows.
  alsoWhen: (goal) =>
    isOverridden(goal, 'paused') ||
    (goal.state === 'paused' &&
      (goal.recordedState !== 'paused' || (goal.disagreement !== null && isWorking(lastTransition(goal)?.to)))),
  input: () => ({ reason: text('Reason', 'Why the goal is paused. Has a default.').optional() }),
  change: (goal, { reason }, { actor }) =>
    stop(goal, 'paused', reason ?? holdReason(goal, 'paused') ?? pausedBy(actor.agent ?? actor.client)),
  questions: (goal) => ({
    reason: { when: goal.state !== 'paused', optional: true, prompt: 'Why pause?', value: pausedBy() },
  }),
});

export const cancel = defineAction({
  title: 'Cancel Goal',
  label: 'Cancel goal',
  description: 'End the goal unfinished, keeping its evidence and obligations, or restore an overridden cancellation.',
  icon: 'circle-slash',
  transition: true,
  destructive: true,
  from: openStates,
  alsoWhen: (goal) => isOverridden(goal, 'canceled'),
  user: true,
  input: () => ({ reason: text('Reason', 'Why the goal is ended.') }),
  change: (goal, { reason }) => stop(goal, 'canceled', reason),
  questions: (goal) => ({ reason: { prompt: 'Why cancel this goal?', value: holdReason(goal, 'canceled') } }),
});
