import { type Goal, locationOf } from '../../model/goal';
import { amountOf, consumedOf, meterNamed } from '../../model/meter';
import { type Problem, problem } from '../../model/problem';
import type { Meter } from '../../model/snapshot';
import { fieldOf, lossesOf } from '../losses';
import { replay } from '../replay';
import { restoreStep } from '../steps';
import { asFix, relate } from './related';

export function lostAmendments(goal: Goal): Problem[] {
  if (goal.disagreement || goal.state === 'canceled') return [];
  return lossesOf(goal).map(({ term, entry, what, criterion }) =>
    problem(
      'amendment-lost',
      criterion?.location ?? locationOf(goal, fieldOf(term)),
      `GOAL.md has lost ${what}, which revision ${entry.revision} recorded. An older copy may have been saved over it. Restore it.`,
      { related: relate([entry]), fixes: [asFix(restoreStep)] },
    ),
  );
}

/** `recorded` is what GOAL.md says. The goal itself already counts the larger figure. */
export function uncountedSpending(goal: Goal, recorded: readonly Meter[]): Problem[] {
  if (goal.budget.meters === recorded) return [];
  return [...replay(goal.history).spending.values()].flatMap(({ unit, total, entry }) => {
    const meter = meterNamed(recorded, unit);
    if (!meter || goal.budget.meters.includes(meter)) return [];
    const message = `The history has ${amountOf(total, meter.unit)} spent and GOAL.md ${consumedOf(meter) ?? 0}, as after a merge or an older copy. The ${total} count. Restore the figure.`;
    return problem('spending-uncounted', locationOf(goal, 'budget'), message, {
      related: relate([entry]),
      fixes: [asFix(restoreStep)],
    });
  });
}
