import { randomBytes } from 'node:crypto';
import { renameSync, rmSync, unlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { journalName, stagedPath, stagedSuffix } from '../journal';
import { codeOf, confine, namesIn, statOf, unlessFailing } from '../paths';
import type { Sources } from '../read/sources';

export const newToken = (): string => randomBytes(6).toString('hex');

export const remove = (path: string): void => unlessFailing(() => unlinkSync(path));
export const removeFolder = (path: string): void => unlessFailing(() => rmSync(path, { recursive: true }));

/** Such as `.new.4711.9f2c41d07be3.mosaic-staged`. A new goal has no lock, so the name says which process fills it. */
export const stagedFolderIn = (goalsFolder: string): string =>
  join(goalsFolder, `.new.${process.pid}.${newToken()}${stagedSuffix}`);

/** A process id may be in use again, so a staged folder this old goes whether or not that id is running. */
const abandonedMs = 60_000;
const isOld = (path: string): boolean => Date.now() - (statOf(path)?.ctimeMs ?? 0) > abandonedMs;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Removes what a killed `create` left in a goals folder. */
export function sweepGoalsFolder(folder: string): void {
  for (const name of namesIn(folder).filter((each) => each.endsWith(stagedSuffix))) {
    const pid = Number(/^\.new\.(\d+)\./.exec(name)?.[1]);
    if (!pid || (isRunning(pid) && !isOld(join(folder, name)))) continue;
    // A live writer in another container looks dead from here. If we had deleted only its GOAL.md when it renames the
    // folder into place, half a goal would appear. Moving the folder away first makes its rename fail instead.
    const doomed = stagedFolderIn(folder);
    unlessFailing(() => renameSync(join(folder, name), doomed));
    removeFolder(doomed);
  }
}

/** Whether a path is like `.tasks.md.9f2c41d07be3.mosaic-staged` beside the target `tasks.md`, whatever its token. */
const isStagedFor = (target: string, path: string): boolean =>
  path === stagedPath(target, path.split('.').at(-2) ?? '');

/** Removes what a killed commit left behind. Only for the holder of the lock, when there is nothing to finish. */
export function sweep({ place, files }: Sources, folder: string): void {
  // While GOAL.md or HISTORY.md cannot be read, an interrupted commit looks abandoned. Its files must outlast that.
  if (files.goal.problem || files.history.problem) return;
  remove(join(folder, journalName));
  const targets = [files.goal.real, files.tasks?.real].filter((real) => real !== undefined);
  for (const name of namesIn(folder))
    if (name.startsWith('.') && name.endsWith(stagedSuffix)) remove(join(folder, name));
  // With `tasks: docs/plan.md`, files are staged in `docs`, where another goal may be staging its own.
  for (const target of targets.filter((real) => dirname(real) !== folder)) {
    const staged = namesIn(dirname(target)).map((name) => join(dirname(target), name));
    staged.filter((path) => isStagedFor(target, path)).forEach(remove);
  }
  const goalsFolder = confine(place.root, dirname(place.folder));
  if (goalsFolder) sweepGoalsFolder(goalsFolder);
}
