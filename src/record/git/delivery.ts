import { beforeFirstCommit, commitThatAdded, resolveCommit } from './commits';
import type { CheckoutContent } from './content';
import { filesLandedFrom, findMainBranch, lastTakenFromMain } from './main-branch';
import { gitText, runGit } from './run';
import { type FileChange, ScratchIndex } from './scratch-index';
import { fromBytes, toBytes } from './status';

export interface DeliveryQuery {
  /** The goal's folder and its GOAL.md, from the top of the checkout. */
  folder: string;
  record: string;
  startCommit?: string;
  /** Compare with what a verdict was given on, instead of with the start. */
  since?: { commit?: string; tree?: string };
  patch?: boolean;
  /** Store the delivered tree in the repository, so that a later review can compare with it. */
  keep?: boolean;
}

export interface Origin {
  /** `record`: the commit that added GOAL.md. `head`: there is no such commit either. */
  kind: 'start' | 'record' | 'head' | 'verdict' | 'verdict-commit';
  /** Absent when the work starts before the first commit. */
  commit?: string;
}

/** What a checkout holds beyond the point that a goal started from. */
export interface Delivery {
  origin: Origin;
  /** Present when the work has a branch of its own. `leftOut` is the last commit whose changes count as main's. */
  main?: { name: string; leftOut?: string };
  tree: string;
  files: (FileChange & { uncommitted: boolean })[];
  patch?: string;
}

/** An id, and not a name that moves, such as HEAD. */
const isId = (text: string | undefined): text is string => /^[\da-f]{7,64}$/i.test(text ?? '');

const mergeBase = (top: string, one?: string, other?: string): Promise<string | undefined> | undefined =>
  one && other ? gitText(top, ['merge-base', one, other]) : undefined;

async function originOf(top: string, head: string | undefined, query: DeliveryQuery): Promise<Origin> {
  const { since, startCommit, record } = query;
  const judged = isId(since?.commit) ? await resolveCommit(top, since.commit) : undefined;
  // Git drops a tree that nothing refers to after some weeks, and a clone never has it.
  if (isId(since?.tree) && (await runGit(top, ['cat-file', '-e', `${since.tree}^{tree}`])).ok)
    return { kind: 'verdict', commit: judged };
  if (judged) return { kind: 'verdict-commit', commit: judged };
  if (startCommit === beforeFirstCommit) return { kind: 'start' };
  // A start that the branch does not hold, as after a rebase, counts from where the two parted.
  const start = isId(startCommit) && (await mergeBase(top, startCommit, head));
  if (start) return { kind: 'start', commit: start };
  const added = head && (await commitThatAdded(top, record));
  return added ? { kind: 'record', commit: added } : { kind: 'head', commit: head };
}

/** Rejects with `GitUnanswered`. */
export async function deliveryOf(content: CheckoutContent, query: DeliveryQuery): Promise<Delivery> {
  const { top, status } = content;
  const { commit: head, branch } = status;
  const [origin, found] = await Promise.all([originOf(top, head, query), findMainBranch(top)]);
  const main = found?.name === branch ? undefined : found;
  const taken = main && head ? await lastTakenFromMain(top, main, head) : undefined;
  const hadAtOrigin = await mergeBase(top, origin.commit, taken);
  const leftOut = taken === hadAtOrigin ? undefined : taken;
  const landed = leftOut && hadAtOrigin && branch ? await filesLandedFrom(top, branch, hadAtOrigin, leftOut) : [];
  const isWork = (path: string): boolean => !content.isInGoalFolder(path) && !path.startsWith(query.folder);

  return ScratchIndex.use(top, query.keep ? 'kept' : 'dropped', async (index) => {
    const start = (origin.kind === 'verdict' ? query.since?.tree : origin.commit) ?? (await index.emptyTree());
    const base = leftOut
      ? await index.overlay(start, hadAtOrigin ?? (await index.emptyTree()), leftOut, new Set(landed))
      : start;
    const tree = await index.treeOf(content);
    const uncommitted = new Set(status.changed);
    const files = (await index.compare(base, tree))
      .filter(({ path, from = path }) => isWork(path) || isWork(from))
      .map((change) => ({ ...change, uncommitted: uncommitted.has(toBytes(change.path)) }));
    const patch = query.patch
      ? await index.patch(base, tree, [query.folder, ...content.goalFolders.map(fromBytes)])
      : undefined;
    return { origin, main: main && { name: main.name, leftOut }, tree, files, patch };
  });
}

/** A file as the repository has it under an id, with this checkout's line endings. */
export async function storedFile(top: string, id: string, path: string): Promise<Buffer | undefined> {
  const result = isId(id) ? await runGit(top, ['cat-file', '--filters', `--path=${path}`, id]) : undefined;
  return result?.ok ? result.stdout : undefined;
}
