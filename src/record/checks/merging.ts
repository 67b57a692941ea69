import type { Step } from '../model/change';
import type { Entry } from '../model/entry';
import { type Goal, type Hold, locationOf } from '../model/goal';
import { type Problem, problem } from '../model/problem';
import { isWorking } from '../model/states';
import { sentence } from './phrases';

export const mergeStep: Step = { label: 'Merge', action: 'merge' };

export const isConflict = ({ code }: Problem): boolean => code === 'conflict-markers';

export const withMergeFix = (found: Problem): Problem =>
  isConflict(found) ? { ...found, fixes: [{ title: 'Merge both sides of the goal', action: 'merge' }] } : found;

export const needsMerge = ({ problems }: Pick<Goal, 'problems'>): boolean =>
  problems.some(({ fixes }) => fixes?.some((fix) => 'action' in fix && fix.action === 'merge'));

/** A hold that stood on one side of a conflict, and that the resolution left out. */
export interface DroppedHold {
  commit: string;
  state: Hold['state'];
  entry: Entry;
}

export const describeCommit = (commit: string): string =>
  /^[\da-f]{40}/.test(commit) ? `commit ${commit.slice(0, 7)}` : commit;

/** No entry has lifted such a hold, so it stands as one does that GOAL.md ignores. */
export function withDroppedHold(goal: Goal, dropped: DroppedHold | undefined): Goal {
  if (!dropped || !isWorking(goal.state)) return goal;
  const { commit, state, entry } = dropped;
  const reason = entry.reason || entry.summary;
  const location = locationOf(goal, 'state');
  const message = [
    `A conflict was resolved without ${describeCommit(commit)}, in which the goal is ${state}: ${sentence(reason)}`,
    `It still counts as ${state}. Merge the goal to bring back what was dropped, or lift the hold.`,
  ].join(' ');
  const fixes = [{ title: 'Bring back the dropped side', action: 'merge' }];
  const problems = [problem('hold-overridden', location, message, { fixes }), ...goal.problems];
  return { ...goal, state, hold: { state, reason, overridden: true, location }, problems };
}
