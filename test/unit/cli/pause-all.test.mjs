import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findGoals, pauseAll } from '../../../src/record/index.ts';
import { act, newGoal, setField, user } from '../store/support/goals.mjs';
import { scratchWorkspace } from '../support/workspace.mjs';
import { command, commandJson, filesUnder, succeed } from './support.mjs';

async function goals() {
  const root = scratchWorkspace();
  const [waiting, paused] = [await newGoal(root, 'a-waiting'), await newGoal(root, 'b-paused')];
  await act(waiting, 'task', { id: 'T1', status: 'waiting' });
  await act(waiting, 'wait', { condition: 'The data arrives', owner: 'vendor' });
  await act(paused, 'pause');
  await newGoal(root, 'c-active');
  return { root, waiting };
}

test('pause --all pauses the active goals, and names each that may still work', async () => {
  const { root } = await goals();
  setField(await newGoal(root, 'd-broken'), 'revision', 'soon');
  rmSync(join((await newGoal(root, 'e-no-history')).folder, 'HISTORY.md'));
  const before = filesUnder(root);
  expect((await command(root, ['pause', '--all', '--dry-run'])).stdout).toBe(
    'Would pause 3 goals: c-active, d-broken, e-no-history.\n',
  );
  expect((await command(root, ['pause', 'c-active', '--all'])).status).toBe(2);
  expect(filesUnder(root)).toEqual(before);

  const { status, stdout } = await command(root, ['pause', '--all', '--reason', 'Release day']);
  expect(status).toBe(1);
  expect(stdout.trimEnd().split('\n')).toEqual([
    expect.stringMatching(/^Paused 2 goals: c-active, e-no-history\./),
    expect.stringMatching(/^e-no-history: Only GOAL.md records this pause/),
    expect.stringMatching(/^Not paused: d-broken\. .*revision/),
    'Not paused: a-waiting. It is waiting.',
  ]);
  expect(await succeed(root, 'show', 'c-active')).toMatchObject({ state: 'paused', stateReason: 'Release day' });
});

test('a waiting goal does not make it fail', async () => {
  const { root } = await goals();
  expect(await commandJson(root, ['pause', '--all'])).toMatchObject({
    status: 0,
    json: { ok: true, paused: [{ id: 'c-active' }], notPaused: [{ id: 'a-waiting', failed: false }] },
  });
});

test('a goal that wakes while the others are being paused is paused too', async () => {
  const { root, waiting } = await goals();
  const file = join(waiting.folder, 'GOAL.md');
  // As an agent would by hand, once the waiting goal has had its turn.
  const onEach = () => writeFileSync(file, readFileSync(file, 'utf8').replace('state: waiting', 'state: active'));
  const { paused } = await pauseAll(findGoals(root), { actor: user, onEach });
  expect(paused.map(({ id }) => id)).toEqual(['c-active', 'a-waiting']);
});
