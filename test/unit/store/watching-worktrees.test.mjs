import { cpSync, mkdirSync, rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { allowGit } from '../../../src/record/index.ts';
import { addWorktree, git } from '../support/git.mjs';
import { writeFiles } from '../support/workspace.mjs';
import { codesOf, done, pathIn, recordNames, setField } from './support/goals.mjs';
import { eventually, watching } from './support/index.mjs';
import { alone, asAgent, checkouts, placeIn } from './support/worktrees.mjs';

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
