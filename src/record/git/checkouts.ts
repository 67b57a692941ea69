import { readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { causeOf, exists, isMissing, namesIn, realPath, statOf, unlessFailing } from '../store/paths';
import { isGitAllowed } from './run';

// Every command needs the worktrees, and starting git would take longer than some commands do. So this reads the few
// one-line files that gitrepository-layout(5) documents for them.

export interface Checkout {
  /** Its top folder, with links followed. */
  folder: string;
  /** Where its own HEAD and index are. */
  gitDir: string;
  branch: string;
  isMain: boolean;
  /** Why it cannot be read, to follow a colon. */
  fault?: string;
}

export interface Repository {
  /** What all the checkouts share. It identifies the repository. */
  commonDir: string;
  own: Checkout;
  /** The main checkout first, unless the repository is bare. */
  checkouts: Checkout[];
}

const lineOf = (file: string): string => readFileSync(file, 'utf8').trim();

/** Follows a file such as `gitdir: ../shop/.git/worktrees/search`. Throws if it cannot be read. */
function linkedGitDir(checkout: string): string | undefined {
  const path = /^gitdir: (.+)/.exec(lineOf(join(checkout, '.git')))?.[1];
  return path && resolve(checkout, path);
}

function branchOf(gitDir: string): string {
  const head = unlessFailing(() => lineOf(join(gitDir, 'HEAD'))) ?? '';
  if (!head.startsWith('ref: ')) return head.slice(0, 7);
  // A repository that keeps its references in a reftable has `refs/heads/.invalid` here.
  return head.replace(/^ref: (?:refs\/heads\/)?/, '').replace(/^\.invalid$/, '');
}

function mainCheckout(commonDir: string): Checkout | undefined {
  const config = unlessFailing(() => lineOf(join(commonDir, 'config'))) ?? '';
  if (/^\s*bare\s*=\s*true/im.test(config)) return undefined;
  // A submodule's repository is kept apart from its files: `worktree = ../../../vendor/lib`.
  const apart = /^\s*worktree\s*=\s*"?(.+?)"?\s*$/im.exec(config)?.[1];
  if (!apart && basename(commonDir) !== '.git') return undefined;
  const main = { folder: realPath(resolve(commonDir, apart ?? '..')), gitDir: commonDir, isMain: true };
  try {
    lineOf(join(commonDir, 'HEAD'));
    return { ...main, branch: branchOf(commonDir) };
  } catch (error) {
    const hidden = 'it is not visible from here, as in a sandbox or a container';
    return { ...main, branch: '', fault: isMissing(error) ? hidden : causeOf(error) };
  }
}

/** Nothing for a worktree that was deleted by hand, or whose folder now belongs to another repository. */
function linkedCheckout(gitDir: string): Checkout | undefined {
  const link = unlessFailing(() => lineOf(join(gitDir, 'gitdir')));
  if (!link) return undefined;
  const folder = realPath(dirname(resolve(gitDir, link)));
  const checkout = { folder, gitDir, branch: branchOf(gitDir), isMain: false };
  try {
    const back = linkedGitDir(folder);
    return back && (back === gitDir || realPath(back) === gitDir) ? checkout : undefined;
  } catch (error) {
    if (statOf(join(folder, '.git'))?.isDirectory()) return undefined;
    if (!isMissing(error)) return { ...checkout, fault: causeOf(error) };
    const isAway = exists(join(gitDir, 'locked')) && !exists(folder);
    return isAway ? { ...checkout, fault: 'it is locked, and its folder is not there now' } : undefined;
  }
}

function nearestCheckout(start: string): { folder: string; gitDir: string } | undefined {
  for (let folder = realPath(resolve(start)); ; folder = dirname(folder)) {
    const stats = statOf(join(folder, '.git'));
    const gitDir = stats?.isDirectory() ? join(folder, '.git') : stats && unlessFailing(() => linkedGitDir(folder));
    if (gitDir) return { folder, gitDir: realPath(gitDir) };
    if (dirname(folder) === folder) return undefined;
  }
}

function commonDirOf(gitDir: string): string {
  if (basename(dirname(gitDir)) !== 'worktrees') return gitDir;
  const written = unlessFailing(() => lineOf(join(gitDir, 'commondir')));
  // A sandbox may show a worktree and hide its repository.
  return written === undefined && exists(join(gitDir, 'HEAD')) ? gitDir : resolve(gitDir, written ?? '../..');
}

/** The checkout that a folder lies in, without a look at the others. Nothing in Restricted Mode. */
export function checkoutOf(folder: string): (Checkout & Pick<Repository, 'commonDir'>) | undefined {
  const found = isGitAllowed() ? nearestCheckout(folder) : undefined;
  if (!found) return undefined;
  const commonDir = commonDirOf(found.gitDir);
  return { ...found, commonDir, branch: branchOf(found.gitDir), isMain: found.gitDir === commonDir };
}

let recent: Map<string, { at: number; repository: Repository }> | undefined;
const recentMs = 250;

/** For a process that does one thing and ends: its steps share one look at the worktrees, unless it has had to wait. */
export function shareRecentLooks(): void {
  recent = new Map();
}

/** The repository that a folder lies in, with its worktrees. Nothing in Restricted Mode. Starts no process. */
export function repositoryOf(folder: string): Repository | undefined {
  const known = recent?.get(folder);
  if (known && Date.now() - known.at < recentMs) return known.repository;
  const found = checkoutOf(folder);
  if (!found) return undefined;
  const { commonDir, ...own } = found;
  const worktrees = join(commonDir, 'worktrees');
  const others = [
    own.isMain ? undefined : mainCheckout(commonDir),
    ...namesIn(worktrees).map((name) => linkedCheckout(join(worktrees, name))),
  ].filter((each): each is Checkout => each !== undefined && each.folder !== own.folder);
  const checkouts = [own, ...others].sort((a, b) => +b.isMain - +a.isMain || (a.folder < b.folder ? -1 : 1));
  const repository = { commonDir, own, checkouts };
  recent?.set(folder, { at: Date.now(), repository });
  return repository;
}
