import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { loadGoal, perform, placeOf } from '../../../../src/record/index.ts';
import { scratchWorkspace } from '../../support/workspace.mjs';

export const user = { channel: 'cli', direct: false };
export const recordNames = ['GOAL.md', 'HISTORY.md', 'TASKS.md'];

export const newGoalInput = {
  objective: 'Ship the report',
  authorization: 'The user asked for it',
  scope: 'The reports folder',
  criterion: ['The report exists'],
  owner: 'agent-a',
  writer: 'agent-a',
};

export const act = (place, action, input = {}, more = {}) => perform(place, { action, input, actor: user, ...more });

/** As `act`, for a step that must succeed; gives the goal afterwards. */
export async function done(place, action, input) {
  const outcome = await act(place, action, input);
  expect(outcome.ok, outcome.message).toBe(true);
  return outcome.goal;
}

/** An active goal at revision 1, with task T1. */
export async function newGoal(root = scratchWorkspace(), id = 'report') {
  const place = placeOf(root, id);
  await done(place, 'create', newGoalInput);
  return place;
}

export const pathIn = (place, name) => join(place.folder, name);
export const textOf = (place, name) => readFileSync(pathIn(place, name), 'utf8');
export const namesIn = (folder) => readdirSync(folder).sort();

/** Every entry of the goal's folder with its bytes, so that equality also rules out leftovers. */
export const filesOf = (place) =>
  Object.fromEntries(namesIn(place.folder).map((name) => [name, readFileSync(pathIn(place, name), 'latin1')]));

/** Saves a file in place, as a writer that takes no lock does. */
export function rewrite(place, name, from, to) {
  const text = textOf(place, name);
  expect(text).toMatch(from);
  writeFileSync(pathIn(place, name), text.replace(from, to));
}

export const setField = (place, field, value) =>
  rewrite(place, 'GOAL.md', new RegExp(`^${field}:.*$`, 'm'), `${field}: ${value}`);

export const agentEntry = (revision, text) => `\n## 2026-12-09T09:25:00Z · rev ${revision}\n\n${text}\n`;

export const codesOf = (goal) => goal.problems.map(({ code }) => code);
export const errorsOf = (goal) => goal.problems.filter(({ severity }) => severity === 'error').map(({ code }) => code);
export const errorsAt = async (place) => errorsOf(await loadGoal(place));

/** As `cp -r` makes it, with the id and the pointers of the original. */
export function copyOf(place, id, root = place.root) {
  const copy = placeOf(root, id);
  cpSync(place.folder, copy.folder, { recursive: true });
  return copy;
}
