import { approvalBasis, approversOf } from '../checks/approvals';
import { isOutdated } from '../checks/evidence';
import { listed } from '../checks/phrases';
import type { Change } from '../model/change';
import type { Criterion, Goal } from '../model/goal';
import { findById } from '../model/ids';
import { lazy } from '../model/lazy';
import type { CriterionValues } from '../model/snapshot';
import { openStates } from '../model/states';
import { defineAction, unmet, when } from './action';
import { oneLine, positional, text, toggle } from './inputs';
import { criterionOption, existing, notFound } from './items';

export const criterionValues = ({
  id,
  check,
  status,
  owners,
  evidence,
  pins,
  notes,
  command,
}: CriterionValues): CriterionValues => ({
  id,
  check,
  status,
  owners,
  evidence,
  pins: pins.map(({ path, sha256 }) => ({ path, sha256 })),
  notes,
  ...(command !== undefined && { command }),
});

export const newCriterion = (id: string, check: string): CriterionValues => ({
  id,
  check,
  status: 'pending',
  owners: [],
  evidence: '',
  pins: [],
  notes: '',
});

export const criteriaWith = (goal: Goal, changed: Criterion, values: Partial<CriterionValues>): CriterionValues[] =>
  goal.criteria.map((criterion) => criterionValues(criterion === changed ? { ...criterion, ...values } : criterion));

/**
 * Writes the criteria and names the approvals that this outdates: those whose basis changes, and those of
 * `withdrawn`. An approval that only a verified criterion stands for has no recorded basis to give it away.
 */
export function changeCriteria(goal: Goal, criteria: CriterionValues[], withdrawn: string[], change: Change): Change {
  const stale = goal.approvals
    .filter(({ status }) => status === 'approved')
    .map(({ owner }) => owner)
    .filter(
      (owner) =>
        withdrawn.includes(owner) || approvalBasis(goal, owner) !== approvalBasis({ ...goal, criteria }, owner),
    );
  return {
    ...change,
    entry: { ...change.entry, details: { ...change.entry.details, staleApprovals: stale.join(', ') } },
    snapshot: { ...change.snapshot, criteria },
    notices: [...(change.notices ?? []), ...when(stale.length, `The approval of ${listed(stale)} is now stale.`)],
  };
}

/** Whose approval rests on a criterion: an approver's own rests on that one, and all rest on the work. */
export function relyingOn(goal: Goal, criterion: Criterion): string[] {
  const approvers = approversOf(goal, criterion);
  return (approvers.length ? approvers : goal.approvals).map(({ owner }) => owner);
}

export const isOpenToVerify = (criterion: Criterion): boolean =>
  criterion.status !== 'verified' || isOutdated(criterion) || criterion.freshness === 'absent';

export const verifiable = (goal: Goal): Criterion[] =>
  goal.criteria.filter((criterion) => approversOf(goal, criterion).length === 0);

export const criterionId = lazy(() => positional(text('Criterion', 'The id of the criterion.', oneLine())));

export const unverify = defineAction({
  title: 'Unverify Criterion',
  label: 'Unverify',
  description: 'Take back the verification of a criterion, or record that its check failed.',
  icon: 'discard',
  destructive: true,
  from: openStates,
  offered: (goal) => goal.criteria.some(({ status }) => status !== 'pending'),
  input: () => ({
    criterion: criterionId(),
    reason: text('Reason', 'Why it no longer counts.').optional(),
    failed: toggle('Failed', 'Mark it failed instead of pending.'),
  }),
  guard(goal, { criterion: id, failed }) {
    const status = failed ? 'failed' : 'pending';
    return [
      ...notFound('criterion', 'criterion', goal.criteria, [id]),
      ...when(
        findById(goal.criteria, id)?.status === status,
        unmet('nothing-to-do', `${id} is ${status} already.`, 'Name a criterion that is verified.'),
      ),
    ];
  },
  change(goal, { criterion: id, reason, failed }) {
    const criterion = existing(goal.criteria, id);
    const status = failed ? 'failed' : 'pending';
    const criteria = criteriaWith(goal, criterion, { status, evidence: '', pins: [] });
    return changeCriteria(goal, criteria, relyingOn(goal, criterion), {
      entry: {
        subject: criterion.id,
        reason: reason ?? `${criterion.id} is ${status}.`,
        evidence: criterion.evidence,
        details: { changes: `status ${status} (was ${criterion.status})`, status },
      },
    });
  },
  questions: (goal) => ({
    criterion: {
      prompt: 'Which criterion?',
      options: goal.criteria.filter(({ status }) => status !== 'pending').map(criterionOption),
    },
    reason: { when: true, optional: true, prompt: 'Why does it no longer count?' },
  }),
});
