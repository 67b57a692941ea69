import { approversOf } from '../checks/approvals';
import { needsDirectSignOff } from '../checks/approvers';
import { listed } from '../checks/phrases';
import { wordingDigest } from '../model/digest';
import type { EventFields } from '../model/events';
import type { Goal } from '../model/goal';
import { findById, sameName } from '../model/ids';
import { lazy } from '../model/lazy';
import type { CriterionValues } from '../model/snapshot';
import { openStates } from '../model/states';
import { defineAction, type InputOf, invalid, unmet, when } from './action';
import { changeCriteria, criterionValues, newCriterion, relyingOn } from './criteria';
import { choice, list, oneLine, text } from './inputs';
import { criterionOption, idsOf, named, notFound, unusedId } from './items';
import { bindingCommand, commandLine, commandOf, spellCommand } from './running';

const input = lazy(() => ({
  objective: text('Objective', 'The corrected objective.').optional(),
  scope: text('Scope', 'The corrected scope, with its exclusions.').optional(),
  criterion: text('Criterion', 'The id of the criterion to reword, or to give a command.', oneLine()).optional(),
  check: text('Check', 'The new wording of that criterion.').optional(),
  run: text('Command', 'The command that checks that criterion from now on, or none.', commandLine()).optional(),
  add: list('New criterion', 'An observable check to add.').optional(),
  remove: list('Criterion to remove', 'The id of a criterion that no longer applies.', oneLine()).optional(),
  affects: list('Affected criterion', 'The id of a criterion that must be verified again.', oneLine()).optional(),
  signOff: choice('Sign-off', 'Direct: a relayed approval counts only once confirmed. Any: it counts at once.', [
    'direct',
    'any',
  ]).optional(),
  reason: text('Reason', 'Why the goal is corrected.').optional(),
}));
type Input = InputOf<typeof input>;

interface Amendment {
  criteria: CriterionValues[];
  /** Whose approval goes with a verification that is lost. */
  withdrawn: string[];
  /** For the history, which alone keeps the earlier wording. */
  changes: string[];
  fields: EventFields;
}

function amendCriteria(goal: Goal, { criterion, check, run, add = [], remove, affects }: Input): Amendment {
  const target = named(goal.criteria, [criterion]);
  const [reworded] = target.filter((each) => check !== undefined && each.check !== check);
  const command = commandOf(run);
  const [commanded] = target.filter(
    (each) => run !== undefined && (each.command !== command || bindingCommand(goal, each) !== command),
  );
  const removed = named(goal.criteria, remove);
  const affected = named(goal.criteria, affects).filter((each) => each.status !== 'pending');
  const criteria = goal.criteria
    .filter((each) => !removed.includes(each))
    .map((each) =>
      each === reworded || each === commanded || affected.includes(each)
        ? {
            ...criterionValues(each),
            check: (each === reworded && check) || each.check,
            command: each === commanded ? command : each.command,
            status: 'pending' as const,
            evidence: '',
            pins: [],
          }
        : criterionValues(each),
    );
  const added: CriterionValues[] = [];
  for (const wording of add) added.push(newCriterion(unusedId(goal, [...goal.criteria, ...added], 'AC'), wording));
  return {
    criteria: [...criteria, ...added],
    withdrawn: [...affected, ...named(goal.criteria, [reworded?.id, commanded?.id])].flatMap((each) =>
      relyingOn(goal, each),
    ),
    changes: [
      ...when(reworded, `${reworded?.id} reworded (was: ${reworded?.check})`),
      ...when(
        commanded,
        `command of ${commanded?.id} ${command ? 'set' : 'removed'} (was: ${commanded?.command ?? 'none'})`,
      ),
      ...added.map(({ id }) => `${id} added`),
      ...removed.map(({ id, check }) => `${id} removed (was: ${check})`),
      ...affected.map(({ id }) => `${id} to verify again`),
    ],
    fields: {
      added: added.map(({ id, check }) => `${id} ${check}`),
      reworded: reworded && [`${reworded.id} ${check}`],
      commands: commanded && [spellCommand(commanded.id, command)],
      removed: idsOf(removed),
      reset: idsOf(affected),
      replaces: [...(reworded ? [reworded] : []), ...removed].map(({ check }) => wordingDigest(check)),
    },
  };
}

const changedTexts = (goal: Goal, input: Input): ('objective' | 'scope')[] =>
  (['objective', 'scope'] as const).filter((field) => input[field] !== undefined && input[field] !== goal[field]);

const changedRule = (goal: Goal, { signOff }: Input): Input['signOff'] =>
  (signOff === 'direct') === needsDirectSignOff(goal) ? undefined : signOff;

const amendTexts = (goal: Goal, input: Input): string[] => [
  ...changedTexts(goal, input).map((field) => `${field} changed (was: ${goal[field] || 'none'})`),
  ...when(
    changedRule(goal, input),
    `direct sign-off ${input.signOff === 'direct' ? 'required' : 'no longer required'}`,
  ),
];

