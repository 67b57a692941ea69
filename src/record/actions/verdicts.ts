import { unmetForSatisfy } from '../checks/acceptance';
import { approvalBasis, approversOf } from '../checks/approvals';
import { needsDirectSignOff } from '../checks/approvers';
import { mayClose } from '../checks/holds';
import { excerpt, listed } from '../checks/phrases';
import { verdictRequests, waitsOn } from '../checks/requests';
import type { Change, Unmet } from '../model/change';
import type { Approval, Criterion, Goal } from '../model/goal';
import { sameName } from '../model/ids';
import { lazy } from '../model/lazy';
import type { Reviewed } from '../model/observations';
import type { CriterionValues } from '../model/snapshot';
import { openStates } from '../model/states';
import { formatInstant } from '../model/time';
import { type Asking, defineAction, unmet, when } from './action';
import { satisfaction } from './closing';
import { criterionValues, isOpenToVerify, verifiable } from './criteria';
import { handBack } from './hand-back';
import { oneLine, text, toggle } from './inputs';
import { describeItem, idsOf } from './items';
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
  const answered = verdictRequests(goal, owner);
  return {
    entry: {
      ...entry,
      subject: idsOf(settled).join(', '),
      details: {
        owner,
        basis: approvalBasis({ ...goal, criteria }, owner),
        changes: answered.map((item) => `closed ${describeItem(item)}`).join('; '),
        ...reviewedFields(reviewed, values.status === 'verified'),
      },
    },
    snapshot: {
      criteria: settled.length ? criteria : undefined,
      obligations: answered.length ? goal.obligations.filter((item) => !answered.includes(item)) : undefined,
    },
  };
}

/** The goal as it will be once this owner has approved. */
function approvedBy(goal: Goal, owner: string, direct: boolean): Goal {
  const given = { owner, criteria: [], ...approvalOf(goal, owner), relayedBy: undefined, doubted: undefined };
  const approval: Approval = { ...given, status: 'approved', authority: direct ? 'direct' : 'relayed' };
  const approvals = [...goal.approvals.filter((each) => !sameName(each.owner, owner)), approval];
  const isSettled = (criterion: Criterion): boolean => {
    const approvers = approversOf({ approvals }, criterion);
    return approvers.includes(approval) && approvers.every(({ status }) => status === 'approved');
  };
  const answered = verdictRequests(goal, owner);
  return {
    ...goal,
    approvals,
    criteria: goal.criteria.map((each) =>
      isSettled(each) ? { ...each, status: 'verified', pins: [], freshness: 'unpinned' } : each,
    ),
    obligations: goal.obligations.filter((item) => !answered.includes(item)),
  };
}

const unmetForClosing = (goal: Goal): Unmet[] => [
  ...when(!mayClose(goal), unmet('wrong-state', 'A blocked goal cannot be satisfied.', 'Approve it, then recover it.')),
  ...unmetForSatisfy(goal),
];

/** Whether the person's approval for this owner is all that the goal lacks, so that `satisfy` can go with it. */
export const closesOnApproval = (goal: Goal, owner: string): boolean =>
  unmetForClosing(approvedBy(goal, owner, true)).length === 0;

function withSatisfaction(approved: Goal, { entry, snapshot }: Change): Change {
  const closing = satisfaction(approved);
  return {
    entry: { ...entry, transition: closing.entry.transition, details: { ...entry.details, ...closing.entry.details } },
    snapshot: { ...snapshot, ...closing.snapshot },
    notices: closing.notices,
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
    satisfy: toggle('Satisfy', 'Mark the goal satisfied in the same step, if this approval is all that it lacks.'),
  }),
  wants: () => ({ review: true }),
  guard(goal, { owner, reviewed, satisfy }, context) {
    const faults = [...unmetForOwner(goal, owner), ...unmetForReview(reviewed, context)];
    return faults.length || !satisfy ? faults : unmetForClosing(approvedBy(goal, owner, context.actor.direct));
  },
  change(goal, { owner, evidence, satisfy }, { now, actor, reviewed }) {
    const approved = `Approved by ${approvalOf(goal, owner)?.owner ?? owner}`;
    const cited = `${approved} on ${formatInstant(now).slice(0, 10)}${evidence ? `: ${evidence}` : ''}`;
    const open = idsOf(verifiable(goal).filter(isOpenToVerify));
    const change = verdict(
      goal,
      owner,
      { reason: `${approved}.`, evidence },
      { status: 'verified', evidence: cited },
      reviewed,
    );
    const after = approvedBy(goal, owner, actor.direct);
    if (satisfy) return withSatisfaction(after, change);
    // Otherwise the goal would go on saying that it waits for this approval.
    const isLast = goal.state === 'waiting' && waitsOn(goal, owner) && unmetForClosing(after).length === 0;
    return {
      ...change,
      snapshot: { ...change.snapshot, ...(isLast && { stateReason: `${approved}, and not closed yet.` }) },
      notices: [
        ...when(open.length, `Still to verify: ${listed(open)}. Pinning new evidence makes this approval stale.`),
        ...when(!actor.direct && needsDirectSignOff(goal), 'This approval counts once the user has confirmed it.'),
      ],
    };
  },
  questions: (goal) => ({ owner: askOwner(goal, 'Whose approval is this?') }),
});

export const reject = defineAction({
  title: 'Record Rejection',
  label: 'Reject',
  description:
    'Record that a required owner does not accept the work. Their criteria fail, and the objection becomes a ready task.',
  icon: 'thumbsdown',
  destructive: true,
  from: openStates,
  offered: (goal) => !goal.ownersReadable || goal.approvals.length > 0,
  user: true,
  input: () => ({ owner: owner(), reason: text('Reason', 'What the owner objects to.') }),
  guard: (goal, input) => unmetForOwner(goal, input.owner),
  wants: () => ({ review: true }),
  change(goal, { owner, reason }, { reviewed }) {
    const approval = approvalOf(goal, owner);
    const change = verdict(goal, owner, { reason }, { status: 'failed', evidence: '' }, reviewed);
    return handBack(goal, approval?.owner ?? owner, approval?.criteria ?? [], change);
  },
  questions: (goal) => ({ owner: askOwner(goal, 'Who rejects the work?'), reason: { prompt: 'What has to change?' } }),
});
