import type { Entry } from '../model/entry';
import type { Criterion, Goal } from '../model/goal';
import { whereNewest } from '../model/place';
import type { Task } from '../model/task';
import { hasPassed } from '../model/time';
import { describeApproval } from './acceptance';
import { describeMeter } from './budget';
import { needsRecovery } from './damage';
import { isOutdated } from './evidence';
import { mayWork } from './may-work';
import { type PersonsWord, personsWords } from './persons-words';
import { baseName, excerpt, titled } from './phrases';
import { isUnderWay } from './tasks';

const mostItems = 10;

/** Long enough that an exclusion at the end of a scope is not lost; a cut is marked with where the rest is. */
function field(label: string, text: string): string[] {
  const line = excerpt(text, 1500);
  if (line === '') return [];
  return [`${label}: ${line}${line.endsWith('…') ? ' (the rest is in GOAL.md)' : ''}`];
}

function section(heading: string, items: readonly string[], file = 'GOAL.md'): string[] {
  if (items.length === 0) return [];
  const more = items.length > mostItems ? [`- and ${items.length - mostItems} more in ${file}`] : [];
  return [`${heading}:`, ...items.slice(0, mostItems).map((item) => `- ${excerpt(item, 500)}`), ...more];
}

function budgetLine({ budget }: Goal): string[] {
  const enforced = budget.meters.filter(({ remaining }) => remaining !== undefined);
  if (enforced.length > 0) return field('Budget', enforced.map(describeMeter).join('; '));
  return field('Budget (not enforced)', budget.text || 'none recorded');
}

function waitLine({ wait }: Goal, now: Date): string[] {
  if (!wait) return [];
  const { condition, owner, wake, deadline, escalation, lastObservation, notes } = wait;
  const parts = Object.entries({ owner, wake, deadline, escalation, 'last observation': lastObservation });
  const known = parts.flatMap(([label, text]) => (text ? `${label}: ${text}` : []));
  return field(
    hasPassed(deadline, now) ? 'Wait (overdue)' : 'Wait',
    [condition, ...known, notes].filter(Boolean).join('; '),
  );
}

function openCriterion(criterion: Criterion): string[] {
  const { id, status, freshness, command } = criterion;
  // The command comes first, since a long line is cut at its end.
  const check = command ? `[recheck runs: ${command}] ${criterion.check}` : criterion.check;
  if (status !== 'verified') return [`${id} (${status}) ${check}`];
  return isOutdated(criterion) || freshness === 'absent' ? [`${id} (evidence ${freshness}) ${check}`] : [];
}

function describeTask({ id, status, title, nextAction }: Task): string {
  return `${id} (${status}) ${[title, title && nextAction ? `next: ${nextAction}` : nextAction].filter(Boolean).join('; ')}`;
}

function describeEntry({ revision, time, summary, own, transition }: Entry): string {
  // The summary of one of our entries is only its reason.
  const event = own && [
    own.action,
    own.subject,
    own.details.outcome,
    transition && `${transition.from} -> ${transition.to}`,
  ];
  const opening = [revision !== null && `r${revision}`, time, ...(event ?? [])].filter(Boolean).join(' ');
  return excerpt(`${opening}${own ? ':' : ''} ${summary}`, 400);
}

const roomForWords = 3000;

/** The newest of each kind first, while there is room, so that a run of notes does not push out an answer. */
function wordsInView(words: PersonsWord[]): PersonsWord[] {
  const seen = new Map<PersonsWord['kind'], number>();
  const ranked = words.toReversed().map((word) => {
    const rank = (seen.get(word.kind) ?? 0) + 1;
    seen.set(word.kind, rank);
    return { word, rank };
  });
  let room = roomForWords;
  const kept = ranked
    .sort((a, b) => a.rank - b.rank)
    .filter(({ word, rank }) => (room -= word.text.length + 20) >= 0 || rank === 1);
  const inView = new Set(kept.map(({ word }) => word));
  return words.filter((word) => inView.has(word));
}

function wordsSection({ files }: Goal, words: PersonsWord[], inView: PersonsWord[]): string[] {
  if (words.length === 0) return [];
  const left = words.length - inView.length;
  return [
    `What the user said, oldest first${left > 0 ? ` (${left} earlier in ${baseName(files.history)})` : ''}:`,
    ...inView.map(({ entry: { revision }, text }) => `- ${revision === null ? '' : `r${revision} `}${text}`),
  ];
}

/** Without the entries that the brief gives as the user's words. */
function recentHistory({ history, files }: Goal, told: PersonsWord[]): string[] {
  const kept = history.filter(({ discarded }) => !discarded);
  const checkpoint = kept.findLastIndex(({ own, summary }) =>
    own ? own.action === 'checkpoint' : /^\W*checkpoint\b/i.test(summary),
  );
  const since = kept.slice(Math.max(checkpoint, 0)).filter((entry) => !told.some((word) => word.entry === entry));
  const left = since.length - mostItems;
  const heading = checkpoint < 0 ? 'History' : 'History since the last checkpoint';
  return section(
    left > 0 ? `${heading} (${left} earlier in ${baseName(files.history)})` : heading,
    since.slice(-mostItems).map(describeEntry),
  );
}

/** What an agent reads on resuming, in about a page. */
export function briefOf(goal: Goal, now: Date): string {
  const { allowed, reasons } = mayWork(goal);
  const items = (list: Goal['obligations']): string[] => list.map(({ id, text }) => titled(id, text));
  const head = [
    [
      `Goal ${excerpt(goal.id)}: ${goal.state}, revision ${goal.revision ?? 'unknown'}`,
      ...field('Folder', goal.place.folder),
      ...field(
        'Newest copy',
        whereNewest(goal) && `${whereNewest(goal)}. Your next change brings yours level; do not edit it first.`,
      ),
      ...field('Assigned writer', goal.writer),
    ],
    allowed ? ['You may work on this goal now.'] : section('Do not work on this goal now', reasons),
  ];
  const recovery = [
    'The record needs recovery. Tell the user; do not recreate or replace it, or give it a new budget.',
  ];
  const words = personsWords(goal).filter(({ kind }) => kind !== 'resume');
  const inView = wordsInView(words);
  const body = [
    section('Find out what happened to these before any retry', items(goal.uncertainActions)),
    [...field('Objective', goal.objective), ...field('Scope', goal.scope), ...budgetLine(goal)],
    [...field('Checkpoint', goal.checkpoint), ...field('Next action', goal.nextAction), ...waitLine(goal, now)],
    wordsSection(goal, words, inView),
    section('Open criteria', goal.criteria.flatMap(openCriterion)),
    section('Sign-off', goal.approvals.filter(({ status }) => status !== 'approved').map(describeApproval)),
    goal.files.tasks === null
      ? field('Tasks are kept in', goal.pointers.tasks)
      : section(
          'Tasks ready or in flight',
          goal.tasks.filter(isUnderWay).map(describeTask),
          baseName(goal.files.tasks),
        ),
    section('Open obligations', items(goal.obligations)),
    recentHistory(goal, inView),
  ];
  return [...head, ...(needsRecovery(goal) ? [recovery] : body)]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

/** The brief, as a request that the person can paste to an agent. */
export function resumePrompt(goal: Goal, now: Date): string {
  const folder = excerpt(goal.place.folder, 1500);
  const request = mayWork(goal).allowed
    ? `Continue the goal in ${folder} and record your progress there.`
    : `Look at the goal in ${folder}. Work on it cannot continue yet, and this message does not change that.`;
  const care = 'Read its files first, since they may have changed after this summary.';
  return `${request} ${care}\n\n${briefOf(goal, now)}`;
}
