import { unmetForSatisfy } from '../checks/acceptance';
import { mayClose } from '../checks/holds';
import { listed } from '../checks/phrases';
import type { Change } from '../model/change';
import type { Goal } from '../model/goal';
import { findById } from '../model/ids';
import { meansNothing } from '../model/vocabulary';
import { defineAction, invalid, when } from './action';
import * as activation from './activation';
import { changeCriteria, criteriaWith, relyingOn } from './criteria';
import { evidenceTargets, readEvidence } from './evidence';
import { oneLine, text } from './inputs';
import { criterionOption, describeItem, existing, notFound } from './items';
import { stateOf } from './stopping';

export function satisfaction(goal: Goal, remark?: string): Change {
  const approvers = goal.approvals.map(({ owner }) => owner);
  const reason =
    remark ?? `Every criterion is verified${approvers.length ? ` and approved by ${listed(approvers)}` : ''}.`;
  const open = goal.obligations.map(describeItem);
  return {
    entry: {
      reason,
      transition: { from: stateOf(goal), to: 'satisfied' },
      details: { stillRunning: open.join('; ') },
    },
    snapshot: {
      state: 'satisfied',
      stateReason: reason,
      nextAction: 'none; the goal is satisfied',
      wait: goal.wait ? null : undefined,
    },
    notices: open.map((item) => `This obligation is still open: ${item}`),
  };
}

export const satisfy = defineAction({
  title: 'Mark Goal Satisfied',
  label: 'Mark satisfied',
  description: 'Close the goal, once every criterion has current evidence and every required owner has approved.',
  icon: 'pass',
  transition: true,
  from: ['active', 'waiting'],
  alsoWhen: mayClose,
  user: (goal) => goal.state === 'paused' || !goal.ownersReadable,
  input: () => ({ reason: text('Reason', 'A closing remark. Has a default.').optional() }),
  guard: unmetForSatisfy,
  change: (goal, { reason }) => satisfaction(goal, reason),
  caution: (goal) =>
    goal.ownersReadable
      ? undefined
      : {
          message: `Mark ${goal.id} satisfied?`,
          detail: 'Who must approve this goal cannot be read from its record. Go on only if they all have.',
          confirm: 'Mark satisfied',
        },
});

export const reopen = defineAction({
  title: 'Reopen Goal',
  label: 'Reopen',
  description: "Make a satisfied goal active again: on the user's word, or on evidence against a criterion.",
  icon: 'issue-reopened',
  destructive: true,
  transition: true,
  from: ['satisfied'],
  user: (goal, input) => !(input.criterion && input.evidence) || activation.activationNeedsUser(goal, input),
  input: () => ({
    reason: text('Reason', 'Why the goal is reopened.'),
    criterion: text('Criterion', 'The criterion that no longer holds. It becomes failed.', oneLine()).optional(),
    evidence: text('Evidence', 'What shows that the criterion does not hold.').optional(),
    ...activation.activationInput(),
  }),
  filesToPin: (_goal, { evidence }) => evidenceTargets(evidence),
  guard: (goal, input, { pinned }) => [
    ...notFound('criterion', 'criterion', goal.criteria, [input.criterion]),
    ...when(
      input.evidence && meansNothing(input.evidence),
      invalid('evidence', 'must name some evidence, and reads as "none"'),
    ),
    ...(input.evidence ? readEvidence(goal, input.evidence, pinned).unmet : []),
    ...activation.unmetForActive(goal, input, 'reopen'),
  ],
  change(goal, input, context) {
    const { reason, evidence } = input;
    const criterion = input.criterion === undefined ? undefined : existing(goal.criteria, input.criterion);
    const fallback = criterion ? `Make ${criterion.id} hold again, then verify it` : 'Plan the follow-up work';
    const nextAction = activation.nextActionAfter(goal, input) ?? fallback;
    const change = activation.withActivation(goal, { ...input, nextAction }, context, {
      entry: { reason, evidence, subject: criterion?.id, transition: { from: 'satisfied', to: 'active' } },
      snapshot: { state: 'active', stateReason: reason },
      notices: [activation.noAgentStarted(goal)],
    });
    if (!criterion) return change;
    const criteria = criteriaWith(goal, criterion, { status: 'failed', evidence: evidence ?? '', pins: [] });
    return changeCriteria(goal, criteria, relyingOn(goal, criterion), change);
  },
  questions: (goal, input) => ({
    criterion: {
      when: goal.criteria.length > 0,
      optional: true,
      prompt: 'Which criterion no longer holds, if any?',
      options: goal.criteria.map(criterionOption),
    },
    reason: {
      prompt: 'Why reopen it?',
      value: findById(goal.criteria, input.criterion ?? '')?.freshness.match(/stale|missing/)
        ? `The evidence for ${input.criterion} is out of date.`
        : undefined,
    },
    ...activation.activationQuestions(goal, input),
  }),
});
