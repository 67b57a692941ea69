import { join, posix, relative, resolve } from 'node:path';
import { type Checkout, type Repository, repositoryOf } from '../../git/checkouts';
import type { Copy, Place } from '../../model/place';
import { exists, realPath, relativePath, under } from '../paths';
import { inArchive, keptAt } from './archived';

/** An open folder in a repository that has more than one checkout. */
export interface Family {
  repository: Repository;
  /** The open folder as it is in each checkout, the host's own included. */
  roots: { root: string; checkout: Checkout }[];
}

/** An editor on Windows says `c:\shop` where the system says `C:\shop`, and its paths are compared as text. */
export const withDriveAs = (like: string, path: string): string =>
  /^[a-z]:/.test(like) ? path.replace(/^[A-Z]:/, (drive) => drive.toLowerCase()) : path;

export function familyOf(root: string, repository = repositoryOf(root)): Family | undefined {
  if (!repository || repository.checkouts.length < 2) return undefined;
  const way = relative(repository.own.folder, realPath(resolve(root)));
  const rootIn = (checkout: Checkout): string =>
    checkout === repository.own ? root : withDriveAs(root, join(checkout.folder, way));
  return { repository, roots: repository.checkouts.map((checkout) => ({ root: rootIn(checkout), checkout })) };
}

/** The same goal under another open folder. */
export const moved = ({ root, workspace, path, name, archived }: Place, to: string): Place => ({
  root: to,
  workspace: workspace === root ? to : join(to, relative(root, workspace)),
  folder: under(to, path),
  path,
  name,
  ...(archived && { archived }),
});

const archives = new WeakMap<Family, Map<string, boolean>>();

/** Whether a checkout has an archive for this goal's folder. Few have, and then nothing more is looked up. */
export function hasArchive(family: Family, place: Place): boolean {
  const known = archives.get(family) ?? new Map<string, boolean>();
  const folder = posix.dirname(inArchive(place).path);
  if (!known.has(folder))
    known.set(
      folder,
      family.roots.some(({ root }) => exists(join(root, folder))),
    );
  archives.set(family, known);
  return known.get(folder) === true;
}

/** Where a goal is, or would be, in every checkout. One may have archived it, and another not. */
export function copiesIn(family: Family, place: Place): { own: Copy; all: Copy[] } {
  const { repository, roots } = family;
  const mayBeArchived = hasArchive(family, place);
  const found = (at: Place): Place => (mayBeArchived && keptAt(at)) || at;
  const copyIn = (checkout: Checkout, at: Place): Copy => ({
    place: at,
    checkout: checkout.folder,
    branch: checkout.branch,
    isMain: checkout.isMain,
  });
  const own = copyIn(repository.own, place);
  const all = roots.map(({ root, checkout }) =>
    checkout === repository.own ? own : copyIn(checkout, found(moved(place, root))),
  );
  return { own, all };
}

/** The same for a goal in every worktree of a repository, and different for any other goal. */
export function keyOfGoal({ root, path }: Place, repository = repositoryOf(root)): string {
  const folder = join(realPath(root), path);
  return repository ? `${repository.commonDir}\n${relativePath(repository.own.folder, folder)}` : folder;
}

/** The paths whose `stat` changes when a copy of the goal is written, or a worktree comes or goes. */
export function pathsOfCopies(place: Place, files: readonly string[]): string[] {
  const repository = repositoryOf(place.root);
  const roots = familyOf(place.root, repository)?.roots ?? [place];
  const records = roots.flatMap(({ root }) => files.map((file) => join(root, file)));
  return repository ? [...records, join(repository.commonDir, 'worktrees')] : records;
}
