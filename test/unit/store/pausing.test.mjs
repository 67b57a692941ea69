import { existsSync, mkdirSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadGoal } from '../../../src/record/index.ts';
import { writeFiles } from '../support/workspace.mjs';
import { agentEntry, done, errorsOf, namesIn, newGoal, pathIn, recordNames } from './support/goals.mjs';
import { outcomeOf } from './support/processes.mjs';

const nextYear = new Date(Date.now() + 365 * 86_400_000);

test.for([
  ['is dated in the future', (lock) => (mkdirSync(lock), utimesSync(lock, nextYear, nextYear))],
  ['is a file', (lock) => writeFileSync(lock, '')],
  ['holds a .DS_Store', (lock) => (writeFiles(lock, { '.DS_Store': '' }), utimesSync(lock, 0, 0))],
  ['is a link to a folder', (lock, kept) => (utimesSync(kept, 0, 0), symlinkSync(kept, lock))],
])('a pause passes a left-over lock that %s', async ([, leave]) => {
  const place = await newGoal();
  writeFiles(place.root, { 'kept/notes.txt': '' });
  leave(pathIn(place, '.mosaic-lock'), join(place.root, 'kept'));
  expect((await done(place, 'pause')).state).toBe('paused');
  expect(namesIn(place.folder)).toEqual(recordNames);
  expect(existsSync(join(place.root, 'kept/notes.txt'))).toBe(true);
});

test.for(['commit', 'HISTORY'])('a pause wins against a script that appends at every flush of %s', async (path) => {
  const place = await newGoal();
  const append = [pathIn(place, 'HISTORY.md'), agentEntry(1, 'Checked one more.')];
  const faults = [{ call: 'fsync', path, times: 1e6, append }];
  expect(await outcomeOf(place, { action: 'pause', input: {} }, { faults })).toMatchObject({ ok: true });
  const goal = await loadGoal(place);
  expect([goal.recordedState, errorsOf(goal)]).toEqual(['paused', []]);
  expect(goal.history.filter(({ own }) => own?.action === 'pause')).toHaveLength(1);
  expect(goal.history.filter(({ own }) => !own).length).toBeGreaterThan(0);
});
