import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  absolutePath,
  fileNames,
  type Goal,
  goalExists,
  keyOfGoal,
  loadGoal,
  noContents,
  pathsOfCopies,
  type Place,
  placeOf,
} from '../../record';
import type { Workspace } from '../../report/workspace';
import { type Membership, stampOf } from '../sessions/session';

/** A session's goal as it is now. */
export interface Look {
  goal: Goal;
  /** The files that it was read from, and the same in this checkout. */
  recordPaths: string[];
  /** Every file whose change could change it, as it was before the reading. */
  stamps: Record<string, string>;
}

const usualFiles = ({ path }: Place): string[] => Object.values(fileNames).map((name) => `${path}/${name}`);

export const recordStamp = (place: Place): string =>
  usualFiles(place)
    .map((file) => stampOf(join(place.root, file)))
    .join(' ');

/** Without asking git about the evidence, which no hook needs. */
export const lookAt = (place: Place): Promise<Goal> => loadGoal(place, { contents: noContents });

/** The agent may have moved to another worktree, and the first may be gone. */
function placeNow({ place, key, state, stop }: Membership, { root, goalFolders }: Workspace): Place | undefined {
  const here = placeOf(root, place.path, goalFolders);
  if (!('error' in here) && keyOfGoal(here) === key && goalExists(here)) return here;
  if (goalExists(place)) return place;
  // Archived, or removed with its whole workspace. Any other missing record has to be explained.
  const isOver = state === 'satisfied' || (stop?.kind !== 'held' && !existsSync(place.root));
  const archived = placeOf(place.root, place.name, goalFolders);
  return 'error' in archived || !goalExists(archived) ? (isOver ? undefined : place) : archived;
}

/** Nothing if the goal has gone, and has no claim on the session. */
export async function lookAgain(membership: Membership, workspace: Workspace): Promise<Look | undefined> {
  const place = placeNow(membership, workspace);
  if (!place) return undefined;
  // Stamped first, so that a write during the reading is seen next time.
  const pathsOf = (files: string[]): string[] => pathsOfCopies(place, [place.path, ...usualFiles(place), ...files]);
  const known = [...pathsOf([]), ...Object.keys(membership.restsOn ?? {})];
  const before = new Map(known.map((path) => [path, stampOf(path)]));
  const goal = await lookAt(place);
  const files = Object.values(goal.files).filter((file) => file !== null);
  return {
    goal,
    recordPaths: [place.folder, ...files.flatMap((file) => [absolutePath(goal, file), join(place.root, file)])],
    stamps: Object.fromEntries(pathsOf(files).map((path) => [path, before.get(path) ?? 'not stamped yet'])),
  };
}
