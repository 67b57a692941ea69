import { mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Place } from '../../model/goal';
import { exists } from '../paths';
import { flushFolder, rename, requireWritable, writeNew } from './disk';
import { removeFolder, stagedFolderIn, sweepGoalsFolder } from './leftovers';
import { cannot, refusal } from './outcome';

export function requireVacant(place: Place, isTaken = exists(place.folder)): void {
  if (place.archived)
    throw refusal(cannot({ action: 'create' }, place), {
      code: 'goal-exists',
      message: `An archived goal is called ${place.name}.`,
      remedy: 'Choose another id, or bring that goal back with unarchive.',
    });
  if (!isTaken) return;
  throw refusal(cannot({ action: 'create' }, place), {
    code: 'goal-exists',
    message: `${place.path} already exists${exists(place.folder) ? '' : ' in another worktree'}.`,
    remedy: 'Continue that goal, restore its files if it is damaged, or choose another id.',
  });
}

const nearestThere = (path: string): string =>
  exists(path) || dirname(path) === path ? path : nearestThere(dirname(path));

/** The folder appears whole or not at all. A rename fails on a folder with files in it, so one of two rivals wins. */
export async function createFolder(
  place: Place,
  folder: string,
  files: { path: string; text: string }[],
): Promise<void> {
  const parent = dirname(folder);
  // Asked first, because a recursive mkdir that is not allowed reports a missing folder.
  requireWritable(nearestThere(parent), dirname(place.path));
  mkdirSync(parent, { recursive: true });
  sweepGoalsFolder(parent);
  const staged = stagedFolderIn(parent);
  mkdirSync(staged);
  try {
    for (const { path, text } of files) await writeNew(join(staged, basename(path)), text);
    await flushFolder(staged);
    await rename(staged, folder, () => requireVacant(place));
  } catch (error) {
    removeFolder(staged);
    requireVacant(place);
    throw error;
  }
  await flushFolder(parent);
}
