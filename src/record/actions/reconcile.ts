import { excerpt, listed } from '../checks/phrases';
import type { Unmet } from '../model/change';
import { type Entry, eventOf, type Transition } from '../model/entry';
import type { Goal } from '../model/goal';
import { findById } from '../model/ids';
import { amountOf, consumedOf } from '../model/meter';
import { goalStates, isOpen, isWorking } from '../model/states';
import { defineAction, invalid, unmet, when } from './action';
import { choice, text } from './inputs';
import { meterFor } from './meters';
import { lastTransition, stateOf } from './stopping';

const mostShown = 10;

const entriesSince = ({ history, disagreement }: Goal): Entry[] =>
  history.filter(
    ({ revision, discarded }) => !discarded && (revision ?? 0) > (disagreement?.agreedRevision ?? Infinity),
  );

/** A pause that was written over the disagreement changed both files, and is not in question. */
const isStopgap = (entry: Entry): boolean => entry.own?.details.unreconciled !== undefined;
const entriesInQuestion = (goal: Goal): Entry[] => entriesSince(goal).filter((entry) => !isStopgap(entry));

function describeDisagreement(goal: Goal): string {
  const entries = entriesInQuestion(goal);
  const agreed = goal.disagreement?.agreedRevision;
  if (!entries.length) return `The snapshot was changed after revision ${agreed}, and no history entry says how.`;
  return [
    `The history has entries after revision ${agreed} that the snapshot may lack:`,
    ...entries.slice(0, mostShown).map((entry) => `Revision ${entry.revision}: ${excerpt(entry.summary, 300)}`),
    ...when(entries.length > mostShown, `And ${entries.length - mostShown} more.`),
  ].join('\n');
}

const notApplied = (
  message: string,
  remedy = 'Edit the record to match, or have the user discard the entries.',
): Unmet =>
  unmet('not-applied', message, remedy, {
    label: 'Discard the entries',
    action: 'reconcile',
    input: { choice: 'discarded' },
    ask: ['reason'],
  });

function stateContradiction(goal: Goal): Unmet[] {
  const since = entriesSince(goal);
  const claim = since.findLast((entry) => entry.transition && !isStopgap(entry));
  const to = claim?.transition?.to;
  if (!claim || to === goal.recordedState) return [];
  const stopgaps = since.slice(since.indexOf(claim)).filter(isStopgap);
  if (stopgaps.some((entry) => entry.transition?.from === to)) return [];
  const message = `Revision ${claim.revision} makes the goal ${to}, and the snapshot`;
  return [
    stopgaps.length
      ? notApplied(
          `${message} did not say so when it was paused.`,
          'Have the user discard the entries, and record them anew after resuming.',
        )
      : notApplied(`${message} says ${goal.recordedState}.`),
  ];
}

/** Our own entries say exactly what they changed. They are in question when git has put back an older file. */
function statusContradictions(goal: Goal): Unmet[] {
  const claims = new Map<string, { status: string; actual?: string; revision: number | null }>();
  for (const { own, revision } of entriesInQuestion(goal)) {
    const event = eventOf({ own });
    if (!own || !['task', 'verify', 'unverify'].includes(own.action)) continue;
    const status = own.action === 'verify' ? 'verified' : event && 'status' in event && event.status;
    const item = findById<{ id: string; status: string }>(
      own.action === 'task' ? goal.tasks : goal.criteria,
      own.subject,
    );
    if (status) claims.set(own.subject, { status, actual: item?.status, revision });
  }
  return [...claims]
    .filter(([, { status, actual }]) => status !== actual)
    .map(([id, { status, actual = 'not there', revision }]) =>
      notApplied(`Revision ${revision} makes ${id} ${status}, and it is ${actual}.`),
    );
}

