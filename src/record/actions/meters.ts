import { describeMeter } from '../checks/budget';
import { listed } from '../checks/phrases';
import type { Unmet } from '../model/change';
import type { Goal } from '../model/goal';
import { amountOf, meterNamed } from '../model/meter';
import type { Meter } from '../model/snapshot';
import { type Asking, invalid, type Option, unmet } from './action';

/**
 * The meter that a unit names, or a new one.
 * Without a unit: the one of `candidates` that has none, or else the first.
 */
export function meterFor(goal: Goal, unit: string | undefined, candidates = goal.budget.meters): Meter {
  const { meters } = goal.budget;
  if (unit === undefined) return candidates.find((meter) => !meter.unit) ?? candidates[0] ?? { unit: '' };
  return meterNamed(meters, unit) ?? { unit: unit.trim() };
}

export function unclearUnit(unit: string | undefined, candidates: Meter[]): Unmet[] {
  if (unit !== undefined || candidates.length < 2 || candidates.some((meter) => !meter.unit)) return [];
  const units = candidates.map((meter) => meter.unit);
  return [invalid('unit', `is required, because the budget counts ${listed(units)}`)];
}

/** A misspelled unit must not start a second meter and slip past the limit of the first. */
export function unknownUnit(goal: Goal, unit: string | undefined): Unmet[] {
  const { meters } = goal.budget;
  if (!meters.length || meters.includes(meterFor(goal, unit))) return [];
  const units = meters.map((meter) => meter.unit || 'an amount with no unit');
  return [
    unmet(
      'not-found',
      `unit: the budget counts ${listed(units)}, not "${unit}".`,
      'Name a unit that it counts or leave unit out. To count another, set a limit for it with budget first.',
    ),
  ];
}

export function replaceMeter(goal: Goal, before: Meter, after: Meter): Meter[] {
  const { meters } = goal.budget;
  return meters.includes(before) ? meters.map((meter) => (meter === before ? after : meter)) : [...meters, after];
}

export const describeLimit = (before: Meter, limit: number): string =>
  `limit ${amountOf(limit, before.unit)}${before.limit === undefined ? '' : ` (was ${before.limit})`}`;

export const meterOption = (meter: Meter): Option => ({
  value: meter.unit,
  label: meter.unit,
  detail: describeMeter(meter),
});

/** For the end of a prompt. */
export const figuresOf = (meter: Meter): string =>
  (meter.consumed ?? meter.remaining) === undefined ? '' : ` (${describeMeter(meter)})`;

export const askLimit = (meter: Meter): Asking => ({
  prompt: `The new limit in total${meter.unit && `, in ${meter.unit}`}${figuresOf(meter)}`,
});
