import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import * as format from '../../../src/record/format/index.ts';
import { findGoals, listRows, loadGoal, placeOf } from '../../../src/record/index.ts';
import { rowOf } from '../../../src/record/checks/row.ts';
import { scratchWorkspace, writeFiles } from '../support/workspace.mjs';
import { copyOf, done, newGoal, setField } from './support/goals.mjs';
import { watching } from './support/index.mjs';

vi.mock('../../../src/record/format/index.ts', { spy: true });

let cache;
beforeEach(() => {
  cache = scratchWorkspace();
  vi.stubEnv('MOSAIC_GOALS_CACHE', cache);
  return () => vi.unstubAllEnvs();
});

const cacheFiles = () => readdirSync(join(cache, 'readings')).map((name) => join(cache, 'readings', name));
const loadAll = (root) => Promise.all(findGoals(root).map((place) => loadGoal(place)));

/** What `read` gives, and how many snapshots it parsed. */
async function parsing(read) {
  format.readSnapshot.mockClear();
  return [await read(), format.readSnapshot.mock.calls.length];
}

function spoil(change) {
  for (const file of cacheFiles()) writeFileSync(file, change(readFileSync(file)));
}

test('a listing is the same with the cache absent, present, corrupt or read-only', async () => {
  const root = scratchWorkspace({ sample: 'demo' });
  const rows = (await loadAll(root)).map((goal) => ({ ...rowOf(goal), place: goal.place }));
  const list = () => parsing(() => listRows(root));
  expect(await list()).toEqual([rows, rows.length]);
  expect(await list()).toEqual([rows, 0]);

  const flipped = (bytes) => Buffer.from(bytes.toString('latin1').replace('paused', 'active'), 'latin1');
  for (const change of [flipped, (bytes) => bytes.subarray(0, 500), () => '']) {
    spoil(change);
    expect(await list()).toEqual([rows, rows.length]);
  }
  for (const file of cacheFiles()) chmodSync(file, 0o444);
  chmodSync(join(cache, 'readings'), 0o555);
  expect((await list())[0]).toEqual(rows);
  chmodSync(join(cache, 'readings'), 0o755);
  // Not even root can make a folder where a file is.
  rmSync(join(cache, 'readings'), { recursive: true });
  writeFiles(cache, { readings: '' });
  expect(await list()).toEqual([rows, rows.length]);
});

test('a row is made anew when its record or its evidence changes, and only that row', async () => {
  const root = scratchWorkspace({ files: { 'report.txt': 'one' } });
  const [a] = [await newGoal(root, 'a'), await newGoal(root, 'b')];
  await done(a, 'verify', { criterion: 'AC1', evidence: 'Seen', covers: ['report.txt'] });
  const list = () =>
    parsing(async () => (await listRows(root)).map((row) => [row.state, row.criteria.verified]).join(' '));
  expect(await list()).toEqual(['active,1 active,0', 2]);
  writeFiles(root, { 'report.txt': 'two' });
  expect(await list()).toEqual(['active,0 active,0', 1]);
  setField(a, 'state', 'paused');
  expect(await list()).toEqual(['paused,0 active,0', 1]);
  expect(await list()).toEqual(['paused,0 active,0', 0]);
});

test('a second start of the index parses only what has changed, and no guard uses what it kept', async () => {
  const place = await newGoal();
  for (let copy = 1; copy < 20; copy++) copyOf(place, `report-${copy}`);
  async function start() {
    const { index } = await watching(place.root);
    const { goals } = index;
    await index.dispose();
    return goals;
  }
  const [first, parsed] = await parsing(start);
  expect(parsed).toBe(20);
  expect(await parsing(start)).toEqual([first, 0]);
  expect((await parsing(() => loadGoal(place)))[1]).toBe(1);

  setField(placeOf(place.root, 'report-7'), 'state', 'paused');
  const goals = await loadAll(place.root);
  expect(await parsing(start)).toEqual([goals, 1]);
  spoil((bytes) => bytes.subarray(0, -1));
  expect(await parsing(start)).toEqual([goals, 20]);
});
