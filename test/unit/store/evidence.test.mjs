import { createHash } from 'node:crypto';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadGoal, resolvePointer } from '../../../src/record/index.ts';
import { scratchWorkspace, writeFiles } from '../support/workspace.mjs';
import { act, codesOf, done, newGoal, pathIn } from './support/goals.mjs';

const files = { 'out/run.txt': 'passed', 'out/a b.txt': '', 'out/c#1.txt': '', '../outside.txt': 'private' };
const goalWithFiles = () => newGoal(scratchWorkspace({ files }));
const freshnessAt = async (place) => (await loadGoal(place)).criteria[0].freshness;

test('pinned evidence is fresh, then stale, then missing, and a guard sees each', async () => {
  const place = await goalWithFiles();
  const path = join(place.root, 'out/run.txt');
  await done(place, 'verify', { criterion: 'AC1', evidence: 'out/run.txt' });
  expect(await freshnessAt(place)).toBe('fresh');
  writeFileSync(path, 'failed');
  expect(await freshnessAt(place)).toBe('stale');
  expect((await act(place, 'satisfy')).kind).toBe('refused');
  rmSync(path);
  expect(await freshnessAt(place)).toBe('missing');
  writeFileSync(path, 'passed');
  expect((await done(place, 'satisfy')).state).toBe('satisfied');
});

test('a large file gets the hash of all its bytes', async () => {
  const place = await newGoal();
  const bytes = Buffer.alloc(5_000_001, 'abc');
  writeFileSync(pathIn(place, 'big.log'), bytes);
  const { criteria } = await done(place, 'verify', { criterion: 'AC1', evidence: 'big.log' });
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  expect(criteria[0].pins).toEqual([{ path: `${place.path}/big.log`, sha256, freshness: 'fresh' }]);
});

test.for(['../outside.txt', 'out/link.txt', '..', 'out/absent.txt'])('%s cannot be pinned', async (target) => {
  const place = await goalWithFiles();
  symlinkSync(join(place.root, '../outside.txt'), join(place.root, 'out/link.txt'));
  expect((await act(place, 'verify', { criterion: 'AC1', evidence: 'Ran it', covers: [target] })).kind).toBe('refused');
});

test("the goal's own files are never pinned", async () => {
  const { criteria } = await done(await newGoal(), 'verify', { criterion: 'AC1', evidence: 'HISTORY.md' });
  expect(criteria[0].pins).toEqual([]);
});

test('a pinned file that becomes a link out of the workspace is missing', async () => {
  const place = await goalWithFiles();
  await done(place, 'verify', { criterion: 'AC1', evidence: 'out/run.txt' });
  writeFiles(place.root, { '../same.txt': 'passed' });
  rmSync(join(place.root, 'out/run.txt'));
  symlinkSync(join(place.root, '../same.txt'), join(place.root, 'out/run.txt'));
  expect(await freshnessAt(place)).toBe('missing');
});

test('a cited file that does not exist is a dead pointer', async () => {
  const place = await goalWithFiles();
  expect(codesOf(await done(place, 'task', { id: 'T1', status: 'done', evidence: 'out/run.txt' }))).not.toContain(
    'dead-pointer',
  );
  rmSync(join(place.root, 'out/run.txt'));
  expect(codesOf(await loadGoal(place))).toContain('dead-pointer');
});

test("a pointer resolves in the goal's folder, then the workspace, and never outside", async () => {
  const place = await goalWithFiles();
  const goal = await loadGoal(place);
  const at = (path, line) => ({ file: join(place.root, path), line });
  expect(resolvePointer(goal, 'out/run.txt#L3-L5')).toEqual(at('out/run.txt', 3));
  expect(resolvePointer(goal, 'out/run.txt:12:4')).toEqual(at('out/run.txt', 12));
  expect(resolvePointer(goal, 'out/run.txt#summary')).toEqual(at('out/run.txt'));
  expect(resolvePointer(goal, 'out/a%20b.txt')).toEqual(at('out/a b.txt'));
  expect(resolvePointer(goal, 'out/c#1.txt')).toEqual(at('out/c#1.txt'));
  expect(resolvePointer({ ...goal, recordedWorkspace: 'C:\\src\\app' }, 'C:\\src\\app\\out\\run.txt')).toEqual(
    at('out/run.txt'),
  );
  writeFiles(place.folder, { 'out/run.txt': '' });
  expect(resolvePointer(goal, 'out/run.txt')).toEqual(at(`${place.path}/out/run.txt`));
  for (const target of [
    '../outside.txt',
    '%2E%2E/outside.txt',
    `${place.root}/../outside.txt`,
    'absent.txt',
    '',
    'a\0b',
  ])
    expect(resolvePointer(goal, target)).toBeUndefined();
});
