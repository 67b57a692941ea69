import { type Goal, isBudgetUsedUp, timeInStates } from '../../../record';
import type { MeterView, SpanView } from '../../../webview/protocol/view';

const mostSpans = 100;

/** In order of time; summed by state when there are too many to tell apart. */
export function spanViews(goal: Goal, now: Date): SpanView[] {
  const spans = timeInStates(goal, now)
    .map(({ state, from, to }) => ({ state, milliseconds: Date.parse(to) - Date.parse(from) }))
    .filter(({ milliseconds }) => milliseconds > 0);
  if (spans.length <= mostSpans) return spans;
  const totals = new Map<SpanView['state'], number>();
  for (const { state, milliseconds } of spans) totals.set(state, (totals.get(state) ?? 0) + milliseconds);
  return [...totals].map(([state, milliseconds]) => ({ state, milliseconds }));
}

/** The meters that are enforced. */
export const meterViews = ({ budget }: Goal): MeterView[] =>
  budget.meters.flatMap((meter) => {
    const { remaining } = meter;
    const usedUp = isBudgetUsedUp({ budget: { ...budget, meters: [meter] } });
    return remaining === undefined ? [] : [{ ...meter, remaining, usedUp }];
  });
