import { type Attention, type Criterion, excerpt, type Goal, type Task, whereNewest } from '../record';
import type { Caller } from './caller';
import { describeRun } from './evidence-text';
import { type Line, section, type Span, status, styled } from './lines';
import { callFor } from './steps';
import { table } from './table';

const joined = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' · ');

/** "allowed: docs; excluded: src", where the record has those on two lines. */
const parted = (text: string): string => excerpt(text, Infinity);

function criterionRow(criterion: Criterion): Span[] {
  const { id, status: verdict, check, evidence, freshness, grade = '', command, run, stillHolds } = criterion;
  const isSilent = freshness === 'absent' || (run && !run.passed);
  const facts = [
    command && `run: ${command}`,
    run ? joined(describeRun(run, new Date()), run.log) : evidence && `evidence: ${evidence}`,
    stillHolds && `from before a change, and said to hold: ${stillHolds}`,
  ];
  return [id, status(verdict), status(isSilent ? '' : freshness), grade, joined(check, ...facts)];
}

function taskRow({ id, status: progress, title, owner, dependencies, nextAction }: Task): Span[] {
  const needs = dependencies.length > 0 && `needs ${dependencies.join(', ')}`;
  return [id, status(progress), joined(title, owner && `owner: ${owner}`, needs, nextAction && `next: ${nextAction}`)];
}

function facts(goal: Goal): Span[][] {
  const { wait } = goal;
  const entries: [string, string | null][] = [
    ['Objective', goal.objective],
    ['Reason', goal.stateReason],
    ['Next action', goal.nextAction],
    ['Waiting for', wait && joined(wait.condition, wait.owner, wait.deadline && `by ${wait.deadline}`, wait.wake)],
    ['Checkpoint', goal.checkpoint],
    ['Scope', parted(goal.scope)],
    ['Budget', parted(goal.budget.text)],
    ['Writer', goal.writer],
    ['Updated', goal.updatedAt],
    ['Folder', goal.place.path],
    ['Newest copy', whereNewest(goal)],
  ];
  return entries.flatMap(([label, text]) => (text ? [[styled('dim', label), text]] : []));
}

interface Shown {
  goal: Goal;
  /** The goal as the person named it. */
  name: string;
  attention: Attention[];
  /** How many of the newest history entries to show. */
  entries: number;
}

export function goalView({ columns, spell }: Caller, { goal, name, attention, entries }: Shown): Line[] {
  const indented = (cells: Span[][]): Line[] => table(cells, { indent: 2, columns });
  const rows = (title: string, cells: Span[][]): Line[] => section(title, indented(cells));
  const history = goal.history.slice(Math.max(goal.history.length - entries, 0));
  const needs = attention.flatMap(({ title, why, steps }): Line[] => [
    ...indented([[styled('yellow', title), why]]),
    ...steps.flatMap((step) => callFor(step) ?? []).map((call) => `    ${spell(call, name)}`),
  ]);
  return [
    [styled('bold', goal.id), '  ', status(goal.state), `  revision ${goal.revision ?? 'unknown'}`],
    ...indented(facts(goal)),
    ...section('Needs you', needs),
    ...rows('Acceptance', goal.criteria.map(criterionRow)),
    ...rows(
      'Approvals',
      goal.approvals.map(({ owner, status: verdict, authority = '' }) => [owner, status(verdict), authority]),
    ),
    ...rows('Tasks', goal.files.tasks === null ? [[`Kept in ${goal.pointers.tasks}`]] : goal.tasks.map(taskRow)),
    ...rows(
      'Obligations',
      goal.obligations.map(({ id, text }) => [id, text]),
    ),
    ...rows(
      'Uncertain actions',
      goal.uncertainActions.map(({ id, text }) => [id, text]),
    ),
    ...rows(
      history.length < goal.history.length ? `History (last ${history.length} of ${goal.history.length})` : 'History',
      history.map(({ revision, time, summary, discarded }) => [
        revision === null ? '' : `r${revision}`,
        styled('dim', time),
        discarded ? `(discarded) ${summary}` : summary,
      ]),
    ),
    ...rows(
      'Problems',
      goal.problems.map(({ severity, file, line, column, message }) => [
        status(severity),
        `${file}:${line}:${column}: ${message}`,
      ]),
    ),
  ];
}
