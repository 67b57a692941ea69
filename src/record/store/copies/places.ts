import { join, relative, resolve } from 'node:path';
import { type Checkout, type Repository, repositoryOf } from '../../git/checkouts';
import type { Copy, Place } from '../../model/place';
import { realPath, relativePath } from '../paths';

/** An open folder in a repository that has more than one checkout. */
export interface Family {
  repository: Repository;
  /** The open folder as it is in each checkout, the host's own included. */
  roots: { root: string; checkout: Checkout }[];
}

export function familyOf(root: string, repository = repositoryOf(root)): Family | undefined {
  if (!repository || repository.checkouts.length < 2) return undefined;
  const way = relative(repository.own.folder, realPath(resolve(root)));
  const rootIn = (checkout: Checkout): string => (checkout === repository.own ? root : join(checkout.folder, way));
  return { repository, roots: repository.checkouts.map((checkout) => ({ root: rootIn(checkout), checkout })) };
}

/** The same goal under another open folder. */
export const moved = ({ root, workspace, path, name }: Place, to: string): Place => ({
  root: to,
  workspace: workspace === root ? to : join(to, relative(root, workspace)),
  folder: join(to, path),
  path,
  name,
});

/** Where a goal is, or would be, in every checkout. */
export function copiesIn({ repository, roots }: Family, place: Place): { own: Copy; all: Copy[] } {
  const copyIn = (checkout: Checkout, at: Place): Copy => ({
    place: at,
    checkout: checkout.folder,
    branch: checkout.branch,
    isMain: checkout.isMain,
  });
  const own = copyIn(repository.own, place);
  const all = roots.map(({ root, checkout }) =>
    checkout === repository.own ? own : copyIn(checkout, moved(place, root)),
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