function noticesFor(goal: Goal, { remove }: Input): string[] {
  const removed = named(goal.criteria, remove);
  const orphans = goal.tasks.filter((task) =>
    task.criteria.some((id) => removed.some((each) => sameName(each.id, id))),
  );
  const approvers = removed.flatMap((each) => approversOf(goal, each)).map(({ owner }) => owner);
  return [
    ...when(orphans.length, `Tasks still name a criterion that was removed: ${listed(idsOf(orphans))}.`),
    ...when(
      approvers.length,
      `A criterion of ${listed(approvers)} was removed, and with it any approval that only it required.`,
    ),
  ];
}

export const amend = defineAction({
  title: 'Amend Goal',
  label: 'Amend',
  description: 'Correct the objective, scope or criteria. Only the affected criteria lose their verification.',
  icon: 'edit',
  destructive: true,
  from: openStates,
  user: true,
  input,
  guard(goal, input, { actor }) {
    const faults = [
      ...when(input.criterion && !input.check && !input.run, invalid('check', 'is required with criterion')),
      ...when(input.run && !input.criterion, invalid('criterion', 'is required with run')),
      ...when(
        commandOf(input.run) &&
          named(goal.criteria, [input.criterion]).some((each) => approversOf(goal, each).length > 0),
        invalid('run', `cannot be set for ${input.criterion}, which only an approval verifies`),
      ),
      ...when(input.check && !input.criterion, invalid('criterion', 'is required with check')),
      ...notFound('criterion', 'criterion', goal.criteria, [input.criterion]),
      ...notFound('remove', 'criterion', goal.criteria, input.remove),
      ...notFound('affects', 'criterion', goal.criteria, input.affects),
    ];
    if (faults.length) return faults;
    const { criteria, changes } = amendCriteria(goal, input);
    return [
      ...when(
        changedRule(goal, input) === 'any' && !actor.direct,
        unmet(
          'needs-user',
          'A relayed word cannot drop direct sign-off.',
          'The user can amend the goal in the editor.',
        ),
      ),
      ...when(
        input.remove?.length && !criteria.length,
        unmet('no-criteria', 'No criterion would be left.', 'Add one in the same step.', {
          label: 'Add a criterion',
          action: 'amend',
          ask: ['add'],
        }),
      ),
      ...when(
        !changes.length && !amendTexts(goal, input).length,
        unmet(
          'nothing-to-do',
          'This changes nothing.',
          'Give a new objective or scope, or reword, add or remove a criterion.',
        ),
      ),
    ];
  },
  change(goal, input) {
    const { criteria, withdrawn, changes, fields } = amendCriteria(goal, input);
    const texts = changedTexts(goal, input);
    const signOff = changedRule(goal, input);
    const change = {
      entry: {
        reason: input.reason ?? 'The user amended the goal.',
        details: {
          changes: [...amendTexts(goal, input), ...changes].join('; '),
          ...Object.fromEntries(texts.map((field) => [field, input[field]])),
          ...fields,
          signOff,
          replaces: [...texts.map((field) => wordingDigest(goal[field] || 'none')), ...(fields.replaces ?? [])],
        },
      },
      snapshot: { objective: input.objective, scope: input.scope, signOff: signOff === 'any' ? '' : signOff },
      notices: noticesFor(goal, input),
    };
    return changes.length ? changeCriteria(goal, criteria, withdrawn, change) : change;
  },
  menu: (goal, { objective, scope, criterion, add, remove, signOff }) =>
    objective || scope || criterion || add || remove || signOff
      ? []
      : [
          { label: 'Add a criterion', ask: ['add'] },
          ...when(goal.criteria.length, { label: 'Reword a criterion', ask: ['criterion'] }),
          ...when(goal.criteria.length > 1, { label: 'Remove a criterion', ask: ['remove'] }),
          { label: 'Change the objective', ask: ['objective'] },
          { label: 'Change the scope', ask: ['scope'] },
          ...when(goal.approvals.length, { label: 'Change how it is signed off', ask: ['signOff'] }),
        ],
  questions(goal, { objective, scope, criterion, run }) {
    const options = goal.criteria.map(criterionOption);
    const verified = goal.criteria.filter(({ status }) => status === 'verified');
    return {
      objective: { prompt: 'The corrected objective', value: goal.objective },
      scope: { prompt: 'The corrected scope', value: goal.scope },
      criterion: { prompt: 'Which criterion?', options },
      run: {
        prompt: `The command that checks ${criterion}, or none`,
        value: findById(goal.criteria, criterion ?? '')?.command,
      },
      check: {
        when: !!criterion && run === undefined,
        prompt: `The new wording of ${criterion}`,
        value: findById(goal.criteria, criterion ?? '')?.check,
      },
      add: { prompt: 'A check that shows the goal is met' },
      remove: { prompt: 'Which criteria no longer apply?', options },
      signOff: {
        prompt: `Which approvals count? Now: ${needsDirectSignOff(goal) ? 'only direct ones' : 'any'}`,
        options: [
          {
            value: 'direct',
            label: 'Only direct ones',
            detail: 'One that an agent relays counts once you confirm it.',
          },
          { value: 'any', label: 'Any', detail: 'One that an agent relays counts at once.' },
        ],
      },
      affects: {
        when: !!(objective || scope) && verified.length > 0,
        optional: true,
        prompt: 'Which criteria must be verified again, if any?',
        options: verified.map(criterionOption),
      },
    };
  },
});
