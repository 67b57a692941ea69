import type { Goal } from '../model/goal';
import { consumedOf } from '../model/meter';
import type { Meter } from '../model/snapshot';

/** Where a record's figures contradict each other, the stricter reading counts. */
export const isUsedUp = ({ limit, consumed, remaining }: Meter): boolean =>
  remaining !== undefined && (remaining <= 0 || (limit !== undefined && consumed !== undefined && consumed >= limit));

export const isBudgetUsedUp = (goal: Pick<Goal, 'budget'>): boolean => goal.budget.meters.some(isUsedUp);

/** "5 of 40 tool calls used, 35 left", with whichever figures are known. */
export function describeMeter({ unit, limit, consumed, remaining }: Meter): string {
  const amount = (value: number): string => `${value} ${unit}`.trim();
  if (consumed === undefined) {
    if (remaining !== undefined)
      return `${limit === undefined ? amount(remaining) : `${remaining} of ${amount(limit)}`} left`;
    return limit === undefined ? unit : `limit ${amount(limit)}`;
  }
  const used = `${limit === undefined ? amount(consumed) : `${consumed} of ${amount(limit)}`} used`;
  return remaining !== undefined && remaining > 0 ? `${used}, ${remaining} left` : used;
}

export const describeUsedUp = (goal: Pick<Goal, 'budget'>): string =>
  `The budget is used up: ${goal.budget.meters.filter(isUsedUp).map(describeMeter).join('; ')}.`;

/** "5/40 runs", for a column: of the meters that show any spending, the one that is used up, or else the first. */
export function describeSpending(meters: readonly Meter[]): string {
  const known = meters.filter((meter) => consumedOf(meter) !== undefined);
  const meter = known.find(isUsedUp) ?? known[0];
  return meter ? `${consumedOf(meter)}${meter.limit === undefined ? '' : `/${meter.limit}`} ${meter.unit}`.trim() : '';
}
