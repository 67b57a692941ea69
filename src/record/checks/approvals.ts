import { relayingAgent } from '../model/entry';
import type { Approval, Goal } from '../model/goal';
import { nameKey, sameName, uniqueNames } from '../model/ids';
import type { Hashes } from '../model/observations';
import type { CriterionValues, RecordedCriterion } from '../model/snapshot';
import { approvalBasis } from './approval-basis';
import { requiredApprovers, type Terms } from './approvers';
import { replay } from './replay';
import type { Verdict } from './replay/verdicts';
import { doubtedPins, reviewedPins } from './reviewed';

export { approvalBasis };

/** The approvers whose verdict alone verifies a criterion. */
export const approversOf = (goal: Pick<Goal, 'approvals'>, { owners }: Pick<CriterionValues, 'owners'>): Approval[] =>
  goal.approvals.filter(({ owner }) => owners.some((name) => sameName(name, owner)));

/** A hand-written verdict that names nobody is the only approver's, unless we have recorded theirs. */
function lastVerdict({ history }: Terms, owner: string, isOnlyApprover: boolean): Verdict | undefined {
  const { given, recorded } = replay(history).verdicts;
  const named = given.get(nameKey(owner));
  const unnamed = isOnlyApprover && !recorded.has(nameKey(owner)) ? given.get('') : undefined;
  return unnamed && unnamed.moment.index > (named?.moment.index ?? -1) ? unnamed : named;
}

/** Stale approvals are listed with commas, so "Legal, EU" was read as two names. */
const isOutdatedAfter = ({ history }: Terms, owner: string, position: number): boolean =>
  owner.split(',').every((part) => (replay(history).verdicts.outdated.get(nameKey(part)) ?? -1) > position);

/** An objection stands through any rework, until the owner gives another verdict. */
function standingOf(goal: Terms, owner: string, given: Verdict, hashes: Hashes): Omit<Approval, 'owner' | 'criteria'> {
  const { verdicts, confirmed } = replay(goal.history);
  const { entry, index } = given.moment;
  const authority = confirmed.has(entry) ? 'direct' : (entry.own?.authority ?? 'relayed');
  const relayedBy = authority === 'relayed' && relayingAgent(entry);
  const source = { authority, ...(relayedBy && { relayedBy }), location: given.location };
  if (given.verdict === 'reject') return { status: 'rejected', objection: entry.reason || entry.summary, ...source };
  const changed = entry.own ? given.basis !== approvalBasis(goal, owner) : verdicts.lastWork > index;
  const doubted = doubtedPins(reviewedPins(entry), hashes);
  const isStale =
    changed || isOutdatedAfter(goal, owner, index) || doubted.some((pin) => pin.freshness !== 'unchecked');
  return { status: isStale ? 'stale' : 'approved', ...source, ...(doubted.length > 0 && { doubted }) };
}

export function approvalsOf(goal: Terms<RecordedCriterion>, hashes: Hashes = new Map()): Approval[] {
  const approvers = requiredApprovers(goal);
  const { recorded } = replay(goal.history).verdicts;
  const owned = new Map<string, RecordedCriterion[]>(approvers.map((owner) => [nameKey(owner), []]));
  for (const criterion of goal.criteria) {
    for (const name of uniqueNames(criterion.owners)) owned.get(nameKey(name))?.push(criterion);
  }
  // A shared criterion that one owner's recorded verdict verified says nothing of the other owners.
  const standsForVerdict = ({ status, owners }: RecordedCriterion): boolean =>
    status === 'verified' && !owners.some((name) => recorded.has(nameKey(name)));

  return approvers.map((owner): Approval => {
    const own = owned.get(nameKey(owner)) ?? [];
    const criteria = own.map(({ id }) => id);
    const location = own[0]?.location;
    const verdict = lastVerdict(goal, owner, approvers.length === 1);
    const tickedByHand = own.length > 0 && own.every(standsForVerdict);
    if (verdict && !tickedByHand) return { owner, ...standingOf(goal, owner, verdict, hashes), criteria };
    if (isOutdatedAfter(goal, owner, verdict?.moment.index ?? -1))
      return { owner, status: 'stale', authority: 'relayed', criteria, location };
    if (!tickedByHand) return { owner, status: 'absent', criteria, location };
    return { owner, status: 'approved', authority: 'relayed', criteria, location };
  });
}
