import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { done, newGoal } from '../store/support/goals.mjs';
import { addWorktree, commitAll, initRepository, tryGit } from '../support/git.mjs';
import { scratchWorkspace, writeFiles } from '../support/workspace.mjs';
import { command, commandJson, filesUnder, succeed } from './support.mjs';

const listed = async (root, ...more) => (await succeed(root, 'list', ...more)).map(({ id }) => id);
const cancel = (place) => done(place, 'cancel', { reason: 'Not needed', authorization: 'Drop it' });
const creating = [
  '--objective',
  'o',
  '--authorization',
  'a',
  '--scope',
  's',
  '--criterion',
  'c',
  '--owner',
  'w',
  '--writer',
  'w',
];

test('an archived goal leaves the lists, is still shown with its evidence, keeps its id, and comes back', async () => {
  const root = scratchWorkspace({ files: { 'docs/plan.md': 'The plan' } });
  const place = await newGoal(root);
  await newGoal(root, 'other');
  writeFiles(root, { 'work/goals/report/evidence/run.txt': 'It ran' });
  await succeed(
    root,
    'verify',
    'report',
    'AC1',
    '--evidence',
    'work/goals/report/evidence/run.txt and [the plan](../../../docs/plan.md)',
  );
  await cancel(place);
  const [files, before] = [filesUnder(place.folder), await succeed(root, 'show', 'report')];
  expect(before.criteria[0].freshness).toBe('fresh');

  expect((await command(root, ['archive', 'report'])).stdout).toBe(
    'Archived report. It is now in work/goals/archive/report.\n',
  );
  expect(filesUnder(join(root, 'work/goals/archive/report'))).toEqual(files);
  expect([await listed(root), await listed(root, '--archived')]).toEqual([['other'], ['report']]);
  expect((await command(root, ['check', '--strict'])).status).toBe(0);
  const shown = await succeed(root, 'show', 'report');
  expect(shown).toMatchObject({ state: 'canceled', foreign: false, problems: [], criteria: [{ freshness: 'fresh' }] });
  expect((await command(root, ['create', 'report', ...creating])).stderr).toMatch(/archived[^]*unarchive/);
  expect((await command(root, ['restart', 'report', '--authorization', 'Go'])).stderr).toContain('unarchive');
  expect((await command(root, ['archive', 'report'])).stderr).toContain('archived already');

  await succeed(root, 'unarchive', 'report');
  expect(filesUnder(place.folder)).toEqual(files);
  expect([await listed(root), existsSync(join(root, 'work/goals/archive'))]).toEqual([['other', 'report'], false]);
});

test('a goal that is open, or has something open, is refused by name', async () => {
  const place = await newGoal();
  await done(place, 'obligation', { open: 'Ask legal' });
  await done(place, 'intent', { text: 'Send mail' });
  const refusal = async () =>
    (await commandJson(place.root, ['archive', 'report'])).json.unmet.map(({ message }) => message);
  expect((await refusal())[0]).toContain('is active');
  await cancel(place);
  expect(await refusal()).toEqual([
    expect.stringContaining('REQ-1 Ask legal'),
    expect.stringMatching(/ACT-1.*Send mail/),
  ]);
  expect(existsSync(place.folder)).toBe(true);
});

test('a goal that is itself called archive keeps working', async () => {
  const { root, folder } = await newGoal(undefined, 'archive');
  writeFiles(folder, { 'evidence/run.txt': 'It ran' });
  await cancel(await newGoal(root));
  await succeed(root, 'archive', 'report');
  expect([await listed(root), await listed(root, '--archived')]).toEqual([['archive'], ['report']]);
  expect(await succeed(root, 'pause', 'archive')).toMatchObject({ state: 'paused', path: 'work/goals/archive' });
  await succeed(root, 'create', 'evidence', ...creating);
  await succeed(root, 'unarchive', 'report');
  expect(await listed(root)).toEqual(['archive', 'evidence', 'report']);
});

test('a worktree that still has the goal open brings back no ghost', async () => {
  const place = await newGoal();
  const main = initRepository(place.root);
  const old = addWorktree(main, 'old');
  await cancel({ ...place, here: true });
  await succeed(main, 'archive', 'report');
  for (const step of [() => undefined, () => commitAll(main)]) {
    step();
    expect([await listed(main), await listed(old)]).toEqual([[], []]);
    expect((await command(old, ['may-work', 'report'])).status).toBe(1);
    expect((await succeed(old, 'show', 'report')).state).toBe('canceled');
    expect((await command(old, ['create', 'report', ...creating])).status).toBe(1);
  }
  await succeed(old, 'unarchive', 'report');
  expect([await listed(main), await listed(old)]).toEqual([['report'], ['report']]);
});

test('a goal that was closed in a worktree is archived from the main checkout', async () => {
  const main = initRepository((await newGoal()).root);
  const topic = addWorktree(main, 'topic');
  await succeed(topic, 'cancel', 'report', '--here', '--reason', 'Not needed', '--authorization', 'Drop it');
  await succeed(main, 'archive', 'report');
  expect([await listed(main), await listed(topic)]).toEqual([[], []]);
  expect((await succeed(main, 'show', 'report')).state).toBe('canceled');
  for (const checkout of [main, topic]) commitAll(checkout, `Archive in ${checkout}`);
  expect(tryGit(main, 'merge', 'topic')).toMatchObject({ status: 0, stdout: expect.stringContaining('Merge made') });
  expect((await succeed(main, 'show', 'report', '--here')).state).toBe('canceled');
});
