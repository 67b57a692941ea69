import { resolve } from 'node:path';
import { outsideScope, type ScopePaths, scopePaths } from '../../checks/scope';
import { lastVerdictOnWork } from '../../checks/reviewed';
import type { Delivery, Origin } from '../../git/delivery';
import type { Goal, Place } from '../../model/goal';
import { workPlaceOf } from '../../model/place';
import { Contents, type Unseen } from '../content/contents';
import { confine, realPath, relativePath, statOf } from '../paths';
import { sha256 } from '../read/content';

export type ReviewedFile = Delivery['files'][number] & {
  /** From the workspace, as the scope would name it. `path` is from the top of the checkout. */
  name: string;
  outsideScope: boolean;
};

/** The work that a goal has delivered. */
export interface Review {
  /** The same for as long as all the goal's changes are. An approval that quotes it is refused if they differ. */
  id: string;
  /** The absolute folder of the checkout in which the work was done. */
  checkout: string;
  branch?: string;
  commit?: string;
  origin: Origin;
  main?: Delivery['main'];
  /** Where the changes end. A satisfied goal's work ends at its approval; without one, `later` work is shown too. */
  end: 'now' | 'approval' | 'later';
  tree: string;
  files: ReviewedFile[];
  scope: ScopePaths;
  patch?: string;
}

export interface ReviewOptions {
  /** Show only what changed since the last verdict. */
  sinceVerdict?: boolean;
  patch?: boolean;
  keep?: boolean;
  contents?: Contents;
}

/** `changed` are the names of changed files, some of which are no longer there. */
export const scopeOf = ({ scope }: Goal, place: Place, changed: string[] = []): ScopePaths =>
  scopePaths(scope, (path) => {
    const real = confine(place.root, resolve(place.workspace, path));
    const stats = real ? statOf(real) : undefined;
    if (stats) return stats.isDirectory() ? 'folder' : 'file';
    if (changed.includes(path)) return 'file';
    return changed.some((name) => name.startsWith(`${path}/`)) ? 'folder' : undefined;
  });

/** What a goal changed, from where it started to its checkout as it stands or as it was approved. It changes nothing in the repository. */
export async function reviewOf(goal: Goal, options: ReviewOptions = {}): Promise<Review | Unseen> {
  const { sinceVerdict, patch, keep, contents = new Contents() } = options;
  const place = workPlaceOf(goal);
  const { startCommit } = goal;
  const verdict = lastVerdictOnWork(goal.history);
  const since = sinceVerdict ? verdict : undefined;
  const isSatisfied = goal.state === 'satisfied';
  const until = isSatisfied && verdict?.verdict === 'approve' ? verdict : undefined;
  const whole = await contents.delivery(place, { startCommit, until, keep, patch: patch && !since });
  const shown = since ? await contents.delivery(place, { startCommit, since, patch }) : whole;
  if ('unseen' in whole) return whole;
  if ('unseen' in shown) return shown;

  const { top, status } = shown.content;
  const workspace = realPath(place.workspace);
  const nameOf = (path: string): string => (workspace === top ? path : relativePath(workspace, resolve(top, path)));
  const scope = scopeOf(
    goal,
    place,
    whole.files.map(({ path }) => nameOf(path)),
  );
  const isOutside = outsideScope(scope);
  return {
    id: sha256(JSON.stringify(whole.files.map(({ path, from, after }) => [path, from, after]))).slice(0, 12),
    checkout: top,
    branch: shown.end ? undefined : status.branch,
    commit: shown.end?.commit ?? status.commit,
    end: shown.end ? 'approval' : isSatisfied ? 'later' : 'now',
    origin: shown.origin,
    main: shown.main,
    tree: shown.tree,
    files: shown.files.map((file) => ({
      ...file,
      name: nameOf(file.path),
      outsideScope: [file.path, file.from ?? file.path].map(nameOf).some(isOutside),
    })),
    scope,
    patch: shown.patch,
  };
}

/** The file that one side of a change held, by git's id. */
export async function reviewedText(checkout: string, id: string, path: string): Promise<Buffer | undefined> {
  return (await import('../../git/delivery')).storedFile(checkout, id, path);
}
