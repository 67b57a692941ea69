import { approvalBasis, approversOf } from '../checks/approvals';
import { isOutdated } from '../checks/evidence';
import { excerpt, listed } from '../checks/phrases';
import { approveStep } from '../checks/steps';
import type { Change } from '../model/change';
import type { Criterion, Goal } from '../model/goal';
import { findById } from '../model/ids';
import { lazy } from '../model/lazy';
import type { CriterionValues, Pin } from '../model/snapshot';
import { openStates } from '../model/states';
import { meansNothing } from '../model/vocabulary';
import { defineAction, invalid, type Pinned, unmet, when } from './action';
import { evidenceTargets, pinOf, readEvidence, unmetForFile } from './evidence';
import { list, oneLine, positional, text, toggle } from './inputs';
import { criterionOption, existing, notFound } from './items';

export const criterionValues = ({
  id,
  check,
  status,
  owners,
  evidence,
  pins,
  notes,
}: CriterionValues): CriterionValues => ({
  id,
  check,
  status,
  owners,
  evidence,
  pins: pins.map(({ path, sha256 }) => ({ path, sha256 })),
  notes,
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

interface Verification {
  criterion?: string;
  covers?: string[];
}

/** Verifying again keeps watch on the delivered files, unless others are named. */
function coveredBefore(goal: Goal, { criterion = '', covers }: Verification): string[] {
  const { pins = [], evidence = '' } = findById(goal.criteria, criterion) ?? {};
  const cited = evidenceTargets(evidence).map((target) => target.replace(/^(?:\.{1,2}\/)+|#.*/g, ''));
  const isCited = (path: string): boolean => cited.some((target) => `/${path}`.endsWith(`/${target}`));
  return covers ? [] : pins.map(({ path }) => path).filter((path) => !isCited(path));
}

function pinsFor(targets: string[], pinned: Pinned, evidence: Pin[]): Pin[] {
  const pins = [...evidence, ...targets.flatMap((target) => pinOf(pinned, target) ?? [])];
  return [...new Map(pins.map((pin) => [pin.path, pin])).values()];
}

export const isOpenToVerify = (criterion: Criterion): boolean =>
  criterion.status !== 'verified' || isOutdated(criterion) || criterion.freshness === 'absent';

export const verifiable = (goal: Goal): Criterion[] =>
  goal.criteria.filter((criterion) => approversOf(goal, criterion).length === 0);

const criterionId = lazy(() => positional(text('Criterion', 'The id of the criterion.', oneLine())));

export const verify = defineAction({
  title: 'Verify Criterion',
  label: 'Verify',
  description: 'Mark a criterion verified, with its evidence. Files are pinned by hash, so a later change shows.',
  icon: 'check',
  from: openStates,
  offered: (goal) => verifiable(goal).length > 0,
  input: () => ({
    criterion: criterionId(),
    evidence: text('Evidence', 'A file, URL, commit or note that shows the check passing.'),
    covers: list(
      'Covered file',
      'A delivered file that the evidence is about. Defaults to those pinned before.',
    ).optional(),
  }),
  filesToPin: (goal, input) => [
    ...evidenceTargets(input.evidence),
    ...(input.covers ?? []),
    ...coveredBefore(goal, input),
  ],
  guard(goal, { criterion: id, evidence, covers = [] }, { pinned }) {
    const criterion = findById(goal.criteria, id);
    return [
      ...when(meansNothing(evidence), invalid('evidence', 'must name some evidence, and reads as "none"')),
      ...notFound('criterion', 'criterion', goal.criteria, [id]),
      ...(criterion ? approversOf(goal, criterion) : []).map(({ owner }) =>
        unmet(
          'needs-approval',
          `${criterion?.id} belongs to ${excerpt(owner)}, and only their approval verifies it.`,
          'Ask for it, then record the verdict with approve.',
          approveStep(owner),
        ),
      ),
      ...readEvidence(goal, evidence, pinned).unmet,
      ...covers.flatMap((file) => unmetForFile('covers', file, pinned, 'Name a delivered file in the workspace.')),
    ];
  },
  change(goal, input, { pinned }) {
    const criterion = existing(goal.criteria, input.criterion);
    const evidence = readEvidence(goal, input.evidence, pinned);
    const earlier = coveredBefore(goal, input);
    const gone = earlier.filter((path) => !pinOf(pinned, path));
    const pins = pinsFor([...(input.covers ?? []), ...earlier], pinned, evidence.pins);
    const criteria = criteriaWith(goal, criterion, { status: 'verified', evidence: evidence.text, pins });
    return changeCriteria(goal, criteria, [], {
      entry: { subject: criterion.id, reason: `${criterion.id} is verified.`, evidence: evidence.text },
      notices: [
        ...when(
          evidence.notFiles.length,
          `Not pinned, as the workspace has no such file: ${listed(evidence.notFiles)}.`,
        ),
        ...when(gone.length, `No longer covered, as it has gone: ${listed(gone)}.`),
      ],
    });
  },
  questions(goal, { criterion: id = '' }) {
    const criterion = findById(goal.criteria, id);
    const earlier = coveredBefore(goal, { criterion: id });
    const choices = verifiable(goal).toSorted((a, b) => Number(isOpenToVerify(b)) - Number(isOpenToVerify(a)));
    return {
      criterion: { prompt: 'Which criterion?', options: choices.map(criterionOption) },
      evidence: {
        prompt: `Evidence for ${id}: a file, URL, commit or note`,
        value: criterion?.pins.length ? criterion.evidence : undefined,
        files: true,
      },
      covers: {
        when: earlier.length === 0,
        optional: true,
        prompt: 'Which delivered files does it cover? A change to one makes the evidence stale.',
        files: true,
      },
    };
  },
});

export const unverify = defineAction({
  title: 'Unverify Criterion',
  label: 'Unverify',
  description: 'Take back the verification of a criterion, or record that its check failed.',
  icon: 'discard',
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
