import { dirname, join, relative, resolve } from 'node:path';
import { repositoryOf } from '../../git/checkouts';
import type { Place } from '../../model/goal';
import { contains, exists, realPath, statOf } from '../paths';
import { defaultGoalFolders, goalsIn, placeIn, withArchives } from '../read/find';
import { hasRecord, inArchive, keptAt } from './archived';
import { type Family, familyOf, hasArchive, moved } from './places';
import { type Answers, withoutRemoved } from './removed';

export interface Reach {
  /** Look in this checkout only. */
  here?: boolean;
}

const othersIn = ({ repository, roots }: Family): Family['roots'] =>
  roots.filter(({ checkout }) => checkout !== repository.own && !checkout.fault);

/** A worktree may lie inside the open folder, where a goals folder with a wildcard finds its copies. */
function withoutNested(places: Place[], family: Family, root: string): Place[] {
  const real = realPath(root);
  const nested = othersIn(family).filter(({ checkout }) => checkout.folder !== real && contains(real, checkout.folder));
  return places.filter(({ path }) => !nested.some(({ checkout }) => contains(checkout.folder, join(real, path))));
}

/** A goal that this checkout or the main one has archived is archived, whatever an old worktree still holds. */
function isArchived(place: Place, family: Family | undefined): boolean {
  if (!family) return keptAt(place)?.archived === true;
  if (!hasArchive(family, place)) return false;
  const kept = family.roots.flatMap(({ root, checkout }) => {
    const at = keptAt(moved(place, root));
    return at ? { at, decides: checkout.isMain || checkout === family.repository.own } : [];
  });
  const deciding = kept.filter(({ decides }) => decides);
  return (deciding.length > 0 ? deciding : kept).some(({ at }) => at.archived);
}

export function goalsOfFamily(
  root: string,
  goalFolders: readonly string[],
  family: Family | undefined,
  answers?: Answers,
): Place[] {
  if (!family) return goalsIn(root, goalFolders);
  const own = withoutNested(goalsIn(root, goalFolders), family, root);
  const known = new Set(own.map(({ path }) => path));
  const others = othersIn(family).flatMap(({ root: there, checkout }) => {
    const found = goalsIn(there, goalFolders, (path) => !known.has(path)).filter(({ folder }) => hasRecord(folder));
    const fresh = withoutRemoved(family, checkout, withoutNested(found, family, there), answers);
    for (const { path } of fresh) known.add(path);
    return fresh.map((place) => moved(place, root));
  });
  const all = others.length === 0 ? own : [...own, ...others].sort((a, b) => (a.path < b.path ? -1 : 1));
  return all.filter((place) => isArchived(place, family) === !!place.archived);
}

/** The goals of an open folder, with those that only other worktrees have so far. */
export function findGoals(root: string, goalFolders: readonly string[] = defaultGoalFolders, reach?: Reach): Place[] {
  const top = resolve(root);
  if (reach?.here) return goalsIn(top, goalFolders).map((place) => ({ ...place, here: true }));
  return goalsOfFamily(top, goalFolders, familyOf(top));
}

export const findArchived = (
  root: string,
  goalFolders: readonly string[] = defaultGoalFolders,
  reach?: Reach,
): Place[] => findGoals(root, withArchives(goalFolders), reach).filter(({ archived }) => archived);

/** Whether another worktree has a goal that this checkout lacks, and that nobody removed from it. */
export const isElsewhere = (place: Place, family: Family): boolean =>
  othersIn(family).some(
    ({ root, checkout }) => hasRecord(join(root, place.path)) && withoutRemoved(family, checkout, [place]).length > 0,
  );

export function goalExists(place: Place): boolean {
  if (exists(place.folder)) return true;
  const family = place.here ? undefined : familyOf(place.root);
  return family !== undefined && isElsewhere(place, family);
}

/** The place of a goal given by id or by path, whether or not it exists yet. */
export function placeOf(
  root: string,
  goal: string,
  goalFolders: readonly string[] = defaultGoalFolders,
  reach?: Reach,
): Place | { error: string } {
  const place = placeIn(root, goal, goalFolders);
  if ('error' in place) return place;
  const family = reach?.here ? undefined : familyOf(place.root);
  const homes =
    goalFolders.length < 2 || exists(place.folder) || /[/\\]/.test(goal) ? [] : findArchived(root, goalFolders, reach);
  const archived = isArchived(place, family) ? inArchive(place) : homes.find(({ name }) => name === goal);
  if (reach?.here) return { ...(archived ?? place), here: true };
  if (archived) return archived;
  // Another worktree may have it in another of the goals folders.
  const isCertain = goalFolders.length < 2 || exists(place.folder);
  return isCertain ? place : (findGoals(root, goalFolders).find(({ name }) => name === goal) ?? place);
}

const hasGoals = (folder: string): boolean => statOf(join(folder, 'work', 'goals'))?.isDirectory() === true;

/** The nearest folder with `work/goals`, in this checkout or at the same place in another worktree. */
export function findWorkspace(start: string): string {
  if (hasGoals(start)) return resolve(start);
  let repository = repositoryOf(start);
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    const real = realPath(folder);
    if (repository && !contains(repository.own.folder, real)) repository = repositoryOf(folder);
    const way = repository && relative(repository.own.folder, real);
    if (hasGoals(folder) || repository?.checkouts.some((each) => hasGoals(join(each.folder, way ?? '')))) return folder;
    // A worktree inside its main checkout is a workspace of its own.
    if (way === '' && !repository?.own.isMain) return folder;
    if (dirname(folder) === folder) return resolve(start);
  }
}
