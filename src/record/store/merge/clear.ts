import { rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { repositoryOf } from '../../git/checkouts';
import { gitText } from '../../git/run';
import { localBranches, readVersions, restoreFiles, sameInCommit, uncommittedFiles } from '../../git/versions';
import { includesHistory } from '../../merge/entries';
import { type Terms, whatIsLacking } from '../../merge/join';
import { readSide, Unmergeable, type Version, withLineEnds } from '../../merge/side';
import type { Entry } from '../../model/entry';
import { isHold } from '../../model/states';
import { readHistory } from '../../format';
import { contains, statOf, unlessFailing } from '../paths';
import { Parser, readSources } from '../read/sources';
import { withLock } from '../write/lock';
import { Stop } from '../write/outcome';
import type { MergePlan } from './request';
import type { RecordVersions } from './versions';

/** The commits of the other worktrees come first: while one is there, the goal is still read from it. */
async function branchesOf(record: RecordVersions): Promise<{ commit: string; label: string; isOpen: boolean }[]> {
  const repository = repositoryOf(record.folder);
  const others = repository?.checkouts.filter((each) => each !== repository.own && !each.fault) ?? [];
  const heads = await Promise.all(others.map(({ folder }) => gitText(folder, ['rev-parse', '--verify', 'HEAD'])));
  const open = others.flatMap(({ branch }, index) =>
    heads[index] ? { commit: heads[index], label: branch, isOpen: true } : [],
  );
  const taken = new Set(repository?.checkouts.map(({ branch }) => branch));
  const closed = (await localBranches(record.folder))
    .map((commit) => ({ commit, label: commit.replace('refs/heads/', ''), isOpen: false }))
    .filter(({ label }) => !taken.has(label));
  return [...open, ...closed.slice(0, 200)];
}

/** Puts the record, and these files beside it, back as the last commit has them. */
async function restore(record: RecordVersions, attachments: string[]): Promise<void> {
  const { folder, sources } = record;
  const paths = [...record.paths, ...attachments];
  const [blobs = []] = await readVersions(folder, ['HEAD'], paths);
  const [committed, others] = [paths.filter((_, at) => blobs[at]), paths.filter((_, at) => !blobs[at])];
  await withLock(folder, async () => {
    if (readSources(sources.place, new Parser()).fingerprint !== sources.fingerprint)
      throw new Stop('conflict', `${sources.place.name} was edited in the meantime. Nothing was changed.`);
    const cause = await restoreFiles(folder, committed, others);
    if (cause) throw new Stop('failed', `Git could not put the files back: ${cause}.`);
    for (const path of others) rmSync(join(folder, path), { force: true });
  });
  for (const path of others)
    for (let parent = dirname(join(folder, path)); contains(folder, parent); parent = dirname(parent))
      unlessFailing(() => rmdirSync(parent));
}

/** The uncommitted files beside a record, such as the logs of runs, that a commit has just as they are here. */
async function attachmentsHeldBy({ folder, paths }: RecordVersions, commit: string): Promise<string[]> {
  const isAttachment = (path: string): boolean =>
    !paths.includes(path) && statOf(join(folder, path))?.isFile() === true;
  const attachments = (await uncommittedFiles(folder)).filter(isAttachment);
  return attachments.length > 0 ? sameInCommit(folder, commit, attachments) : [];
}

/**
 * Git will not merge a branch over uncommitted changes, even if the branch has the very same ones. This takes them out of
 * a checkout, once a branch is known to hold every entry and every edit. `inWorktrees` are the other copies on disk.
 */
export async function planClearing(
  record: RecordVersions,
  label: string,
  inWorktrees: Version[],
  terms: Terms,
): Promise<MergePlan | undefined> {
  const { names, contents, sources } = record;
  const [blobs = []] = await readVersions(record.folder, ['HEAD'], record.paths);
  const [here, head] = [record.onDisk(label), record.inBlobs('HEAD', blobs)];
  const files = contents.map(({ role, file }) => {
    const before = here.text[role];
    return { file, before, after: withLineEnds(head.text[role], before) };
  });
  if (files.every(({ before, after }) => before === after)) return undefined;

  const { entries, snapshot } = readSide(here, names);
  const entriesOf = ({ text }: Version): Entry[] => readHistory({ file: names.history, text: text.history }).entries;
  const holdsEntries = (version: Version): boolean => includesHistory(entriesOf(version), entries);
  if (holdsEntries(head)) return undefined;
  const branches = await branchesOf(record);
  const holders = (await record.inCommits(branches.map(({ commit }) => commit))).filter(holdsEntries);
  const refuse = (message: string, remedy: string): Unmergeable => new Unmergeable('not-held', message, remedy);
  let refusal: Unmergeable | undefined;

  for (const holder of holders) {
    const { label: branch = '', isOpen } = branches.find(({ commit }) => commit === holder.label) ?? {};
    const earlier = record.ifWhole('HEAD', blobs);
    const sides = { names, ours: { ...holder, label: branch }, theirs: here, earlier: earlier ? [earlier] : [] };
    const lacking = whatIsLacking(sides, terms);
    const remedy = `Commit the goal's files here, run git merge ${branch}, and merge the goal if they conflict.`;
    if (lacking)
      refusal ??= refuse(`${branch} has the entries that are uncommitted here, and lacks ${lacking}.`, remedy);
    else if (!isOpen && isHold(snapshot.state))
      refusal ??= refuse(
        `${branch} is in no worktree, so without these files the goal would not be ${snapshot.state}.`,
        remedy,
      );
    else {
      const carryOut = async (): Promise<string[]> => {
        await restore(record, await attachmentsHeldBy(record, holder.label));
        return [];
      };
      const notices = [`You can now run git merge ${branch}.`];
      return {
        kind: 'clear',
        ours: label,
        theirs: branch,
        clashes: [],
        notices,
        files,
        fingerprint: sources.fingerprint,
        carryOut,
      };
    }
  }
  const ahead = inWorktrees.find(holdsEntries);
  if (!refusal && ahead)
    refusal = refuse(
      `${ahead.label} has the entries that are uncommitted here, and has not committed them either.`,
      "Commit the goal's files in that worktree, and merge again.",
    );
  if (refusal) throw refusal;
  return undefined;
}
