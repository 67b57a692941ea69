import { cpSync, mkdirSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { allowGit, mergeGoal } from '../../../src/record/index.ts';
import { Contents } from '../../../src/record/store/content/contents.ts';
import { TrackedGoal } from '../../../src/record/store/watch/tracked-goal.ts';
import { addWorktree, commitAll, git, tryGit } from '../support/git.mjs';
import { writeFiles } from '../support/workspace.mjs';
import { codesOf, done, pathIn, recordNames, setField } from './support/goals.mjs';
import { eventually, watching } from './support/index.mjs';
import { agent, alone, asAgent, checkouts, placeIn } from './support/worktrees.mjs';

test('the index follows a worktree that is added, worked in, switched and removed', async () => {
  const [main] = await checkouts();
  const { index } = await watching(main.root);
  const goal = () => index.get(main.folder);
  const a = placeIn(addWorktree(main.root, 'a'));
  writeFiles(a.root, { 'src/report.txt': 'Done' });
  await asAgent(a, 'verify', { criterion: 'AC1', evidence: 'Seen', covers: ['src/report.txt'] });
  await eventually(goal).toMatchObject({ criteria: [{ freshness: 'fresh' }], copies: { read: { branch: 'a' } } });
  expect(index.goalOfFile(pathIn(a, 'TASKS.md'))).toBe(goal());

  writeFiles(a.root, { 'src/report.txt': 'Changed' });
  await eventually(() => goal().criteria[0].freshness).toBe('stale');
  setField(a, 'state', 'sleeping');
  await eventually(() => codesOf(goal())).toContain('state-unknown');
  git(a.root, 'switch', '--create', 'renamed');
  await eventually(() => goal().copies.read.branch).toBe('renamed');

  git(main.root, 'worktree', 'remove', '--force', a.root);
  await eventually(() => [goal().revision, goal().copies, codesOf(goal())]).toEqual([1, undefined, []]);
  expect(index.goals).toHaveLength(1);
});

test('a goal that is written by hand in a worktree appears, and one that main removes goes', async () => {
  const [main, a] = await checkouts('a');
  const { index } = await watching(main.root);
  const names = () => index.goals.map(({ id }) => id);
  const fresh = placeIn(a.root, 'fresh');
  mkdirSync(fresh.folder);
  await index.rescan();
  for (const name of recordNames) cpSync(pathIn(a, name), pathIn(fresh, name));
  await eventually(names).toEqual(['fresh', 'report']);
  rmSync(main.folder, { recursive: true });
  await eventually(names).toEqual(['fresh']);
});

test('a pause that is erased in a worktree is a rewritten history, and copies that diverge are not', async () => {
  const [main, a] = await checkouts('a');
  const { index } = await watching(main.root);
  const codes = () => codesOf(index.get(main.folder));
  await done(a, 'note', { text: 'In a' });
  await eventually(() => index.get(main.folder).revision).toBe(2);
  await done(alone(main), 'note', { text: 'In main' });
  await eventually(codes).toEqual(['copies-diverged']);

  git(main.root, 'checkout', '--', '.');
  await eventually(codes).toEqual(['history-rewritten']);
  await index.acceptHistory(main.folder);
  await done(main, 'pause');
  await eventually(() => index.get(main.folder).state).toBe('paused');
  await index.rescan();
  git(a.root, 'checkout', '--', '.');
  await eventually(codes).toContain('history-rewritten');
});

test('a switch of branch and a merge rewrite no history, and a reset does', async () => {
  const [main] = await checkouts();
  const { index } = await watching(main.root);
  const seen = () => [index.get(main.folder).history.at(-1).reason, codesOf(index.get(main.folder))];
  async function work(text) {
    await done(main, 'note', { text });
    commitAll(main.root);
    await eventually(seen).toEqual([text, []]);
  }
  git(main.root, 'switch', '--quiet', '--create', 'topic');
  await work('On topic');
  git(main.root, 'switch', '--quiet', 'main');
  await work('On main');
  // A rebase ends with topic's entry first, and leaves the branch as it was.
  tryGit(main.root, 'rebase', 'topic');
  await mergeGoal(main, { actor: agent });
  git(main.root, 'rebase', '--continue');
  await eventually(seen).toEqual([expect.stringContaining('Merged'), []]);
  await index.rescan();

  git(main.root, 'reset', '--hard', 'topic');
  await eventually(seen).toEqual(['On topic', ['history-rewritten']]);
});

test('a window with two worktrees open has each goal once, and follows them only when trusted', async () => {
  const [main, a] = await checkouts('a');
  await asAgent(a, 'note', { text: 'Started' });
  allowGit(false);
  onTestFinished(() => allowGit(true));
  const { index } = await watching(main.root);
  expect(index.goals).toMatchObject([{ revision: 1 }]);
  allowGit(true);
  index.setRoots([main, a].map(({ root }) => ({ root, goalFolders: ['work/goals'] })));
  await eventually(() => index.goals).toMatchObject([{ revision: 2 }]);
  expect(index.get(a.folder)).toBe(index.get(main.folder));
});

test("on Windows no folder inside a closed goal's is watched, which would keep it from moving", async () => {
  const [main] = await checkouts();
  writeFiles(main.root, { 'src/report.txt': 'Done', 'work/goals/report/logs/check.txt': 'Passed' });
  await done(main, 'verify', { criterion: 'AC1', evidence: 'See logs/check.txt', covers: ['src/report.txt'] });
  async function watchedOn(platform) {
    const tracked = new TrackedGoal(main, new Contents(), () => undefined);
    await tracked.reload();
    const stub = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
    const paths = tracked.pathsToWatch;
    stub.mockRestore();
    return paths
      .map((path) => basename(path))
      .filter((name) => name.endsWith('.txt'))
      .sort();
  }
  expect(await watchedOn('win32')).toEqual(['check.txt', 'report.txt']);
  await done(main, 'cancel', { reason: 'Not needed', authorization: 'Drop it' });
  expect(await watchedOn('win32')).toEqual(['report.txt']);
  expect(await watchedOn('linux')).toEqual(['check.txt', 'report.txt']);
});
