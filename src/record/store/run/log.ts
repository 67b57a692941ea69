import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Place } from '../../model/goal';
import { confine, namesIn, realPath } from '../paths';
import { remove } from '../write/leftovers';

const logsFolder = 'runs';
/** For each criterion. */
const keptLogs = 3;

/** `AC1-20261229T101500123Z.txt`. Repositories often ignore `*.log`. */
const logName = /^(.+)-\d{8}T\d{9}Z\.txt$/;

/** A link could lead a write, or a removal, anywhere. */
function folderFor(place: Place): string {
  const folder = join(realPath(place.folder), logsFolder);
  if (confine(place.root, join(place.folder, logsFolder)) !== folder)
    throw new Error(`${place.path}/${logsFolder} is a link, and logs are kept only in the goal's own folder`);
  return folder;
}

/** From the goal's folder. */
export function logPath(criterion: string, time: Date): string {
  const stem = criterion.replace(/[^\p{L}\p{N}_-]/gu, '_').slice(0, 40);
  return `${logsFolder}/${stem}-${time.toISOString().replace(/[-:.]/g, '')}.txt`;
}

export function writeLog(place: Place, log: string, text: string): void {
  const folder = folderFor(place);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, basename(log)), text, { flag: 'wx' });
}

export const removeLog = (place: Place, log: string): void => remove(join(place.folder, log));

/**
 * Removes the older logs of the criterion that `log` is the newest of. Clocks differ, so that one always stays. So do
 * those `inUse`: a criterion that a merge has renumbered still has its log under the old id.
 */
export function pruneLogs(place: Place, log: string, inUse: readonly string[]): void {
  const newest = basename(log);
  const folder = folderFor(place);
  const stemOf = (name: string): string | undefined => logName.exec(name)?.[1];
  const older = namesIn(folder).filter((name) => name !== newest && stemOf(name) === stemOf(newest));
  for (const name of older.sort().slice(0, 1 - keptLogs))
    if (!inUse.includes(`${logsFolder}/${name}`)) remove(join(folder, name));
}
