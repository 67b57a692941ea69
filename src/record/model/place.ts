import * as z from 'zod';
import { type Infer, lazy } from './lazy';

export const placeSchema = lazy(() =>
  z.object({
    /** The absolute folder that the host has open. Outside it, only its counterparts in other worktrees are read. */
    root: z.string(),
    /** The absolute folder that holds the goal's `work/goals`; `root` for any other goals folder. */
    workspace: z.string(),
    /** The goal's absolute folder, which identifies it. It need not exist if another worktree has the goal. */
    folder: z.string(),
    /** `folder` relative to `root`, with forward slashes. */
    path: z.string(),
    name: z.string(),
    /** Only the copy in this checkout is read and written. */
    here: z.boolean().optional(),
    /** `folder` is in the `archive` of a goals folder. */
    archived: z.boolean().optional(),
  }),
);
export type Place = Infer<typeof placeSchema>;

const copySchema = lazy(() =>
  z.object({
    place: placeSchema(),
    /** The absolute top folder of the worktree. */
    checkout: z.string(),
    /** With a detached HEAD, the start of the commit's id. */
    branch: z.string(),
    /** The repository's first checkout, as opposed to one that `git worktree add` made. */
    isMain: z.boolean(),
  }),
);
/** A goal in one checkout of a repository. */
export type Copy = Infer<typeof copySchema>;

export const copiesSchema = lazy(() =>
  z.object({
    /** In the checkout that the host has open. */
    own: copySchema(),
    /** The newest, from which the goal was read. */
    read: copySchema(),
    /** In the checkout against which evidence is judged. */
    work: copySchema(),
    /** Each has entries that `read` lacks, and lacks some of its. */
    diverged: z.array(copySchema()),
  }),
);
export type Copies = Infer<typeof copiesSchema>;

export interface Placed {
  place: Place;
  copies?: Copies;
}

/** Where a goal's three files were read. Its `files` and locations are relative to this place's root. */
export const sourceOf = ({ place, copies }: Placed): Place => copies?.read.place ?? place;

/** Where the work is done: evidence is judged, commands run and diffs are taken there. */
export const workPlaceOf = ({ place, copies }: Placed): Place => copies?.work.place ?? place;

/** The copy that was read, if that is in another checkout than the host's own. */
export const copyElsewhere = ({ copies }: Pick<Placed, 'copies'>): Copy | undefined =>
  copies && copies.read.checkout !== copies.own.checkout ? copies.read : undefined;

/** Such as "the worktree /src/shop-search (search)". */
export const describeCopy = ({ checkout, branch, isMain }: Omit<Copy, 'place'>): string =>
  `the ${isMain ? 'main checkout' : 'worktree'} ${checkout}${branch && ` (${branch})`}`;

/** The checkouts besides the host's own in which something is going on with a goal, that of the work first. */
export function otherCheckouts({ copies }: Pick<Placed, 'copies'>): Copy[] {
  const all = copies ? [copies.work, copies.read, ...copies.diverged] : [];
  const byFolder = new Map(all.map((copy) => [copy.checkout, copy]));
  return [...byFolder.values()].filter(({ checkout }) => checkout !== copies?.own.checkout);
}

export const branchOf = ({ branch, checkout }: Copy): string => branch || checkout;

/** For a list of facts about a goal. Empty where the newest copy is the host's own. */
export function whereNewest(goal: Pick<Placed, 'copies'>): string {
  const copy = copyElsewhere(goal);
  return copy ? `In ${describeCopy(copy)}` : '';
}