function spendingContradictions(goal: Goal): Unmet[] {
  const totals = entriesInQuestion(goal)
    .map(eventOf)
    .filter((event) => event?.action === 'spend');
  return [...new Map(totals.map(({ unit, total = 0 }) => [unit, total]))]
    .filter(([unit, consumed]) => consumed > (consumedOf(meterFor(goal, unit)) ?? 0))
    .map(([unit = '', consumed]) =>
      notApplied(`The history has ${amountOf(consumed, unit)} consumed, and the snapshot has less.`),
    );
}

/** The move between open states that a snapshot made with no entry. Nothing here closes a goal or lifts a hold. */
function unrecordedTransition(goal: Goal): Transition | undefined {
  const from = lastTransition(goal)?.to ?? 'active';
  const moved = isWorking(from) && isOpen(goal.state) && goal.state === goal.recordedState && from !== goal.state;
  return moved && goal.disagreement?.kind === 'snapshot-ahead' ? { from, to: stateOf(goal) } : undefined;
}

export const reconcile = defineAction({
  title: 'Reconcile Goal',
  label: 'Reconcile',
  description: 'Finish a change that was cut off, or settle a disagreement between the history and the snapshot.',
  icon: 'git-compare',
  destructive: true,
  from: goalStates,
  offered: (goal) => goal.interrupted || goal.disagreement !== null,
  user: (_goal, input) => input.choice === 'discarded',
  input: () => ({
    choice: choice(
      'Choice',
      'Applied: the snapshot and tasks match the entries. Discarded: the user sets the entries aside.',
      ['applied', 'discarded'],
    ).optional(),
    reason: text('Reason', 'What was found. Needed to discard.').optional(),
  }),
  guard(goal, { choice, reason }) {
    if (!goal.disagreement)
      return [unmet('nothing-to-do', 'History and snapshot agree.', 'Go on without reconciling.')];
    if (choice === 'applied')
      return [...stateContradiction(goal), ...statusContradictions(goal), ...spendingContradictions(goal)];
    const hasEntries = entriesInQuestion(goal).length > 0;
    if (choice === 'discarded' && hasEntries) return when(!reason, invalid('reason', 'is required to discard entries'));
    const remedy = hasEntries
      ? 'Give a choice: applied once the snapshot and tasks match them, or discarded (the user, with a reason).'
      : 'There is no entry to discard. Give the choice applied to keep the snapshot, or restore it from git.';
    return [
      unmet('needs-choice', describeDisagreement(goal), remedy, {
        label: 'Choose',
        action: 'reconcile',
        ask: ['choice'],
      }),
    ];
  },
  change(goal, { choice, reason }) {
    const revisions = [...new Set(entriesInQuestion(goal).map(({ revision }) => String(revision)))];
    const agreed = goal.disagreement?.agreedRevision;
    const finding = revisions.length
      ? `The snapshot and tasks match the entries of revision ${listed(revisions)}.`
      : `The snapshot is kept as it was changed after revision ${agreed}.`;
    return {
      entry: {
        reason: reason ?? finding,
        transition: unrecordedTransition(goal),
        details: { outcome: choice, discardedAfter: choice === 'discarded' ? agreed : undefined },
      },
    };
  },
  caution: (goal) => ({
    message: `Reconcile ${goal.id}?`,
    detail: goal.interrupted ? 'An earlier change was cut off. Reconciling finishes it.' : describeDisagreement(goal),
    confirm: 'Reconcile',
  }),
  questions: (goal, input) => ({
    choice: {
      when: !goal.interrupted && goal.disagreement !== null,
      prompt: 'How do you settle it?',
      options: entriesInQuestion(goal).length
        ? [
            { value: 'applied', label: 'Applied', detail: 'The snapshot and tasks were edited to match the entries.' },
            { value: 'discarded', label: 'Discarded', detail: 'The entries stay in the file and have no effect.' },
          ]
        : [{ value: 'applied', label: 'Keep the snapshot', detail: 'The history records that it was changed.' }],
    },
    reason: { when: input.choice === 'discarded', prompt: 'Why are the entries discarded?' },
  }),
});
