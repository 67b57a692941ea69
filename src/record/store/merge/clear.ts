import { rmdirSync, unlinkSync } from 'node:fs';
import { repositoryOf } from '../../git/checkouts';
import { gitText } from '../../git/run';
import { localBranches, readVersions, restoreFiles } from '../../git/versions';
import { includesHistory } from '../../merge/entries';
import { type Terms, whatIsLacking } from '../../merge/join';
import { readSide, Unmergeable, type Version, withLineEnds } from '../../merge/side';
import { isHold } from '../../model/states';
import { readHistory } from '../../format';
import { unlessFailing } from '../paths';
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

async function restore(record: RecordVersions, isCommitted: boolean[]): Promise<void> {
  const { folder, paths, contents, sources } = record;
  await withLock(folder, async () => {
    if (readSources(sources.place, new Parser()).fingerprint !== sources.fingerprint)
      throw new Stop('conflict', `${sources.place.name} was edited in the meantime. Nothing was changed.`);
    const [committed, others] = [true, false].map((is) => paths.filter((_, index) => isCommitted[index] === is));
    const cause = await restoreFiles(folder, committed ?? [], others ?? []);
    if (cause) throw new Stop('failed', `Git could not put the files back: ${cause}.`);
    for (const [index, { real, bytes }] of contents.entries())
      if (!isCommitted[index] && real && bytes) unlinkSync(real);
  });
  if (!isCommitted.includes(true)) unlessFailing(() => rmdirSync(folder));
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
  const entriesOf = ({ text }: Version) => readHistory({ file: names.history, text: text.history }).entries;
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
      const carryOut = (): Promise<string[]> =>
        restore(
          record,
          contents.map((_, index) => !!blobs[index]),
        ).then(() => []);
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
