import type { Goal } from '../model/goal';
import { sameName, uniqueNames } from '../model/ids';
import type { CriterionValues } from '../model/snapshot';
import { replay } from './replay';

/** What approvals depend on. An action may pass criteria that it is about to write. */
export interface Terms<C = CriterionValues> extends Pick<
  Goal,
  'completionOwners' | 'ownersReadable' | 'writer' | 'history'
> {
  criteria: readonly C[];
}

export function requiredApprovers(goal: Terms): string[] {
  const { firstHandoff, recorded } = replay(goal.history).verdicts;
  // The first writer is the one who needs no approval of their own, so that a handoff removes no approver.
  const writer = firstHandoff ? (firstHandoff.own?.details.earlierWriter ?? '') : goal.writer;
  const owners = [
    ...goal.completionOwners,
    // Where the record's owners cannot be read, whoever has given a verdict counts as one.
    ...(goal.ownersReadable ? [] : recorded.values()),
    ...goal.criteria.flatMap((criterion) => criterion.owners),
  ];
  return uniqueNames(owners).filter((owner) => owner !== '' && !sameName(owner, writer));
}

/** The history's word comes first, so that an edit of GOAL.md cannot drop the rule. */
export const needsDirectSignOff = ({ history, signOff = '' }: Pick<Goal, 'history' | 'signOff'>): boolean =>
  replay(history).signOff === 'direct' || /^direct\b/i.test(signOff);
