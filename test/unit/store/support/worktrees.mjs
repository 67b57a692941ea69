import { expect } from 'vitest';
import { perform, placeOf } from '../../../../src/record/index.ts';
import { addWorktree, commitAll, initRepository } from '../../support/git.mjs';
import { newGoal } from './goals.mjs';

export const agent = { agent: 'agent-a', channel: 'cli', direct: false };

export const placeIn = (root, id = 'report') => placeOf(root, id);
export const alone = (place) => ({ ...place, here: true });

/** The committed goal `report` in a main checkout, and in a fresh worktree for each branch. Gives their places. */
export async function checkouts(...branches) {
  const main = await newGoal();
  initRepository(main.root);
  return [main, ...branches.map((branch) => placeIn(addWorktree(main.root, branch)))];
}

export const tryAsAgent = (place, action, input = {}) => perform(place, { action, input, actor: agent });

export async function asAgent(place, action, input) {
  const outcome = await tryAsAgent(place, action, input);
  expect(outcome.ok, JSON.stringify(outcome)).toBe(true);
  return outcome.goal;
}

export async function commitWork(place, text = 'Work') {
  await asAgent(place, 'note', { text });
  commitAll(place.root);
}

export const reasonsOf = ({ history }) => history.slice(1).map(({ reason }) => reason);
