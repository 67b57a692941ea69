import { isAncestor } from './commits';
import { gitText } from './run';
import { gitBytes } from './status';

const usualNames = ['main', 'master', 'trunk'];

export interface MainBranch {
  name: string;
  /** Its commits here and on the remotes. */
  tips: string[];
}

/** The branch that the remote calls its default; or else one with a usual name; or else the first worktree's. */
export async function findMainBranch(top: string): Promise<MainBranch | undefined> {
  const format = '--format=%(objectname) %(refname) %(symref)';
  const listed = (await gitText(top, ['for-each-ref', format, 'refs/heads', 'refs/remotes'])) ?? '';
  const nameOf = (ref = ''): string => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, '');
  const refs = listed.split('\n').map((line) => line.split(' '));
  const tipsOf = (name: string): string[] => refs.flatMap(([id = '', ref]) => (ref && nameOf(ref) === name ? id : []));
  const remoteDefault = nameOf(refs.find(([, ref]) => ref === 'refs/remotes/origin/HEAD')?.[2]);
  const name =
    [remoteDefault, ...usualNames].find((each) => tipsOf(each).length > 0) ??
    nameOf((await gitText(top, ['rev-parse', '--symbolic-full-name', 'main-worktree/HEAD']))?.trim());
  const tips = [...new Set(tipsOf(name))];
  return tips.length > 0 ? { name, tips } : undefined;
}

/** The newest of main's own commits that `commit` holds. A branch that main has merged is not among its own. */
async function lastTakenFrom(top: string, tip: string, commit: string): Promise<string | undefined> {
  const untaken = await gitText(top, ['rev-list', '--first-parent', '--parents', tip, `^${commit}`, '--']);
  return untaken === '' ? tip : untaken?.split('\n').at(-1)?.split(' ')[1];
}

/** The newest commit that `commit` has taken from the main branch, by forking, merging or rebasing. */
export async function lastTakenFromMain(top: string, main: MainBranch, commit: string): Promise<string | undefined> {
  let newest: string | undefined;
  for (const tip of main.tips) {
    const taken = await lastTakenFrom(top, tip, commit);
    if (taken && (!newest || (await isAncestor(top, newest, taken)))) newest = taken;
  }
  return newest;
}

/**
 * The files of the commits between two of main's that were made on a branch, and reached main by a fast-forward.
 * Only the branch's reflog tells them from main's own. They are matched by subject, which a rebase keeps.
 */
export async function filesLandedFrom(top: string, branch: string, earlier: string, later: string): Promise<string[]> {
  const log = async (...args: string[]): Promise<string[]> =>
    ((await gitText(top, ['log', '--no-show-signature', ...args, '--'])) ?? '').split('\n');
  const moves = await log('--walk-reflogs', '--format=%gs', `refs/heads/${branch}`);
  // `commit: Add the parser`, `commit (amend): Add the parser`
  const subjects = new Set(moves.flatMap((move) => /^(?:commit|cherry-pick|am)\b[^:]*: (.+)/.exec(move)?.[1] ?? []));
  if (subjects.size === 0) return [];
  const landed = (await log('--no-merges', '--format=%H %s', later, `^${earlier}`))
    .filter((line) => subjects.has(line.slice(line.indexOf(' ') + 1)))
    .map((line) => `${line.split(' ')[0]}\n`);
  const args = ['diff-tree', '--stdin', '-r', '-z', '--name-only', '--no-commit-id', '--no-renames'];
  return landed.length > 0 ? (await gitBytes(top, args, { input: landed.join('') })).split('\0') : [];
}
