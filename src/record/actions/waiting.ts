import type { Change, Unmet } from '../model/change';
import type { Goal } from '../model/goal';
import { uniqueNames } from '../model/ids';
import { lazy } from '../model/lazy';
import { openStates, type TaskStatus } from '../model/states';
import { findTime, formatInstant, hasPassed } from '../model/time';
import { type Context, defineAction, invalid, type Option, unmet, when } from './action';
import * as activation from './activation';
import { unmetForOutcomes } from './effects';
import { oneLine, text } from './inputs';
import { stateOf } from './stopping';
import { nameOption } from './items';

/** A status that cannot be read may hide work, so it counts too. */
const unmetForIdleness = (goal: Goal, busy: TaskStatus[], becomes: 'waiting' | 'blocked'): Unmet[] =>
  goal.tasks
    .filter(({ status }) => status === 'unknown' || busy.includes(status))
    .map(({ id, status }) =>
      unmet(
        'work-remains',
        status === 'unknown' ? `The status of task ${id} cannot be read.` : `Task ${id} is ${status}.`,
        `Finish it, or change its status to ${becomes}.`,
        { label: `Change the status of ${id}`, action: 'task', input: { id }, ask: ['status'] },
      ),
    );

const people = (goal: Goal): Option[] =>
  uniqueNames(['user', ...goal.approvals.map(({ owner }) => owner), ...goal.tasks.map(({ owner }) => owner)])
    .filter((name) => name && name !== goal.writer)
    .map(nameOption);

/** Back to active, with the wait over. */
function returnToWork(goal: Goal, input: activation.Activation, context: Context, entry: Change['entry']): Change {
  const completed = {
    ...input,
    clearWait: input.clearWait ?? true,
    nextAction: activation.nextActionAfter(goal, input),
  };
  return activation.withActivation(goal, completed, context, {
    entry: { ...entry, transition: { from: stateOf(goal), to: 'active' } },
    snapshot: { state: 'active', stateReason: entry.reason },
    notices: [activation.noAgentStarted(goal)],
  });
}

const deadline = lazy(() =>
  oneLine().refine(
    (value) => findTime(value)?.day !== undefined,
    'must hold a date that can be read in one way only, such as 2027-01-31 or 2027-01-31T17:00Z',
  ),
);

const unmetForDeadline = (given: string | undefined, { now }: Context): Unmet[] =>
  when(given && hasPassed(given, now), invalid('deadline', 'has passed already'));

export const wait = defineAction({
  title: 'Wait for an Answer or Event',
  label: 'Wait',
  description: 'Record that no work is ready until a named answer or event arrives.',
  icon: 'watch',
  transition: true,
  from: ['active'],
  input: () => ({
    condition: text('Condition', 'Exactly what ends the wait.'),
    owner: text('Owner', 'Who or what the goal is waiting on.', oneLine()),
    deadline: text('Deadline', 'A date, after which the wait shows as overdue.', deadline()).optional(),
    escalation: text('Escalation', 'What to do when the deadline passes.').optional(),
    scheduler: text('Scheduler', 'What will wake the goal. Without one, waking is manual.', oneLine()).optional(),
    observation: text('Last observation', 'What was last seen of the condition.').optional(),
    nextAction: text('Next action', 'Replace the next action.').optional(),
  }),
  guard: (goal, input, context) => [
    ...unmetForDeadline(input.deadline, context),
    ...unmetForIdleness(goal, ['ready', 'in-flight'], 'waiting'),
  ],
  change: (goal, input) => ({
    entry: { reason: input.condition, transition: { from: 'active', to: 'waiting' } },
    snapshot: {
      state: 'waiting',
      stateReason: `Waiting on ${input.owner}: ${input.condition}`,
      nextAction: input.nextAction ?? 'none until the wait ends',
      wait: {
        condition: input.condition,
        lastObservation: input.observation ?? '',
        wake: input.scheduler ? `auto (${input.scheduler})` : 'manual',
        owner: input.owner,
        deadline: input.deadline ?? '',
        escalation: input.escalation ?? '',
        notes: '',
      },
    },
    notices: when(!input.scheduler, `Nothing wakes this goal by itself. Wake ${goal.place.path} when the wait ends.`),
  }),
  questions: (goal, input) => ({
    condition: { prompt: 'What ends the wait?' },
    owner: { prompt: 'Who is it waiting on?', options: people(goal), free: true },
    deadline: { when: true, optional: true, prompt: 'By when? For example 2027-01-31' },
    escalation: { when: !!input.deadline, optional: true, prompt: 'What should happen if the deadline passes?' },
  }),
});

