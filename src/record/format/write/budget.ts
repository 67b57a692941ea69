import type { Meter } from '../../model/snapshot';
import { isNothing } from '../../model/vocabulary';
import { propsOf } from '../layouts/props';
import { amountNames } from '../read/budget';
import type { BoundSnapshot } from '../read/snapshot';
import { budgetLabels } from '../syntax/labels';
import { type Node, textOf } from '../syntax/nodes';
import type { Draft, EditStep } from './draft';
import { addProp, setField, setProp, setValue, splice } from './edits';
import { budgetValue, filled, hasMeters, meterValue } from './values';

/** Changes the numbers of a meter where they stand, or adds the meter beside the others. */
function meterSteps(meter: Meter, index: number, isNew: boolean): EditStep<BoundSnapshot>[] {
  const amounts = filled({ ...meterValue(meter), ...(!meter.unit.includes(' ') && { unit: '' }) });
  if (isNew)
    return [
      ({ found }, source) =>
        found.budget && meter.unit && index > 0 ? addProp(source, found.budget, meter.unit, amounts) : [],
    ];
  return amountNames.map((name) => ({ meters }, source) => {
    const [bound, number] = [meters[index], meter[name]];
    const amount = bound?.amounts[name];
    if (!bound || number === undefined || number === (amount ? amount.number : bound.value[name])) return [];
    if (!amount) return addProp(source, bound.record, `${name} ${bound.suffix}`.trim(), number);
    return amount.digits ? splice(source, amount.digits, String(number)) : setValue(source, amount.node, number);
  });
}

export function writeBudget(draft: Draft<BoundSnapshot>, meters: Meter[], measuredBy: string | undefined): void {
  const { budget } = draft.bound.value;
  const readsBack = ({ value }: BoundSnapshot): boolean => hasMeters(value.budget.meters, meters);
  const anew = budgetValue(meters, { notes: isNothing(budget.text) ? undefined : `Earlier: ${budget.text}` });
  const inPlace = meters.flatMap((meter, index) => meterSteps(meter, index, index >= budget.meters.length));
  draft.settle({ what: 'The budget', readsBack, ways: [inPlace, (bound) => setField(bound, 'budget', anew)] });
  if (!measuredBy) return;
  const sourceOf = ({ found }: BoundSnapshot): Node | undefined =>
    found.budget && propsOf(found.budget, budgetLabels).found.source;
  const write: EditStep<BoundSnapshot> = (bound, source) =>
    bound.found.budget ? setProp(source, bound.found.budget, sourceOf(bound), 'source', measuredBy) : [];
  // The history entry says how it was measured too, so a budget on one line may go without.
  if (write(draft.bound, draft.parsed.source).length === 0) return;
  draft.settle({
    what: 'How the budget is measured',
    readsBack: (bound) => readsBack(bound) && textOf(sourceOf(bound)) === measuredBy,
    ways: [write],
  });
}
