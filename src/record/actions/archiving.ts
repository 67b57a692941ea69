import type { Unmet } from '../model/change';
import type { Goal } from '../model/goal';
import { isClosed, isOpen } from '../model/states';
import { unmet, when } from './action';
import { unmetForOutcomes } from './effects';
import { describeItem } from './items';
import { unmetForAgreement, unmetForRecord } from './record-guards';

/** Nobody looks at an archived goal, so nothing in it may still need anyone. */
export function unmetForArchive(goal: Goal): Unmet[] {
  const damage = unmetForRecord(goal);
  if (damage.length > 0) return damage;
  return [
    ...when(
      isOpen(goal.state),
      unmet(
        'wrong-state',
        `The goal is ${goal.state}, and only a closed one is archived.`,
        'Satisfy or cancel it first.',
      ),
    ),
    ...unmetForAgreement(goal),
    ...goal.obligations.map((item) =>
      unmet('obligation-open', `A request is still open: ${describeItem(item)}`, 'Close it, saying how it ended.', {
        label: `Close ${item.id}`,
        action: 'obligation',
        input: { close: item.id },
      }),
    ),
    ...unmetForOutcomes(goal.uncertainActions),
  ];
}

export const unmetForArchived = ({ place }: Goal): Unmet[] =>
  when(place.archived, unmet('archived', 'The goal is archived.', 'Bring it back with unarchive first.'));

export const isArchivable = ({ place, state }: Goal): boolean => !place.archived && isClosed(state);
