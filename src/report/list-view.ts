import type { GoalSummary } from '../record';
import { type Line, status, styled } from './lines';
import { table } from './table';

export function listView(goals: GoalSummary[], columns?: number): Line[] {
  const idsDiffer = new Set(goals.map(({ id }) => id)).size === goals.length;
  const rows = goals.map((goal) => [
    // The name that the other commands take is the folder's, whatever id the record gives.
    idsDiffer ? (goal.path.split('/').at(-1) ?? goal.id) : goal.path,
    goal.needsRecovery ? styled('red', 'needs recovery') : status(goal.state),
    String(goal.revision ?? '?'),
    goal.objective,
  ]);
  return table([['GOAL', 'STATE', 'REV', 'OBJECTIVE'].map((title) => styled('bold', title)), ...rows], { columns });
}
