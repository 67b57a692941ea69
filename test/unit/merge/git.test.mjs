import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { briefOf, mayWork, previewMerge } from '../../../src/record/index.ts';
import { addWorktree, tryGit } from '../support/git.mjs';
import {
  actionsOf,
  agent,
  branches,
  checkout,
  consumedOf,
  doing,
  faultsOf,
  inConflict,
  newGoal,
  repository,
  tasksOf,
  user,
} from './support.mjs';

const ours = doing(['task', { title: 'Draw' }], ['spend', { amount: 1 }], ['pause', { reason: 'Not today' }]);
const theirs = doing(['task', { title: 'Write' }], ['spend', { amount: 2 }]);

function expectBoth(goal) {
  expect(faultsOf(goal)).toEqual([]);
  expect(
    goal.tasks
      .slice(1)
      .map(({ title }) => title)
      .sort(),
  ).toEqual(['Draw', 'Write']);
  expect([goal.recordedState, goal.stateReason, consumedOf(goal)]).toEqual(['paused', 'Not today', 3]);
  expect(actionsOf(goal).sort().join(' ')).toBe('budget create merge pause spend spend task task');
}

describe('a conflict', () => {
  test.each([
    ['merge', ['merge', 'topic'], ['commit', '--no-edit']],
    ['rebase', ['rebase', 'topic'], ['rebase', '--continue']],
    ['cherry-pick', ['cherry-pick', 'topic'], ['cherry-pick', '--continue']],
  ])('of a %s is joined, and git goes on', async (_name, start, finish) => {
    const main = await repository();
    await branches(main, ours, theirs);
    main.conflict(...start);
    expect(mayWork(await main.load()).allowed).toBe(false);
    expect((await main.merge()).kind).toBe('conflict');
    main.git(...finish);
    expect(main.git('status', '--porcelain')).toBe('');
    expectBoth(await main.load());
    expect((await main.merge()).kind).toBe('nothing');
  });

  test('of a stash is joined', async () => {
    const main = await repository();
    await ours(main);
    main.git('stash');
    await theirs(main);
    main.commit();
    main.conflict('stash', 'pop');
    expectBoth((await main.merge()).goal);
  });

  test('is joined from its markers once git has forgotten the sides', async () => {
    const main = await inConflict(ours, theirs);
    main.commit('With markers');
    expectBoth((await main.merge()).goal);
  });

  test('keeps the line ends of the checkout', async () => {
    const main = await repository();
    await branches(main, ours, theirs);
    main.git('config', 'core.autocrlf', 'true');
    main.conflict('merge', 'topic');
    expectBoth((await main.merge()).goal);
    expect(main.files().join('')).not.toMatch(/[^\r]\n/);
  });

  test('follows a renumbered task through a rebase of several commits', async () => {
    const main = await repository();
    await branches(main, doing(['task', { title: 'Draw' }], ['spend', { amount: 1 }]), theirs);
    main.git('switch', '--quiet', 'topic');
    await doing(
      ['task', { id: 'T2', status: 'done' }],
      ['task', { title: 'Print', dependsOn: ['T2'] }],
      ['spend', { amount: 4 }],
    )(main);
    main.commit();
    main.conflict('rebase', 'main');
    await main.merge();
    main.conflict('rebase', '--continue');
    const { goal } = await main.merge();
    main.git('rebase', '--continue');
    expect(goal.tasks.slice(1)).toMatchObject([
      { id: 'T2', title: 'Draw', status: 'ready' },
      { id: 'T3', title: 'Write', status: 'done' },
      { id: 'T4', title: 'Print', dependencies: ['T3'] },
    ]);
    expect([consumedOf(goal), faultsOf(goal)]).toEqual([7, []]);
  });

  test('takes a pause, which holds after the merge', async () => {
    const main = await inConflict(doing(['task', { title: 'Draw' }]), theirs);
    expect((await main.attempt('note', { text: 'Hello' })).unmet[0].step).toMatchObject({ action: 'merge' });
    expect((await main.act('pause', { reason: 'Stop now' })).state).toBe('paused');
    const { goal } = await main.merge();
    expect([goal.recordedState, goal.stateReason, faultsOf(goal)]).toEqual(['paused', 'Stop now', []]);
    expect(actionsOf(goal).slice(-2)).toEqual(['pause', 'merge']);
    expect((await main.act('resume')).state).toBe('active');
  });

  test('is not joined over a file that was resolved by hand, nor over a change since the preview', async () => {
    const main = await inConflict(ours, theirs);
    const { fingerprint } = await previewMerge(main.place, { actor: user });
    main.edit('TASKS.md', /Draw/, 'Draw well');
    expect((await main.tryMerge({ expectFingerprint: fingerprint })).kind).toBe('conflict');
    main.edit('TASKS.md', /^[<=>]{7}.*\n/gm, '');
    const before = main.files();
    expect((await main.tryMerge()).unmet).toMatchObject([{ code: 'edited-in-conflict' }]);
    expect(main.files()).toEqual(before);
  });

  test('is refused where each branch made its own goal of that name', async () => {
    const create = (objective) => (side) => checkout(side.root, 'new').act('create', { ...newGoal, objective });
    const main = await inConflict(create('One'), create('Another'));
    expect((await checkout(main.root, 'new').tryMerge()).unmet).toMatchObject([{ code: 'different-goals' }]);
  });
});

