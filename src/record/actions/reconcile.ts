import { lossesOf } from '../checks/losses';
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

/** What the record says now of each task and criterion that an entry names: "T2 is ready". */
function standingOfNamed({ tasks, criteria }: Goal, { ids }: Entry): string[] {
  const items = ids.flatMap((id) => findById(tasks, id) ?? findById(criteria, id) ?? []);
  return items.map(({ id, status }) => `${id} is ${status}`);
}

function besideNamed(goal: Goal, entry: Entry): string {
  const named = standingOfNamed(goal, entry);
  const shown = `Revision ${entry.revision}: ${excerpt(entry.summary, 300)}`;
  return named.length ? `${shown}\nThe record now: ${listed(named, 12)}.` : shown;
}

function describeDisagreement(goal: Goal): string {
  if (!goal.disagreement) return `The goal is ${goal.state}. This records the change, which no entry does yet.`;
  const entries = entriesInQuestion(goal);
  const agreed = goal.disagreement?.agreedRevision;
  if (!entries.length) return `The snapshot was changed after revision ${agreed}, and no history entry says how.`;
  return [
    `The history has entries after revision ${agreed} that the snapshot may lack:`,
    ...entries.slice(0, mostShown).map((entry) => besideNamed(goal, entry)),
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

const amendmentContradictions = (goal: Goal): Unmet[] =>
  lossesOf(goal)
    .filter(({ entry }) => entriesInQuestion(goal).includes(entry))
    .map(({ entry, what }) => notApplied(`Revision ${entry.revision} records ${what}, and the snapshot lacks that.`));

const isUnexplained = ({ problems }: Goal): boolean => problems.some(({ code }) => code === 'state-unexplained');

/** The move that a snapshot made with no entry. Nothing here lifts a hold, and only the user's word closes a goal. */
function unrecordedTransition(goal: Goal): Transition | undefined {
  const from = lastTransition(goal)?.to ?? 'active';
  const moved = isWorking(from) && isOpen(goal.state) && goal.state === goal.recordedState && from !== goal.state;
  const isKept = moved && goal.disagreement?.kind === 'snapshot-ahead';
  return isKept || isUnexplained(goal) ? { from, to: stateOf(goal) } : undefined;
}

/** Our own entries were compared with the record. Of a hand-written one, only the state could be. */
function findingsOf(goal: Goal): { reason: string; unchecked?: string } {
  const entries = entriesInQuestion(goal);
  if (!goal.disagreement) return { reason: `GOAL.md says ${goal.state}, and no entry had recorded that.` };
  if (!entries.length)
    return { reason: `The snapshot is kept as it was changed after revision ${goal.disagreement.agreedRevision}.` };
  const revisions = (some: Entry[]): string => listed([...new Set(some.map(({ revision }) => String(revision)))]);
  const byHand = entries.filter(({ own }) => !own);
  const named = [...new Set(byHand.flatMap((entry) => standingOfNamed(goal, entry)))];
  const left = named.length ? ` The record is left as it is: ${listed(named, 12)}.` : '';
  const compared = byHand.length < entries.length ? 'state, statuses, amendments and spending agree' : 'state agrees';
  return {
    reason: `The entries of revision ${revisions(entries)} are taken as applied. The ${compared} with them.`,
    unchecked: byHand.length ? `What revision ${revisions(byHand)} says in words was not checked.${left}` : undefined,
  };
}

export const reconcile = defineAction({
  title: 'Reconcile Goal',
  label: 'Reconcile',
  description: 'Finish a change that was cut off, or settle a disagreement between the history and the snapshot.',
  icon: 'git-compare',
  destructive: true,
  from: goalStates,
  offered: (goal) => goal.interrupted || goal.disagreement !== null || isUnexplained(goal),
  user: (goal, input) =>
    input.choice === 'discarded' ||
    (isUnexplained(goal) && !(isOpen(goal.state) && isOpen(lastTransition(goal)?.to ?? 'active'))),
  input: () => ({
    choice: choice(
      'Choice',
      'Applied: the snapshot and tasks match the entries. Discarded: the user sets the entries aside.',
      ['applied', 'discarded'],
    ).optional(),
    reason: text('Reason', 'What was found. Needed to discard.').optional(),
  }),
  guard(goal, { choice, reason }) {
    if (isUnexplained(goal) && choice !== 'discarded') return [];
    if (!goal.disagreement)
      return [unmet('nothing-to-do', 'History and snapshot agree.', 'Go on without reconciling.')];
    if (choice === 'applied')
      return [stateContradiction, statusContradictions, amendmentContradictions, spendingContradictions].flatMap(
        (find) => find(goal),
      );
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
    const agreed = goal.disagreement?.agreedRevision;
    const findings = findingsOf(goal);
    const unchecked = choice === 'applied' ? findings.unchecked : undefined;
    return {
      entry: {
        reason: [reason ?? findings.reason, unchecked].filter(Boolean).join(' '),
        transition: unrecordedTransition(goal),
        details: { outcome: choice, discardedAfter: choice === 'discarded' ? agreed : undefined },
      },
      notices: unchecked ? [unchecked] : [],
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
