import { type Goal, locationOf } from '../model/goal';
import { formatSpan } from '../model/spans';
import { type Attention, attentionOf, nextAttentionTime } from './attention';
import { mayWork } from './may-work';
import { lastWrittenOf } from './moments';
import type { GoalRow } from './row';

export const defaultQuietAfter = 24 * 60 * 60 * 1000;

/** What decides whether a goal is quiet, besides its record. All are in milliseconds. */
export interface Vigil {
  /** With 0, no goal is quiet. */
  quietAfter: number;
  /** When an agent on the goal was last seen. */
  seenAt?: number;
  snoozedUntil?: number;
}

const title = 'Quiet';

/** The later of the record's last write and an agent's last tool call. */
export function lastSignOf(lastWritten: string | null, { seenAt }: Pick<Vigil, 'seenAt'>): number | undefined {
  return lastWritten === null ? seenAt : Math.max(Date.parse(lastWritten), seenAt ?? 0);
}

function quietFrom(lastSign: number | undefined, { quietAfter, snoozedUntil = 0 }: Vigil): number {
  return lastSign === undefined || quietAfter === 0 ? Infinity : Math.max(lastSign + quietAfter, snoozedUntil);
}

const lastSignAtWork = (goal: Goal, vigil: Vigil): number | undefined =>
  vigil.quietAfter > 0 && goal.state === 'active' && mayWork(goal).allowed
    ? lastSignOf(lastWrittenOf(goal), vigil)
    : undefined;

/** Why a goal needs the person. Only one that has no other reason is quiet: that reason may be why nobody works. */
export function needsOf(goal: Goal, now: Date, vigil: Vigil, reasons = attentionOf(goal, now)): Attention[] {
  const lastSign = reasons.length === 0 ? lastSignAtWork(goal, vigil) : undefined;
  if (lastSign === undefined || quietFrom(lastSign, vigil) > now.getTime()) return reasons;
  return [
    {
      key: 'quiet',
      kind: 'quiet',
      title,
      why: `No sign of life for ${formatSpan(now.getTime() - lastSign, 1)}, though the goal is active.`,
      steps: [
        { label: 'Copy Resume Prompt', action: 'copyResumePrompt' },
        { label: 'Snooze', action: 'snooze' },
      ],
      location: locationOf(goal, 'updated_at'),
      settling: false,
    },
  ];
}

/** The moment, in milliseconds, at which `needsOf` next changes with no change to the files. It may be Infinity. */
export function nextNeedTime(goal: Goal, now: Date, vigil: Vigil): number {
  const quiet = quietFrom(lastSignAtWork(goal, vigil), vigil);
  // Once the goal is quiet, the length of the silence is worded anew every hour.
  const next = quiet > now.getTime() ? quiet : now.getTime() + 3_600_000;
  return Math.min(next, nextAttentionTime(goal, now)?.getTime() ?? Infinity);
}

/** The titles that `needsOf` gives, from a goal's row alone. */
export function needsOfRow(row: GoalRow, now: Date, vigil: Vigil): string[] {
  const overdue = row.overdueAt !== null && Date.parse(row.overdueAt) <= now.getTime();
  const titles = [...row.needsYou, ...(overdue ? ['Wait overdue'] : [])];
  const quiet = row.mayWork && quietFrom(lastSignOf(row.lastWritten, vigil), vigil) <= now.getTime();
  return titles.length === 0 && quiet ? [title] : titles;
}
