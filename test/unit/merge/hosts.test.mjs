import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { withLock } from '../../../src/record/store/write/lock';
import { command, commandJson } from '../cli/support.mjs';
import { connect } from '../mcp/support.mjs';
import { checkout, doing, inConflict, newGoal } from './support.mjs';

const amend = (objective, title) => doing(['amend', { objective }], ['task', { title }]);
const clashing = () => inConflict(amend('Ship a book', 'Draw'), amend('Ship a poster', 'Write'));

test('the command line asks about a clash, shows a dry run, and merges', async () => {
  const main = await clashing();
  const run = (...args) => command(main.root, ['merge', 'report', ...args]);
  const before = main.files();
  expect((await command(main.root, ['may-work', 'report'])).status).toBe(1);
  expect(await run()).toMatchObject({ status: 1, stderr: expect.stringContaining('theirs (topic): Ship a poster') });
  expect((await run('--keep', 'mine')).status).toBe(2);
  const dry = await run('--keep', 'objective=theirs', '--dry-run');
  expect(dry).toMatchObject({ status: 0, stdout: expect.stringMatching(/^-<<<<<<< HEAD$[^]*^\+\| T3 \| Write/m) });
  expect(main.files()).toEqual(before);

  expect((await run('--keep', 'theirs', '--authorization', 'The poster')).stdout).toBe(
    'Merged topic into main. report is active, at revision 5.\nT2 of topic is now T3.\nIts files are staged.\n',
  );
  expect((await commandJson(main.root, ['merge'])).json).toMatchObject({ ok: true, kind: 'nothing' });
});

test('an agent merges, pauses all, archives and unarchives over MCP', async () => {
  const main = await clashing();
  const old = checkout(main.root, 'old');
  await old.act('create', newGoal);
  await old.act('cancel', { reason: 'Not needed' });
  const { call } = await connect(main.root);
  const actor = 'agent-a';
  expect(await call('goal_merge', { goal: 'report', actor })).toMatchObject({
    isError: true,
    text: expect.stringContaining('objective=ours'),
  });
  const merged = await call('goal_merge', {
    goal: 'report',
    actor,
    keep: ['objective=ours'],
    authorization: 'The book',
  });
  expect(merged.data).toMatchObject({ ok: true, kind: 'conflict' });
  expect(await main.load()).toMatchObject({ objective: 'Ship a book' });

  expect((await call('goal_pause_all', { actor })).data).toMatchObject({
    ok: true,
    paused: [{ id: 'report', state: 'paused' }],
  });
  expect((await call('goal_archive', { goal: 'old', actor })).data).toMatchObject({ path: 'work/goals/archive/old' });
  expect((await call('goal_unarchive', { goal: 'old', actor })).data).toMatchObject({ path: 'work/goals/old' });
});

test('a merge that is canceled while it waits for the lock is not written', async () => {
  const main = await inConflict(doing(['task', { title: 'Draw' }]), doing(['task', { title: 'Write' }]));
  const before = main.files();
  const canceler = new AbortController();
  const { merging } = await withLock(main.place.folder, async () => {
    const merging = main.tryMerge({ signal: canceler.signal });
    // Time to plan and reach the lock. A slower machine cancels earlier, with the same result.
    await sleep(500);
    canceler.abort();
    return { merging };
  });
  expect(await merging).toMatchObject({ ok: false, kind: 'canceled' });
  expect(main.files()).toEqual(before);
  await main.merge();
});
