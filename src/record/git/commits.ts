import { gitText, runGit } from './run';

/** What a goal records as its start in a repository that has no commit yet. */
export const beforeFirstCommit = 'root';

/** The full id of the commit that a name or an abbreviation stands for. */
export const resolveCommit = (folder: string, name: string): Promise<string | undefined> =>
  gitText(folder, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`]);

/** Whether the repository has that commit. Undefined where git cannot say. */
export async function hasCommit(folder: string, id: string): Promise<boolean | undefined> {
  const result = await runGit(folder, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${id}^{commit}`]);
  return result.ok || (result.status === 1 ? false : undefined);
}

/** The commit from which new work would start. Undefined outside a repository. */
export async function startingPoint(folder: string): Promise<string | undefined> {
  const result = await runGit(folder, ['rev-parse', '--verify', '--quiet', 'HEAD']);
  if (result.ok) return result.stdout.toString().trim();
  return result.status === 1 ? beforeFirstCommit : undefined;
}

export const isAncestor = async (top: string, earlier: string, later: string): Promise<boolean> =>
  earlier === later || (await runGit(top, ['merge-base', '--is-ancestor', earlier, later])).ok;

/** The oldest commit that added a file. */
export async function commitThatAdded(top: string, path: string): Promise<string | undefined> {
  const args = ['log', '--diff-filter=A', '--no-renames', '--no-show-signature', '--format=%H', '--'];
  return (await gitText(top, [...args, `:(literal)${path}`]))?.split('\n').at(-1) || undefined;
}

/** Those of the paths that git ignores. */
export async function ignoredAmong(folder: string, paths: string[]): Promise<Set<string>> {
  const { stdout } = await runGit(folder, ['check-ignore', '--stdin', '-z'], { input: paths.join('\0') });
  return new Set(stdout.toString().split('\0'));
}
