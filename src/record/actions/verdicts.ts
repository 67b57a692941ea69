import { approvalBasis, approversOf } from '../checks/approvals';
import { excerpt, listed } from '../checks/phrases';
import type { Change, Unmet } from '../model/change';
import type { Approval, Goal } from '../model/goal';
import { sameName } from '../model/ids';
import { lazy } from '../model/lazy';
import type { Reviewed } from '../model/observations';
import type { CriterionValues } from '../model/snapshot';
import { openStates } from '../model/states';
import { formatInstant } from '../model/time';
import { type Asking, defineAction, unmet, when } from './action';
import { criterionValues, isOpenToVerify, verifiable } from './criteria';
import { oneLine, text } from './inputs';
import { idsOf } from './items';
import { reviewedFields, reviewId, unmetForReview } from './reviewing';

const owner = lazy(() => text('Owner', 'The approver whose verdict this is.', oneLine()));

const approvalOf = (goal: Goal, name: string): Approval | undefined =>
  goal.approvals.find((approval) => sameName(approval.owner, name));

/** Where the owners cannot be read, the user knows better than the record who they are. */
function unmetForOwner(goal: Goal, name: string): Unmet[] {
  const owners = goal.approvals.map((approval) => approval.owner);
  return when(
    goal.ownersReadable && !approvalOf(goal, name),
    unmet(
      'not-an-approver',
      `owner: "${excerpt(name)}" is not a required approver.`,
      owners.length ? `Name one of them: ${listed(owners, 20)}.` : 'This goal needs no approval. Verify its criteria.',
    ),
  );
}

const askOwner = (goal: Goal, prompt: string): Asking => ({
  prompt,
  free: !goal.ownersReadable,
  options: goal.approvals
    .toSorted((a, b) => Number(a.status === 'approved') - Number(b.status === 'approved'))
    .map(({ owner, status }) => ({
      value: owner,
      label: owner,
      detail: status === 'absent' ? 'no verdict yet' : status,
    })),
});

/** Records a verdict, and applies `values` to those of the owner's criteria that it settles. */
function verdict(
  goal: Goal,
  name: string,
  entry: Change['entry'],
  values: Pick<CriterionValues, 'status' | 'evidence'>,
  reviewed: Reviewed | undefined,
): Change {
  const approval = approvalOf(goal, name);
  const owner = approval?.owner ?? name;
  // A criterion with several owners takes every approval to verify, and one rejection to fail.
  const settled = goal.criteria.filter((criterion) => {
    const approvers = approversOf(goal, criterion);
    const others = approvers.filter((each) => each !== approval);
    return (
      others.length < approvers.length &&
      (values.status === 'failed' || others.every((each) => each.status === 'approved'))
    );
  });
  const criteria = goal.criteria.map((each) =>
    criterionValues(settled.includes(each) ? { ...each, ...values, pins: [] } : each),
  );
  return {
    entry: {
      ...entry,
      subject: idsOf(settled).join(', '),
      details: {
        owner,
        basis: approvalBasis({ ...goal, criteria }, owner),
        ...reviewedFields(reviewed, values.status === 'verified'),
      },
    },
    snapshot: settled.length ? { criteria } : undefined,
  };
}

export const approve = defineAction({
  title: 'Record Approval',
  label: 'Approve',
  description: "Record a required owner's approval of the work as it is now. This verifies that owner's criteria.",
  icon: 'verified',
  from: openStates,
  offered: (goal) => !goal.ownersReadable || goal.approvals.length > 0,
  user: true,
  input: () => ({
    owner: owner(),
    evidence: text('Evidence', 'Where the approval can be seen.').optional(),
    reviewed: reviewId(),
  }),
  wants: () => ({ review: true }),
  guard: (goal, input, context) => [...unmetForOwner(goal, input.owner), ...unmetForReview(input.reviewed, context)],
  change(goal, { owner, evidence }, { now, reviewed }) {
    const approved = `Approved by ${approvalOf(goal, owner)?.owner ?? owner}`;
    const cited = `${approved} on ${formatInstant(now).slice(0, 10)}${evidence ? `: ${evidence}` : ''}`;
    const open = idsOf(verifiable(goal).filter(isOpenToVerify));
    return {
      ...verdict(goal, owner, { reason: `${approved}.`, evidence }, { status: 'verified', evidence: cited }, reviewed),
      notices: when(open.length, `Still to verify: ${listed(open)}. Pinning new evidence makes this approval stale.`),
    };
  },
  questions: (goal) => ({ owner: askOwner(goal, 'Whose approval is this?') }),
});

export const reject = defineAction({
  title: 'Record Rejection',
  label: 'Reject',
  description: "Record that a required owner does not accept the work. This fails that owner's criteria.",
  icon: 'thumbsdown',
  destructive: true,
  from: openStates,
  offered: (goal) => !goal.ownersReadable || goal.approvals.length > 0,
  user: true,
  input: () => ({ owner: owner(), reason: text('Reason', 'What the owner objects to.') }),
  guard: (goal, input) => unmetForOwner(goal, input.owner),
  wants: () => ({ review: true }),
  change: (goal, { owner, reason }, { reviewed }) =>
    verdict(goal, owner, { reason }, { status: 'failed', evidence: '' }, reviewed),
  questions: (goal) => ({ owner: askOwner(goal, 'Who rejects the work?'), reason: { prompt: 'What has to change?' } }),
});
