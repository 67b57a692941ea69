import { resolve } from 'node:path';
import { type GoalRow, rowOf } from '../../checks/row';
import type { Goal, Place } from '../../model/goal';
import { copyElsewhere } from '../../model/place';
import { RowCache } from '../cache/row-cache';
import { Contents } from '../content/contents';
import { findGoals, goalsOfFamily, type Reach } from '../copies/find';
import { familyOf } from '../copies/places';
import { defaultGoalFolders } from './find';
import { evidenceOf, goalFrom, noEvidence } from './load';
import { readNewest } from './newest';
import { Parser } from './sources';

export interface ListedGoal extends GoalRow {
  /** Those of its newest copy, if that is in another checkout. */
  branch?: string;
  checkout?: string;
}

function listed(goal: Goal): ListedGoal {
  const copy = copyElsewhere(goal);
  return { ...rowOf(goal), ...(copy && { branch: copy.branch, checkout: copy.checkout }) };
}

/** A row for every goal. One whose files and evidence are unchanged since the last listing is not parsed again. */
export async function listRows(
  root: string,
  goalFolders: readonly string[] = defaultGoalFolders,
  { here = false, contents = new Contents() }: Reach & { contents?: Contents } = {},
): Promise<(ListedGoal & { place: Place })[]> {
  const top = resolve(root);
  const family = familyOf(top);
  const cache = new RowCache<ListedGoal>(top, [here, ...goalFolders].join('\n'), family, contents);
  const places = here ? findGoals(top, goalFolders, { here }) : goalsOfFamily(top, goalFolders, family, cache.answers);
  const rows: (ListedGoal & { place: Place })[] = [];
  for (const place of places) {
    const others = cache.othersOf(place);
    let row = await cache.get(place, others);
    if (!row) {
      const parser = new Parser();
      const reading = readNewest(place, family, parser);
      const evidence = await evidenceOf(reading, parser, contents);
      const goal = goalFrom(reading, parser, evidence);
      row = listed(goal);
      cache.set(row, { reading, goal, evidence, others });
    }
    rows.push({ ...row, place });
  }
  cache.save();
  return rows;
}

export type GoalSummary = Pick<
  GoalRow,
  'id' | 'state' | 'revision' | 'objective' | 'stateReason' | 'path' | 'needsRecovery'
>;

/** What the records alone say of every goal, with no cache and no look at evidence. */
export function listGoals(root: string, goalFolders: readonly string[] = defaultGoalFolders): GoalSummary[] {
  const family = familyOf(resolve(root));
  return goalsOfFamily(resolve(root), goalFolders, family).map((place) => {
    const parser = new Parser();
    const row = rowOf(goalFrom(readNewest(place, family, parser), parser, noEvidence()));
    const { id, state, revision, objective, stateReason, path, needsRecovery } = row;
    return { id, state, revision, objective, stateReason, path, needsRecovery };
  });
}
