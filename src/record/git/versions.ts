import { join } from 'node:path';
import { gitText, runGit } from './run';

/** For each path, its bytes in one version, or nothing where that version has no such file. */
export type Blobs = (Buffer | undefined)[];

/**
 * The same files in several versions, from one git process. A version is a commit, or a stage of the index such as `:2`.
 * Paths are relative to `folder`. Without git, no version has any file.
 */
export async function readVersions(folder: string, versions: string[], paths: string[]): Promise<Blobs[]> {
  const input = versions.flatMap((version) => paths.map((path) => `${version}:./${path}\n`)).join('');
  const result = await runGit(folder, ['cat-file', '--batch'], { input });
  const output = result.ok ? result.stdout : Buffer.alloc(0);
  let at = 0;
  const next = (): Buffer | undefined => {
    const end = output.indexOf('\n', at);
    if (end < 0) return undefined;
    // "3b18e5… blob 12" and the bytes, or "HEAD:./GOAL.md missing".
    const [, kind, size] = /^[\da-f]{40,} (\w+) (\d+)$/.exec(output.toString('utf8', at, end)) ?? [];
    at = end + 1 + (size === undefined ? 0 : Number(size) + 1);
    return kind === 'blob' ? output.subarray(end + 1, at - 1) : undefined;
  };
  return versions.map(() => paths.map(next));
}

export async function gitLines(folder: string, args: string[]): Promise<string[]> {
  return (await gitText(folder, args))?.split(/\r?\n/).filter(Boolean) ?? [];
}

export const mergeBases = (folder: string, one: string, other: string): Promise<string[]> =>
  gitLines(folder, ['merge-base', '--all', one, other]);

export const localBranches = async (folder: string): Promise<string[]> =>
  gitLines(folder, ['for-each-ref', '--sort=-committerdate', '--format=%(refname)', 'refs/heads']);

/** What git is bringing in while it waits for a conflict to be resolved. */
export const incomingHeads = ['MERGE_HEAD', 'REBASE_HEAD', 'CHERRY_PICK_HEAD'];

export interface Stages {
  /** For each path, whether git waits for it to be resolved. */
  unmerged: boolean[];
  ours: Blobs;
  theirs: Blobs;
  earlier: Blobs[];
}

/**
 * The sides of a conflict in these files, or nothing if git has none. The index holds the sides only of a file that git
 * could not merge, so those of the others come from the commits that match it.
 */
export async function readStages(folder: string, paths: string[]): Promise<Stages | undefined> {
  const [merged = [], base = [], ours = [], theirs = []] = await readVersions(folder, [':0', ':1', ':2', ':3'], paths);
  const unmerged = paths.map((_, index) => [base, ours, theirs].some((stage) => stage[index]));
  if (!unmerged.includes(true)) return undefined;

  const incoming = [...incomingHeads, ...(await gitLines(folder, ['stash', 'list', '-n', '20', '--format=%H']))];
  const [head = [], ...commits] = await readVersions(folder, ['HEAD', ...incoming], paths);
  const matches = (stage: Blobs) => (commit: Blobs) =>
    paths.every((_, index) => !unmerged[index] || isSameBlob(commit[index], stage[index]));
  const whole = (stage: Blobs, commit?: Blobs): Blobs =>
    commit ?? paths.map((_, index) => (unmerged[index] ? stage : merged)[index]);
  const found = commits.findIndex(matches(theirs));
  const commit = incoming[found];
  const ancestors = commit ? [`${commit}^`, ...(await mergeBases(folder, 'HEAD', commit))] : [];
  const earlier = await readVersions(folder, ancestors, paths);
  return {
    unmerged,
    ours: whole(ours, [head].find(matches(ours))),
    theirs: whole(theirs, commits[found]),
    earlier: earlier.some(matches(base)) ? earlier : [...earlier, whole(base)],
  };
}

const isSameBlob = (a: Buffer | undefined, b: Buffer | undefined): boolean => (a && b ? a.equals(b) : a === b);

/** Tells git that the conflict in these files is resolved. Gives the cause if it cannot. */
export async function markResolved(folder: string, paths: string[]): Promise<string | undefined> {
  const result = await runGit(folder, ['--literal-pathspecs', 'add', '--force', '--', ...paths]);
  return result.ok ? undefined : result.cause;
}

/** The files below a folder that git would have to overwrite: those that are new or changed, and not ignored. */
export async function uncommittedFiles(folder: string): Promise<string[]> {
  const lists = await Promise.all([
    gitText(folder, ['ls-files', '-z', '--others', '--exclude-standard']),
    gitText(folder, ['diff', '-z', '--name-only', '--relative', '--no-renames', '--diff-filter=AM', 'HEAD', '--', '.']),
  ]);
  return lists.flatMap((list) => list?.split('\0') ?? []).filter(Boolean);
}

/** Those of the files that a commit has exactly as they are on disk, but for the line ends that git converts. */
export async function sameInCommit(folder: string, commit: string, paths: string[]): Promise<string[]> {
  const lines = async (args: string[], input: string[]): Promise<string[]> =>
    (await gitText(folder, args, { input: input.map((line) => `${line}\n`).join('') }))?.split('\n') ?? [];
  const plain = paths.filter((path) => !path.includes('\n'));
  const [onDisk, stored] = await Promise.all([
    lines(
      ['hash-object', '--stdin-paths'],
      plain.map((path) => join(folder, path)),
    ),
    lines(
      ['cat-file', '--batch-check=%(objectname)'],
      plain.map((path) => `${commit}:./${path}`),
    ),
  ]);
  return plain.filter((_, index) => onDisk[index] && onDisk[index] === stored[index]);
}

/** Puts files back as HEAD has them, in the index too. One that HEAD lacks is taken out of the index and left on disk. */
export async function restoreFiles(folder: string, committed: string[], others: string[]): Promise<string | undefined> {
  const steps = [
    ...(others.length > 0 ? [['rm', '--quiet', '--cached', '--force', '--ignore-unmatch', '--', ...others]] : []),
    ...(committed.length > 0 ? [['restore', '--source=HEAD', '--staged', '--worktree', '--', ...committed]] : []),
  ];
  for (const args of steps) {
    const result = await runGit(folder, ['--literal-pathspecs', ...args]);
    if (!result.ok) return result.cause;
  }
  return undefined;
}