export const wake = defineAction({
  title: 'Wake Goal',
  label: 'Wake',
  description: 'Record that what the goal waited for has arrived, and make it active. Starts no agent.',
  icon: 'bell',
  transition: true,
  from: ['waiting'],
  user: activation.activationNeedsUser,
  input: () => ({ event: text('Event', 'What was seen that ends the wait.'), ...activation.activationInput() }),
  guard: (goal, input) => [
    ...activation.unmetForActive(goal, input, 'wake'),
    ...activation.unmetForReadyWork(goal, input, 'wake'),
  ],
  change: (goal, input, context) => returnToWork(goal, input, context, { reason: input.event }),
  questions: (goal, input) => ({
    event: { prompt: 'What happened that ends the wait?' },
    ...activation.activationQuestions(goal, input, true),
  }),
});

export const observe = defineAction({
  title: 'Record Observation',
  label: 'Record observation',
  description: 'Record what was seen of the awaited condition, without ending the wait.',
  icon: 'eye',
  from: openStates,
  offered: (goal) => goal.wait !== null,
  input: () => ({
    text: text('Observation', 'What was seen.'),
    deadline: text('Deadline', 'Move the deadline to this date.', deadline()).optional(),
  }),
  guard: (goal, input, context) => [
    ...unmetForDeadline(input.deadline, context),
    ...when(!goal.wait, unmet('no-wait', 'The goal records no wait.', 'Add a note instead.')),
  ],
  change: ({ wait }, { text, deadline }, { now }) => ({
    entry: { reason: text, details: { changes: deadline && `deadline ${deadline} (was ${wait?.deadline || 'none'})` } },
    snapshot: {
      wait: wait && {
        ...wait,
        lastObservation: `${text} (${formatInstant(now)})`,
        deadline: deadline ?? wait.deadline,
      },
    },
  }),
  questions: (goal) => ({
    text: { prompt: 'What did you see?' },
    deadline: { when: !!goal.wait?.deadline, optional: true, prompt: 'A new deadline, if it has moved' },
  }),
});

export const block = defineAction({
  title: 'Mark Goal Blocked',
  label: 'Mark blocked',
  description: 'Record that no work is ready and no way forward is known.',
  icon: 'error',
  transition: true,
  from: ['active', 'waiting'],
  input: () => ({
    blocker: text('Blocker', 'What stands in the way.'),
    recovery: text('Recovery condition', 'What would let the work go on.'),
    owner: text('Owner', 'Who can remove the blocker, if known.', oneLine()).optional(),
    nextAction: text('Next action', 'Replace the next action.').optional(),
  }),
  guard: (goal) => unmetForIdleness(goal, ['ready'], 'blocked'),
  change(goal, { blocker, recovery, owner = 'unknown', nextAction = 'none until the blocker is removed' }) {
    const reason = `${blocker} (owner: ${owner}; recovery: ${recovery})`;
    return {
      entry: { reason, transition: { from: stateOf(goal), to: 'blocked' } },
      snapshot: { state: 'blocked', stateReason: reason, nextAction },
    };
  },
  questions: () => ({
    blocker: { prompt: 'What stands in the way?' },
    recovery: { prompt: 'What would let the work go on?' },
    owner: { when: true, optional: true, prompt: 'Who can remove the blocker, if you know?' },
  }),
});

export const recover = defineAction({
  title: 'Recover Blocked Goal',
  label: 'Recover',
  description: 'Record evidence that the blocker is gone, and make the goal active. Starts no agent.',
  icon: 'debug-continue',
  transition: true,
  from: ['blocked'],
  user: activation.activationNeedsUser,
  input: () => ({
    evidence: text('Recovery evidence', 'What shows that the blocker is gone.'),
    ...activation.activationInput(),
  }),
  guard: (goal, input) => [
    ...unmetForOutcomes(goal.uncertainActions),
    ...activation.unmetForActive(goal, input, 'recover'),
    ...activation.unmetForReadyWork(goal, input, 'recover'),
  ],
  change: (goal, input, context) =>
    returnToWork(goal, input, context, { reason: `Recovered: ${input.evidence}`, evidence: input.evidence }),
  questions: (goal, input) => ({
    evidence: { prompt: 'What shows that the blocker is gone?', files: true },
    ...activation.activationQuestions(goal, input, true),
  }),
});
