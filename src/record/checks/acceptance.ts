import type { Unmet } from '../model/change';
import type { Approval, Criterion, Goal } from '../model/goal';
import type { Location } from '../model/location';
import type { Item } from '../model/snapshot';
import { approversOf } from './approvals';
import { needsDirectSignOff } from './approvers';
import { unmetForCopies } from './copies';
import { syntaxError } from './damage';
import { describeChanges, describeOutdated, isOutdated } from './evidence';
import { baseName, excerpt, listed, sentence, titled } from './phrases';
import { approveStep, proofStep, restoreStep, resultStep } from './steps';

/** An unmet condition with the place in the record that shows it. */
interface Gap extends Unmet {
  location?: Location;
}

const unverifiedWords = { pending: 'is not verified', failed: 'has failed', unknown: 'has no readable status' };

const uncheckedGap = (what: string, location?: Location): Gap => ({
  code: 'evidence-unchecked',
  message: `Without git, nothing shows that ${what} still holds.`,
  remedy: 'Open the goal in its repository, where git can run and the folder is trusted.',
  location,
});

function criterionGap(goal: Goal, criterion: Criterion): Gap[] {
  const { id, check, command, status, freshness, location } = criterion;
  const approvers = approversOf(goal, criterion);
  const approver = approvers[0]?.owner;
  const gap = (code: string, message: string, remedy: string): Gap[] => [
    approver === undefined
      ? {
          code,
          message,
          remedy: command ? 'Make its command pass, then run it with recheck.' : remedy,
          step: proofStep(criterion),
          location,
        }
      : {
          code,
          message,
          remedy: `Record the approval of ${excerpt(approver)}.`,
          step: approveStep(approver),
          location,
        },
  ];
  if (status !== 'verified') {
    // The approval that is still to come names this criterion, and is the only way to verify it.
    if (approvers.some((approval) => approval.status !== 'approved')) return [];
    const message = sentence(`${id} ${unverifiedWords[status]}${check && `: ${check}`}`, 160);
    return gap('criterion-unverified', message, `Check it, then verify ${id} with the evidence.`);
  }
  if (isOutdated(criterion)) {
    return gap(`evidence-${freshness}`, describeOutdated(criterion), `Check it again, then verify ${id} anew.`);
  }
  if (freshness === 'unchecked') return [uncheckedGap(`the evidence of ${id}`, location)];
  if (freshness !== 'absent') return [];
  return gap('evidence-absent', `${id} is marked verified and names no evidence.`, `Verify ${id} with its evidence.`);
}

export function describeApproval({
  owner,
  status,
  criteria,
  doubted = [],
  objection = '',
  relayedBy,
}: Approval): string {
  const changes = describeChanges(doubted);
  const whose = `${excerpt(owner, 60)}${criteria.length > 0 ? ` (${listed(criteria)})` : ''}`;
  return {
    approved: `Approved by ${whose}${relayedBy ? `, as relayed by ${excerpt(relayedBy, 40)}` : ''}.`,
    absent: `The approval of ${whose} is still needed.`,
    rejected: sentence(`The work was rejected by ${whose}${objection && `: ${objection}`}`, 400),
    stale: `The verdict of ${whose} is stale: ${changes ? `since then, ${changes}` : 'the criteria or their evidence changed afterwards'}.`,
  }[status];
}

/** Approved on somebody's word, where the goal asks for the person's own. */
export const lacksDirectWord = (goal: Goal, { status, authority }: Approval): boolean =>
  status === 'approved' && authority !== 'direct' && needsDirectSignOff(goal);

export const describeIndirect = (approval: Approval): string =>
  `${describeApproval(approval)} This goal requires direct sign-off, so that does not count until it is confirmed.`;

function approvalGap(goal: Goal, approval: Approval): Gap[] {
  const { owner, status, location } = approval;
  if (lacksDirectWord(goal, approval)) {
    const remedy = 'The user can confirm it in the editor, or in a terminal of their own.';
    const step = { ...approveStep(owner), label: 'Confirm approval' };
    return [{ code: 'approval-relayed', message: describeIndirect(approval), remedy, step, location }];
  }
  if (status === 'approved')
    return approval.doubted ? [uncheckedGap(`the approval of ${excerpt(owner, 60)}`, location)] : [];
  const remedy = {
    absent: 'Ask for it, then record the verdict.',
    rejected: 'Deal with the objection, ask again and record the new verdict.',
    stale: 'Ask again, then record the new verdict.',
  }[status];
  return [
    { code: `approval-${status}`, message: describeApproval(approval), remedy, step: approveStep(owner), location },
  ];
}

export const describeUnknownOutcome = ({ id, text }: Item): string =>
  sentence(`No outcome is recorded for ${titled(id, text)}`, 200);

const outcomeGap = (item: Item): Gap => ({
  code: 'outcome-unknown',
  message: describeUnknownOutcome(item),
  remedy: 'Find out from the live system what happened, then record the result.',
  step: resultStep(item.id),
  location: item.location,
});

const noCriteria: Gap = {
  code: 'no-criteria',
  message: 'The goal has no acceptance criteria.',
  remedy: 'Amend the goal to add one, then verify it.',
  step: { label: 'Add a criterion', action: 'amend', ask: ['add'] },
};

export const acceptanceGaps = (goal: Goal): Gap[] => [
  ...(goal.criteria.length === 0 ? [noCriteria] : []),
  ...goal.criteria.flatMap((criterion) => criterionGap(goal, criterion)),
  ...goal.approvals.flatMap((approval) => approvalGap(goal, approval)),
  ...goal.uncertainActions.map(outcomeGap),
];

/** All that stands between a goal and `satisfied`, apart from its state and who is asking. */
export function unmetForSatisfy(goal: Goal): Unmet[] {
  const unmet: Unmet[] = acceptanceGaps(goal).map(({ location, ...condition }) => condition);
  for (const { code, message } of goal.problems)
    if (code === 'amendment-lost') unmet.push({ code, message, remedy: 'Restore it first.', step: restoreStep });
  unmet.push(...unmetForCopies(goal));
  const syntax = syntaxError(goal);
  if (!syntax) return unmet;
  const message = `${baseName(syntax.file)} has a YAML error on line ${syntax.line}, so part of it may be misread.`;
  return [{ code: 'yaml-syntax', message, remedy: 'Correct that line.' }, ...unmet];
}

/** Verified, by evidence and approvals that still hold. This is what "2 of 3 verified" counts. */
export const isProven = (goal: Pick<Goal, 'approvals'>, criterion: Criterion): boolean =>
  criterion.status === 'verified' &&
  !isOutdated(criterion) &&
  approversOf(goal, criterion).every(({ status }) => status !== 'stale' && status !== 'rejected');
