import { type Entry, eventOf } from '../model/entry';
import type { Criterion, Goal } from '../model/goal';
import { findById, uniqueNames } from '../model/ids';
import { parseSpan } from '../model/spans';
import { findTime, formatInstant } from '../model/time';
import { isOutdated } from './evidence';
import { clockMomentOf, momentOfEntry } from './moments';
import { relayMark } from './persons-words';
import { excerpt, listed, sentence } from './phrases';
import type { GoalRow } from './row';

const longest = 160;
const mostSaid = 3;

/** The entries written since a moment. One with no readable time goes with the entry before it. */
export function entriesSince({ history }: Pick<Goal, 'history'>, since: Date): Entry[] {
  let moment = -Infinity;
  return history.filter((entry) => (moment = momentOfEntry(entry) ?? moment) >= since.getTime());
}

const by = (entries: Entry[], ...actions: string[]): Entry[] =>
  entries.filter(({ own }) => own && actions.includes(own.action));
const gistOf = ({ own, reason, summary }: Entry): string => (own ? reason : summary);
const about = (verb: string, ids: string[]): string[] =>
  ids.length > 0 ? [`${verb} ${listed(uniqueNames(ids))}.`] : [];

/** The question and the answer have lines of their own. */
const reasonForMove = (entry: Entry): string => (by([entry], 'ask', 'answer').length > 0 ? '' : entry.reason);

function stateLine(entries: Entry[]): string[] {
  const moves = entries.flatMap((entry) => (entry.transition ? { entry, ...entry.transition } : []));
  const created = by(entries, 'create').length > 0 ? ['Created.'] : [];
  const [first, last] = [moves[0], moves.at(-1)];
  if (!first || !last) return created;
  const states = [first.from, ...moves.map(({ to }) => to)];
  const path = states.length > 4 ? [first.from, '…', last.from, last.to] : states;
  const reason = reasonForMove(last.entry);
  const why = reason && `: ${excerpt(reason, longest)}`;
  return [[...created, sentence(`Went ${path.join(' → ')}${why}`, 2 * longest)].join(' ')];
}

function spending(entries: Entry[]): string[] {
  const totals = new Map<string, number>();
  for (const event of entries.map(eventOf)) {
    if (event?.action !== 'spend' || !event.amount) continue;
    totals.set(event.unit ?? '', (totals.get(event.unit ?? '') ?? 0) + event.amount);
  }
  // Rounded, because 0.1 + 0.2 is not 0.3.
  return about(
    'Spent',
    [...totals].map(([unit, amount]) => `${Number(amount.toPrecision(12))} ${unit}`.trim()),
  );
}

/** Only what still stands is reported: a criterion that was verified and then withdrawn is not. */
function progressLine(goal: Goal, entries: Entry[]): string[] {
  const subjects = (list: Entry[]): string[] => list.flatMap(({ own }) => own?.subject.split(', ') ?? []);
  const checked = subjects(by(entries, 'verify', 'unverify'));
  const checkedThat = (holds: (criterion: Criterion) => boolean): string[] =>
    checked.flatMap((id) => findById(goal.criteria, id) ?? []).flatMap((each) => (holds(each) ? each.id : []));
  const verified = checkedThat((each) => each.status === 'verified' && !isOutdated(each));
  const failed = checkedThat(({ status }) => status === 'failed');
  const finishing = entries.filter((entry) => {
    const event = eventOf(entry);
    return event?.action === 'task' && event.status === 'done';
  });
  const parts = [
    ...about('Verified', verified),
    ...about('Stale again:', checkedThat(isOutdated)),
    ...about('Failed', failed),
    ...about(
      'Finished',
      subjects(finishing).filter((id) => findById(goal.tasks, id)?.status === 'done'),
    ),
    ...spending(entries),
  ];
  return parts.length > 0 ? [parts.join(' ')] : [];
}

function said(entry: Entry): string[] {
  const { own, reason } = entry;
  if (!own) return [];
  const [words, relayed] = [sentence(reason, longest), relayMark(entry)];
  const owner = excerpt(own.details.owner ?? 'user', 40);
  const lines: Record<string, string> = {
    ask: `Asked ${own.subject}: ${words}`,
    answer: `Answered ${own.subject}${relayed}: ${words}`,
    approve: `Approved by ${owner}${relayed}.`,
    reject: `Rejected by ${owner}${relayed}: ${words}`,
    amend: `Amended${relayed}: ${sentence(own.details.changes ?? reason, longest)}`,
  };
  return Object.hasOwn(lines, own.action) ? [lines[own.action] ?? ''] : [];
}

/** What some of a goal's entries come to, in a few lines. With any entry there is at least one. */
export function digestOf(goal: Goal, added: readonly Entry[]): string[] {
  const entries = added.filter(({ discarded }) => !discarded);
  const exchanges = entries.flatMap(said);
  const lines = [
    ...stateLine(entries),
    ...progressLine(goal, entries),
    ...(exchanges.length > mostSaid + 1
      ? [`${exchanges.length - mostSaid} earlier questions and decisions are left out.`, ...exchanges.slice(-mostSaid)]
      : exchanges),
  ];
  const latest =
    entries.findLast(({ own }) => !own || own.action === 'checkpoint' || own.action === 'note') ??
    (lines.length === 0 ? entries.at(-1) : undefined);
  const isTold = latest?.reason && latest === entries.findLast(({ transition }) => transition);
  return latest && !isTold ? [...lines, `Latest: ${sentence(gistOf(latest), longest)}`] : lines;
}

export interface GoalDigest extends Pick<GoalRow, 'state' | 'criteria' | 'needsYou'> {
  goal: string;
  lines: string[];
}

/** Plain text that is also a Markdown list, so that it can be pasted anywhere. */
export function digestText(goals: readonly GoalDigest[], since: Date): string {
  const time = `${formatInstant(since).slice(0, 16).replace('T', ' ')} UTC`;
  if (goals.length === 0) return `Nothing happened since ${time}.`;
  const parts = goals.map(({ goal, state, criteria: { verified, total }, needsYou, lines }) =>
    [
      `${excerpt(goal)}: ${state}${total > 0 ? `, ${verified} of ${total} verified` : ''}`,
      ...lines.map((line) => `- ${line}`),
      ...(needsYou.length > 0 ? [`- Needs you: ${needsYou.join(', ')}.`] : []),
    ].join('\n'),
  );
  return [`Since ${time}`, ...parts].join('\n\n');
}

/** "12h" counts back from now. A date with no clock time begins at midnight where the reader is. */
export function parseSince(text: string, now: Date): Date | undefined {
  const span = parseSpan(text);
  if (span !== undefined) return new Date(now.getTime() - span);
  const time = findTime(text);
  if (!time?.day || time.text !== text.trim()) return undefined;
  const moment = text.includes(':') ? clockMomentOf(text) : `${time.day}T00:00:00`;
  return moment === undefined ? undefined : new Date(moment);
}
