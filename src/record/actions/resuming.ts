import { stateBeforeHold } from '../checks/holds';
import { isUnderWay } from '../checks/tasks';
import { excerpt } from '../checks/phrases';
import type { Goal } from '../model/goal';
import { type Caution, defineAction, type Definition, type Presentation, unmet, when } from './action';
import * as activation from './activation';
import { text } from './inputs';
import { describeItem } from './items';

function holdCaution(goal: Goal, label: string): Caution {
  const reason = goal.hold?.reason || goal.stateReason;
  const { state } = stateBeforeHold(goal);
  const overridden = goal.hold?.overridden;
  return {
    message: `${label} ${goal.id}?`,
    detail: [
      reason ? `It was ${goal.state}: ${excerpt(reason, 600)}` : `It was ${goal.state} with no reason given.`,
      ...when(overridden, 'The record was changed since as if the goal had moved on, but nobody lifted the hold.'),
      ...goal.uncertainActions.map((item) => `Outcome unknown: ${describeItem(item)}`),
      ...when(state !== 'active', `It returns to ${state}.`),
    ].join('\n\n'),
    confirm: overridden ? `Confirm the ${label.toLowerCase()}` : label,
  };
}

/** Resume and restart differ only in the hold that they lift. */
function liftHold(
  from: 'paused' | 'canceled',
  defaultReason: string,
  presentation: Pick<Presentation, 'title' | 'label' | 'description' | 'icon'>,
): Definition {
  const action = presentation.label.toLowerCase();
  return defineAction({
    ...presentation,
    transition: true,
    from: [from],
    user: true,
    input: () => ({
      reason: text('Reason', 'Why the hold is over. Has a default.').optional(),
      ...activation.activationInput(),
    }),
    guard(goal, input) {
      const { state } = stateBeforeHold(goal);
      if (state === 'active') return activation.unmetForActive(goal, input, action);
      return [
        ...activation.unmetForActivationInput(goal, input),
        ...when(
          input.clearWait && state === 'waiting',
          unmet(
            'still-waiting',
            'The goal returns to waiting, which needs its wait.',
            `First ${action} it, then wake it.`,
          ),
        ),
      ];
    },
    change(goal, input, context) {
      const before = stateBeforeHold(goal);
      const reason = input.reason ?? defaultReason;
      const active = before.state === 'active';
      const restored = before.reason || `Back to ${before.state}; the history does not say why it was.`;
      const idle = activation.lacksReadyWork(goal, input) && !goal.tasks.some(isUnderWay);
      const clearWait = input.clearWait ?? before.handedBack;
      return activation.withActivation(goal, { ...input, clearWait }, context, {
        entry: { reason, transition: { from, to: before.state } },
        snapshot: { state: before.state, stateReason: active ? reason : restored },
        notices: [
          active
            ? activation.noAgentStarted(goal)
            : `The goal is ${before.state} again, as before the hold. No agent was started.`,
          ...when(active && idle, 'No task is ready yet.'),
          ...goal.uncertainActions.map((item) => `Establish this outcome before any retry: ${describeItem(item)}`),
        ],
      });
    },
    questions: (goal, input) => activation.activationQuestions(goal, input),
    caution: (goal) => holdCaution(goal, presentation.label),
  });
}

export const resume = liftHold('paused', 'Resumed by the user.', {
  title: 'Resume Goal',
  label: 'Resume',
  description: 'Lift a pause, returning the goal to the state that it was in. Starts no agent.',
  icon: 'play',
});

export const restart = liftHold('canceled', 'Restarted by the user.', {
  title: 'Restart Goal',
  label: 'Restart',
  description: 'Take up a canceled goal again, in the state that it was in. Starts no agent.',
  icon: 'debug-restart',
});