describe('a pause that --theirs dropped', () => {
  test.each([
    ['before git add', []],
    ['before the commit', [['add', '.']]],
    ['after the commit', [['commit', '--all', '--no-edit']]],
  ])('stops work %s, until merge brings it back', async (_name, steps) => {
    const main = await inConflict(ours, theirs);
    for (const step of [['checkout', '--theirs', '.'], ...steps]) main.git(...step);
    expect(mayWork(await main.load())).toMatchObject({
      allowed: false,
      reasons: [expect.stringContaining('Not today'), expect.stringContaining('resolved without')],
    });
    expect((await main.attempt('intent', { text: 'Send mail' }, agent)).ok).toBe(false);
    expectBoth((await main.merge()).goal);
    expect(mayWork(await main.act('resume')).allowed).toBe(true);
  });

  test('is no longer missed once the merge is undone', async () => {
    const main = await repository();
    await branches(main, theirs, ours);
    main.conflict('merge', 'topic');
    main.git('checkout', '--ours', '.');
    main.git('commit', '--all', '--no-edit');
    expect((await main.load()).state).toBe('paused');
    main.git('reset', '--hard', 'HEAD^');
    expect(mayWork(await main.load()).allowed).toBe(true);
  });

  test('is settled by the person resuming the goal', async () => {
    const main = await inConflict(ours, theirs);
    main.git('checkout', '--theirs', '.');
    main.git('commit', '--all', '--no-edit');
    await main.act('resume');
    expect(mayWork(await main.load()).allowed).toBe(true);
  });
});

describe('worktrees', () => {
  async function diverged() {
    const main = await repository();
    const topic = checkout(addWorktree(main.root, 'topic'));
    // An uncommitted entry that both have must count once.
    await main.alone('spend', { amount: 1 });
    for (const [index, name] of ['GOAL.md', 'TASKS.md', 'HISTORY.md'].entries())
      writeFileSync(join(topic.place.folder, name), main.files()[index]);
    await main.alone('task', { title: 'Draw' });
    await main.alone('pause', { reason: 'Not today' });
    await topic.alone('task', { title: 'Write' });
    await topic.alone('spend', { amount: 2 });
    expect((await main.load()).copies.diverged).toHaveLength(1);
    return { main, topic };
  }

  test("the person's merge joins diverged copies in both, and then clears the way for git", async () => {
    const { main, topic } = await diverged();
    const { goal, kind } = await main.merge();
    expect([kind, goal.copies.diverged]).toEqual(['diverged', []]);
    expectBoth(goal);
    expect(topic.files()).toEqual(main.files());
    expect(briefOf(await topic.load(), new Date())).toMatch(/Merged topic into main.*have changed: T2 -> T3/);

    expect((await main.tryMerge()).unmet[0].message).toMatch(/topic has .* not committed/);
    await topic.alone('note', { text: 'Stopped' });
    topic.commit();
    expect(tryGit(main.root, 'merge', 'topic').stderr).toContain('would be overwritten');
    expect((await main.merge()).kind).toBe('clear');
    expect([main.git('status', '--porcelain'), (await main.load()).state]).toEqual(['', 'paused']);
    main.git('merge', 'topic');
    expect(main.files()).toEqual(topic.files());
  });

  test("an agent's merge writes only in its own checkout, and leaves the other behind", async () => {
    const { main, topic } = await diverged();
    const before = main.files();
    expect(tasksOf((await topic.merge({ actor: agent })).goal)).toEqual(['T2 Write', 'T3 Draw']);
    expect(main.files()).toEqual(before);
    const goal = await main.load();
    expect(goal.copies.diverged).toEqual([]);
    expectBoth(goal);
  });

  test('uncommitted entries are not cleared with a hand edit that the branch lacks', async () => {
    const { main, topic } = await diverged();
    await main.merge();
    topic.commit();
    for (const [from, to] of [
      [/Ship the report/, 'Ship it all'],
      [/$/, '\nRemember the cover.\n'],
    ]) {
      const [text] = main.files();
      main.edit('GOAL.md', from, to);
      const before = main.files();
      expect((await main.tryMerge()).unmet[0].message).toContain('lacks an edit of GOAL.md');
      expect(main.files()).toEqual(before);
      writeFileSync(join(main.place.folder, 'GOAL.md'), text);
    }
  });

  test('a goal that main never committed is cleared once the branch has it', async () => {
    const main = await repository();
    const root = addWorktree(main.root, 'topic');
    const mine = checkout(main.root, 'new');
    await mine.act('create', newGoal);
    const topic = checkout(root, 'new');
    await topic.act('note', { text: 'Begun' }, agent);
    topic.commit();
    expect((await mine.merge()).kind).toBe('clear');
    expect(existsSync(mine.place.folder)).toBe(false);
    main.git('merge', 'topic');
  });
});
