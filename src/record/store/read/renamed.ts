import { dirname, join, relative, sep } from 'node:path';
import { fileNames, limits } from '../../model/fields';
import type { Place } from '../../model/goal';
import { confine, contains, exists, unlessFailing } from '../paths';
import { readBytes } from './content';
import { isRecordName } from './find';

/** The id in a title such as `# History: search-p95`, which stays when the id in GOAL.md is corrected. */
function idInTitle({ root, folder }: Place): string | undefined {
  const real = confine(root, join(folder, fileNames.history));
  const start = real && unlessFailing(() => readBytes(real, limits.bytes.history).toString('utf8', 0, 200));
  return start && /^\W*History\W+(\S+)/i.exec(start)?.[1];
}

/**
 * A goal's record names the files in its own folder by the folder's name at the time. After `mv g g2` or `cp -r g g2`,
 * `work/goals/g/evidence/run.log` in g2's record means g2's file. Any other path is returned as it is.
 */
export function followingGoal(place: Place, recordedId: string | undefined, path: string): string {
  const { folder } = place;
  const parent = dirname(folder);
  // An archived goal is one folder further down.
  const goals = /[\\/]archive$/.test(parent) && !contains(parent, path) ? dirname(parent) : parent;
  if (!contains(goals, path) || contains(folder, path)) return path;
  const [name = '', ...rest] = relative(goals, path).split(sep);
  if (rest.length === 0 || isRecordName(rest.join('/'))) return path;
  const own = join(folder, ...rest);
  const isFormer = name === recordedId || (exists(join(goals, name)) ? name === idInTitle(place) : exists(own));
  return isFormer ? own : path;
}
