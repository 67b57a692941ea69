import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findGoals, loadGoal, placeOf, resolvePointer } from '../../../src/record/index.ts';
import { command, commandJson, succeed } from '../cli/support.mjs';
import { writeFiles } from '../support/workspace.mjs';
import { codesOf, copyOf, done, newGoal, pathIn, recordNames, setField } from './support/goals.mjs';
import { asAgent, checkouts } from './support/worktrees.mjs';

const log = 'work/goals/report/evidence/run.log';

async function provenGoal() {
  const place = await newGoal();
  writeFiles(place.root, { [log]: 'Passed' });
  await done(place, 'task', { id: 'T1', status: 'done', evidence: log });
  await done(place, 'verify', { criterion: 'AC1', evidence: 'It ran', covers: [log] });
  return place;
}

const freshnessAt = async (place) => (await loadGoal(place)).criteria[0].freshness;

test('a copied goal goes by its folder, and is judged by its own evidence', async () => {
  const original = await provenGoal();
  const copy = copyOf(original, 'second');
  expect((await command(copy.root, ['pause', 'second'])).stdout).toContain('second is paused');
  expect(await succeed(copy.root, 'list')).toMatchObject([
    { id: 'report', state: 'active' },
    { id: 'second', state: 'paused' },
  ]);
  expect(await succeed(copy.root, 'show', 'second')).toMatchObject({ id: 'second', recordedId: 'report' });

  writeFiles(original.folder, { 'evidence/run.log': 'Changed' });
  expect([await freshnessAt(original), await freshnessAt(copy)]).toEqual(['stale', 'fresh']);
  setField(copy, 'id', 'second');
  expect(await freshnessAt(copy)).toBe('fresh');
  writeFiles(original.folder, { 'evidence/run.log': 'Passed' });
  rmSync(pathIn(copy, 'evidence'), { recursive: true });
  expect([await freshnessAt(original), await freshnessAt(copy)]).toEqual(['fresh', 'missing']);
});

test('a renamed goal keeps its evidence, before and after its id is corrected', async () => {
  const { root, folder } = await provenGoal();
  const renamed = placeOf(root, 'summary');
  renameSync(folder, renamed.folder);
  for (const codes of [['id-mismatch'], []]) {
    const goal = await loadGoal(renamed);
    expect([goal.id, goal.criteria[0].freshness]).toEqual(['summary', 'fresh']);
    expect(codesOf(goal).filter((code) => /id-|pointer/.test(code))).toEqual(codes);
    expect(resolvePointer(goal, log).file).toBe(pathIn(renamed, 'evidence/run.log'));
    setField(renamed, 'id', 'summary');
  }
});

test("a pointer to another goal's file is not taken for one to its own", async () => {
  const { root } = await provenGoal();
  const other = await newGoal(root, 'other');
  writeFiles(other.folder, { 'evidence/run.log': 'Its own' });
  expect(resolvePointer(await loadGoal(other), log).file).toBe(join(root, log));
});

test('archives and templates are no goals, but a goal that has lost its files is one', async () => {
  const place = await newGoal();
  const { root } = place;
  writeFiles(root, { 'work/goals/_template/GOAL.md': 'state: <state>', 'work/goals/2025/old/GOAL.md': '' });
  mkdirSync(join(root, 'work/goals/archive'));
  expect((await command(root, ['check'])).status).toBe(0);

  writeFiles(root, { [log]: 'Passed' });
  for (const name of recordNames) rmSync(pathIn(place, name));
  expect(findGoals(root)).toEqual([place]);
  expect((await command(root, ['check'])).status).toBe(1);
});

test('the command line follows worktrees, says so, and stays in one with --here', async () => {
  const [main, a] = await checkouts('a');
  await asAgent(a, 'note', { text: 'Started' });
  setField(a, 'id', 'other');
  const out = async (...args) => (await command(main.root, args)).stdout;
  expect(await out('list')).toMatch(/BRANCH[^]*report.* a\b/);
  for (const name of ['show', 'brief']) expect(await out(name, 'report')).toContain(`In the worktree ${a.root} (a)`);
  expect(await out('check')).toContain('../wt-a/work/goals/report/GOAL.md:');
  expect(await out('check', pathIn(main, 'GOAL.md'))).toContain('0 errors, 0 warnings');
  expect(await succeed(main.root, '--here', 'list')).toMatchObject([{ revision: 1 }]);

  expect(await out('pause', 'report', '--here')).toContain('at revision 2');
  expect((await command(a.root, ['may-work'])).status).toBe(1);
  expect((await command(a.root, ['may-work', '--here'])).status).toBe(0);
  expect(await out('show', 'report')).toContain('mosaic-goal merge report');
});

test('a goals folder outside the workspace, and evidence from another checkout, are refused aloud', async () => {
  const [main, a] = await checkouts('a');
  expect(await commandJson(main.root, ['list', '--goal-folder', '../wt-*/work/goals'])).toMatchObject({
    status: 2,
    json: { message: expect.stringContaining('Worktrees are followed without it') },
  });
  for (const { root } of [main, a]) writeFiles(root, { 'report.txt': root });
  const verify = ['verify', 'report', 'AC1', '--evidence', 'Seen', '--covers', 'report.txt'];
  expect((await commandJson(a.root, ['-C', main.root, ...verify])).json.unmet).toMatchObject([
    { code: 'other-checkout' },
  ]);
});
