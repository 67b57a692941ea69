import { beforeFirstCommit, commitThatAdded, resolveCommit } from './commits';
import type { CheckoutContent } from './content';
import { filesLandedFrom, findMainBranch, lastTakenFromMain } from './main-branch';
import { gitText, runGit } from './run';
import { type FileChange, ScratchIndex } from './scratch-index';
import { fromBytes, toBytes } from './status';

/** What a checkout held when a verdict was given. */
interface Judged {
  commit?: string;
  tree?: string;
}

export interface DeliveryQuery {
  /** The goal's folder and its GOAL.md, from the top of the checkout. */
  folder: string;
  record: string;
  startCommit?: string;
  /** Compare with what a verdict was given on, instead of with the start. */
  since?: Judged;
  /** End at what a verdict was given on, if git still has that, instead of at the files as they are. */
  until?: Judged;
  patch?: boolean;
  /** Store the delivered tree in the repository, so that a later review can compare with it. */
  keep?: boolean;
}

export interface Origin {
  /** `record`: the commit that added GOAL.md. `head`: there is no such commit either. */
  kind: 'start' | 'record' | 'head' | 'verdict' | 'verdict-commit';
  /** Absent when the work starts before the first commit. */
  commit?: string;
  /** The repository lacks the recorded start or, being shallow, perhaps the commit that really added the record. */
  uncertain?: boolean;
}

/** What a checkout holds beyond the point that a goal started from. */
export interface Delivery {
  origin: Origin;
  /** Present when the work has a branch of its own. `leftOut` is the last commit whose changes count as main's. */
  main?: { name: string; leftOut?: string };
  /** Present when it ends at `until`. */
  end?: { commit: string };
  tree: string;
  files: (FileChange & { uncommitted: boolean })[];
  patch?: string;
}

/** An id, and not a name that moves, such as HEAD. */
const isId = (text: string | undefined): text is string => /^[\da-f]{7,64}$/i.test(text ?? '');

const mergeBase = (top: string, one?: string, other?: string): Promise<string | undefined> | undefined =>
  one && other ? gitText(top, ['merge-base', one, other]) : undefined;

/** Git drops a tree that nothing refers to after some weeks, and a clone never has it. */
async function stillStored(top: string, { commit, tree }: Judged = {}): Promise<Judged> {
  return {
    commit: isId(commit) ? await resolveCommit(top, commit) : undefined,
    tree: isId(tree) && (await runGit(top, ['cat-file', '-e', `${tree}^{tree}`])).ok ? tree : undefined,
  };
}

async function originOf(top: string, head: string | undefined, query: DeliveryQuery): Promise<Origin> {
  const { since, startCommit, record } = query;
  const judged = await stillStored(top, since);
  if (judged.tree) return { kind: 'verdict', commit: judged.commit };
  if (judged.commit) return { kind: 'verdict-commit', commit: judged.commit };
  if (startCommit === beforeFirstCommit) return { kind: 'start' };
  // A start that the branch does not hold, as after a rebase, counts from where the two parted.
  const start = isId(startCommit) && (await mergeBase(top, startCommit, head));
  if (start) return { kind: 'start', commit: start };
  const added = head && (await commitThatAdded(top, record));
  const uncertain = isId(startCommit) || (await gitText(top, ['rev-parse', '--is-shallow-repository'])) === 'true';
  return added ? { kind: 'record', commit: added, uncertain } : { kind: 'head', commit: head, uncertain };
}

/** Rejects with `GitUnanswered`. */
export async function deliveryOf(content: CheckoutContent, query: DeliveryQuery): Promise<Delivery> {
  const { top, status } = content;
  const { branch } = status;
  const until = await stillStored(top, query.until);
  const end = until.commit && until.tree ? { commit: until.commit } : undefined;
  const head = end?.commit ?? status.commit;
  const [origin, found] = await Promise.all([originOf(top, head, query), findMainBranch(top)]);
  const isOnMain = found?.name === branch;
  const lastTaken = found && head && (end || !isOnMain) ? await lastTakenFromMain(top, found, head) : undefined;
  // Work that ended on a branch is told from main's even after main has merged it, unless by a fast-forward.
  const main = isOnMain && (!end || lastTaken === head) ? undefined : found;
  const taken = main && lastTaken;
  const hadAtOrigin = await mergeBase(top, origin.commit, taken);
  const leftOut = taken === hadAtOrigin ? undefined : taken;
  const landed =
    leftOut && hadAtOrigin && branch && !isOnMain ? await filesLandedFrom(top, branch, hadAtOrigin, leftOut) : [];
  const isWork = (path: string): boolean => !content.isInGoalFolder(path) && !path.startsWith(query.folder);

  return ScratchIndex.use(top, query.keep ? 'kept' : 'dropped', async (index) => {
    const start = (origin.kind === 'verdict' ? query.since?.tree : origin.commit) ?? (await index.emptyTree());
    const base = leftOut
      ? await index.overlay(start, hadAtOrigin ?? (await index.emptyTree()), leftOut, new Set(landed))
      : start;
    const tree = (end && until.tree) ?? (await index.treeOf(content));
    const uncommitted = new Set(end ? [] : status.changed);
    const files = (await index.compare(base, tree))
      .filter(({ path, from = path }) => isWork(path) || isWork(from))
      .map((change) => ({ ...change, uncommitted: uncommitted.has(toBytes(change.path)) }));
    const patch = query.patch
      ? await index.patch(base, tree, [query.folder, ...content.goalFolders.map(fromBytes)])
      : undefined;
    return { origin, main: main && { name: main.name, leftOut }, end, tree, files, patch };
  });
}

/** A file as the repository has it under an id, with this checkout's line endings. */
export async function storedFile(top: string, id: string, path: string): Promise<Buffer | undefined> {
  const result = isId(id) ? await runGit(top, ['cat-file', '--filters', `--path=${path}`, id]) : undefined;
  return result?.ok ? result.stdout : undefined;
}
