import { describeMeter, isUsedUp } from '../checks/budget';
import type { Change } from '../model/change';
import type { Goal } from '../model/goal';
import { amountOf, consumedOf, withLimit, withSpending } from '../model/meter';
import type { Meter } from '../model/snapshot';
import { goalStates, isOpen, openStates } from '../model/states';
import { type Asking, defineAction, unmet, when } from './action';
import { aboveZero, choice, oneLine, quantity, text } from './inputs';
import * as meters from './meters';
import { stop } from './stopping';

const usedUpReason = (meter: Meter): string =>
  `The budget is used up: ${describeMeter(meter)}. Only the user can raise the limit.`;

/** Writes a meter, and pauses an active goal in the same commit when that uses its budget up. */
function setMeter(goal: Goal, before: Meter, after: Meter, change: Change): Change {
  const budget = meters.replaceMeter(goal, before, after);
  const snapshot = { ...change.snapshot, meters: budget };
  const usedUp = budget.find(isUsedUp);
  if (!usedUp) return { ...change, snapshot };

  const reason = usedUpReason(usedUp);
  if (goal.state !== 'active') return { ...change, snapshot, notices: [reason] };
  const paused = stop(goal, 'paused', reason);
  const changes = `${change.entry.details?.changes}; ${change.entry.reason}`;
  return {
    entry: { ...paused.entry, details: { ...change.entry.details, ...paused.entry.details, changes } },
    snapshot: { ...snapshot, ...paused.snapshot },
    notices: [`The goal is paused. ${reason}`, ...(paused.notices ?? [])],
  };
}

const askUnit = ({ budget }: Goal, free: boolean): Asking =>
  budget.meters.length
    ? {
        when: budget.meters.length > 1,
        prompt: 'Which part of the budget?',
        optional: budget.meters.some(({ unit }) => !unit),
        options: budget.meters.filter(({ unit }) => unit).map(meters.meterOption),
        free,
      }
    : { when: true, optional: true, prompt: 'What does the budget count? For example runs or hours' };

/** A total is only as exact as its least exact part. Undefined keeps the source that the record names. */
function sourceAfter(goal: Goal, meter: Meter, source: string): string | undefined {
  if (!consumedOf(meter)) return source;
  return source === 'estimated' && !/estimat/i.test(goal.budget.text) ? 'partly estimated' : undefined;
}

export const spend = defineAction({
  title: 'Record Spending',
  label: 'Record spending',
  description: 'Add to what the goal has consumed. Reaching a limit pauses an active goal.',
  icon: 'flame',
  from: openStates,
  commutes: true,
  input: () => ({
    amount: quantity('Amount', 'How much more was consumed.', aboveZero()),
    unit: text('Unit', 'What the amount counts. Needed when the budget has several.', oneLine()).optional(),
    source: choice('Source', 'Whether the amount was measured. Defaults to estimated.', [
      'measured',
      'estimated',
    ]).optional(),
    reason: text('Reason', 'What it was spent on.').optional(),
  }),
  guard: (goal, { unit }) => [...meters.unclearUnit(unit, goal.budget.meters), ...meters.unknownUnit(goal, unit)],
  change(goal, { amount, unit, source = 'estimated', reason }) {
    const before = meters.meterFor(goal, unit);
    const after = withSpending(before, amount);
    return setMeter(goal, before, after, {
      entry: {
        reason: reason ?? `${describeMeter(after)}.`,
        details: {
          changes: `spent ${amount} (${source}), in all ${amountOf(after.consumed ?? amount, after.unit)}`,
          amount,
          total: after.consumed,
          unit: after.unit,
        },
      },
      snapshot: { budgetSource: sourceAfter(goal, before, source) },
    });
  },
  questions: (goal, { unit }) => ({
    unit: askUnit(goal, false),
    amount: { prompt: `How much more was consumed?${meters.figuresOf(meters.meterFor(goal, unit))}` },
    source: { when: true, prompt: 'Was that measured or estimated?' },
  }),
});

/** A first limit counts as raising, because it may replace one that was written in words. */
function raisesLimit(meter: Meter, limit: number): boolean {
  const { remaining = 0 } = withLimit(meter, limit);
  return meter.remaining === undefined || remaining > meter.remaining || limit > (meter.limit ?? Infinity);
}

const staysPaused = 'The goal stays paused until the user resumes it.';

/** A pause must not go on saying that the budget is used up. One with another reason keeps it. */
function reasonAfterRaising(goal: Goal, before: Meter, after: Meter): string | undefined {
  const wasForBudget = goal.state === 'paused' && isUsedUp(before) && /budget|limit/i.test(goal.stateReason);
  if (!wasForBudget) return undefined;
  const usedUp = meters.replaceMeter(goal, before, after).find(isUsedUp);
  return usedUp ? usedUpReason(usedUp) : `The limit was raised: ${describeMeter(after)}. ${staysPaused}`;
}

export const budget = defineAction({
  title: 'Set Budget Limit',
  label: 'Set limit',
  description: 'Set, raise or lower a limit. Only the user sets or raises one, and what was consumed stays.',
  icon: 'dashboard',
  // A closed goal with several limits used up could otherwise never be taken up again.
  from: goalStates,
  offered: (goal) => isOpen(goal.state),
  user: (goal, { limit, unit }) => raisesLimit(meters.meterFor(goal, unit), limit),
  input: () => ({
    limit: quantity('Limit', 'The most that the goal may consume in total.'),
    unit: text('Unit', 'What the limit counts. Needed when the budget has several.', oneLine()).optional(),
    consumed: quantity('Consumed so far', 'For a budget that has no such number yet. Never lowers one.').optional(),
    reason: text('Reason', 'Why the limit changes.').optional(),
  }),
  guard(goal, { unit, consumed = Infinity }) {
    const meter = meters.meterFor(goal, unit);
    return [
      ...meters.unclearUnit(unit, goal.budget.meters),
      ...when(
        consumed < (consumedOf(meter) ?? 0),
        unmet(
          'consumption-falls',
          `consumed: the record has ${describeMeter(meter)}, and nothing lowers that.`,
          'Leave consumed out, and have the user raise the limit.',
        ),
      ),
    ];
  },
  change(goal, { limit, unit, consumed, reason }) {
    const before = meters.meterFor(goal, unit);
    const after = withLimit(before, limit, consumed);
    return setMeter(goal, before, after, {
      entry: {
        reason: reason ?? `${describeMeter(after)}.`,
        details: { changes: meters.describeLimit(before, limit), limit, unit: after.unit },
      },
      snapshot: { stateReason: reasonAfterRaising(goal, before, after) },
      notices: when(goal.state === 'paused', staysPaused),
    });
  },
  questions(goal, { unit }) {
    const meter = meters.meterFor(goal, unit);
    return {
      unit: askUnit(goal, true),
      limit: meters.askLimit(meter),
      consumed: { when: consumedOf(meter) === undefined, prompt: 'How much is consumed so far?', value: '0' },
    };
  },
});
