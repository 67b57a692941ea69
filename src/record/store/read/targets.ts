import { isAbsolute, join, resolve } from 'node:path';
import type { Goal } from '../../model/goal';
import { type Placed, sourceOf, workPlaceOf } from '../../model/place';
import { outOfArchive } from '../copies/archived';
import { confine, contains, realPath, statOf, unlessFailing } from '../paths';
import { followingGoal } from './renamed';

/** All that is needed to follow a record's pointers. */
export type Origin = Pick<Goal, 'place' | 'recordedWorkspace' | 'recordedId' | 'copies'>;

/** Where one of a goal's `files`, or the file of a location, is. */
export const absolutePath = (goal: Placed, file: string): string => resolve(sourceOf(goal).root, file);

const withSlashes = (path: string): string => path.replaceAll('\\', '/');
const position = /(?:#[^#/]*|:\d{1,9}(?:[:-]\d{1,9})?)$/;

function pathsOf(origin: Origin, path: string): string[] {
  const place = workPlaceOf(origin);
  const { recordedWorkspace } = origin;
  const recorded = withSlashes(recordedWorkspace).replace(/\/?$/, '/');
  const rebased =
    recorded !== '/' && path.startsWith(recorded) ? [join(place.workspace, path.slice(recorded.length))] : [];
  if (isAbsolute(path)) {
    const realRoot = realPath(place.root);
    const here = contains(realRoot, path) ? join(place.root, resolve(path).slice(realRoot.length)) : resolve(path);
    return [...rebased, here];
  }
  // Absolute on another system, or in someone's home folder.
  if (/^(?:[a-z]:|~)\//i.test(path)) return rebased;
  // A link such as `../../../docs/plan.md` was written before the folder moved down into the archive.
  const former = place.archived && path.startsWith('..') ? [outOfArchive(place).folder] : [];
  return [...rebased, ...[...former, place.folder, place.workspace, place.root].map((base) => resolve(base, path))];
}

/** Where a target may be, likeliest first. A name may really hold `#` or `%`, so it is tried as written too. */
export function candidatesOf(origin: Origin, target: string): string[] {
  const written = withSlashes(target);
  const bare = written.replace(position, '');
  const spellings = new Set([written, bare, unlessFailing(() => decodeURIComponent(bare)) ?? bare]);
  const place = workPlaceOf(origin);
  const paths = [...spellings]
    .filter(Boolean)
    .flatMap((path) => pathsOf(origin, path))
    .map((path) => followingGoal(place, origin.recordedId, path));
  return [...new Set(paths)].filter((path) => contains(place.root, path));
}

export type Found = { path: string; real: string } | 'missing' | 'outside';

export function findTarget(origin: Origin, target: string): Found {
  const candidates = candidatesOf(origin, target);
  let answer: Found = candidates.length > 0 ? 'missing' : 'outside';
  for (const path of candidates.filter((each) => statOf(each))) {
    const real = confine(workPlaceOf(origin).root, path);
    if (real) return { path, real };
    answer = 'outside';
  }
  return answer;
}

/** The file that a pointer names, if it exists inside the workspace, and the line of `#L12` or `:12`. */
export function resolvePointer(origin: Origin, target: string): { file: string; line?: number } | undefined {
  const inWork = findTarget(origin, target);
  const found =
    inWork === 'missing' ? findTarget({ ...origin, place: sourceOf(origin), copies: undefined }, target) : inWork;
  if (typeof found === 'string') return undefined;
  const suffix = position.exec(target)?.[0] ?? '';
  const line = found.path.endsWith(suffix) ? 0 : Number(/^(?:#L?|:)(\d+)(?:$|[-:C])/i.exec(suffix)?.[1]);
  return line ? { file: found.path, line } : { file: found.path };
}
