import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { loadGoal, mergeGoal, perform, placeOf } from '../../../src/record/index.ts';
import { commitAll, git, initRepository, tryGit } from '../support/git.mjs';
import { scratchWorkspace } from '../support/workspace.mjs';

export const user = { channel: 'editor', direct: true };
export const agent = { channel: 'cli', direct: false, agent: 'agent-a' };

export const newGoal = {
  objective: 'Ship the report',
  authorization: 'The user asked for it',
  scope: 'The reports folder',
  criterion: ['The report exists', 'It is spelled right'],
  owner: 'agent-a',
  writer: 'agent-a',
};

/** One checkout's view of the goal `report`. */
export function checkout(root, id = 'report') {
  const place = placeOf(root, id);
  const path = (name) => join(place.folder, name);
  const attempt = (action, input = {}, actor = user, at = place) => perform(at, { action, input, actor });
  const succeeded = (outcome) => {
    expect(outcome.ok, JSON.stringify(outcome)).toBe(true);
    return outcome;
  };
  const read = (name) => readFileSync(path(name), 'utf8');
  return {
    root,
    place,
    attempt,
    read,
    act: async (...what) => succeeded(await attempt(...what)).goal,
    /** Past the other worktrees, as an agent does that has only the files. */
    alone: async (action, input) => succeeded(await attempt(action, input, user, { ...place, here: true })).goal,
    load: (here) => loadGoal({ ...place, here }),
    tryMerge: (more) => mergeGoal(place, { actor: user, ...more }),
    merge: async (more) => succeeded(await mergeGoal(place, { actor: user, ...more })),
    files: () => ['GOAL.md', 'TASKS.md', 'HISTORY.md'].map(read),
    append: (name, text) => appendFileSync(path(name), text),
    edit(name, from, to) {
      expect(read(name)).toMatch(from);
      writeFileSync(path(name), read(name).replace(from, to));
    },
    git: (...args) => git(root, ...args),
    /** Runs a git command that has to end in a conflict. */
    conflict(...args) {
      const { status, stdout, stderr } = tryGit(root, ...args);
      expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('CONFLICT')]);
    },
    commit: (message) => commitAll(root, message),
  };
}

/** A repository whose goal is committed on `main`: a new one with a budget, or the one in `files`. */
export async function repository({ files, sample, id, prepare } = {}) {
  const main = checkout(scratchWorkspace({ files, sample, local: true }), id);
  if (!files && !sample) {
    await main.act('create', newGoal);
    await main.act('budget', { limit: 100, unit: 'runs' });
  }
  await prepare?.(main);
  initRepository(main.root);
  return main;
}

/** Commits what `theirs` does on the branch `topic`, and what `ours` does on `main`. */
export async function branches(main, ours, theirs) {
  main.git('switch', '--quiet', '--force-create', 'topic');
  await theirs(main);
  main.commit('Theirs');
  main.git('switch', '--quiet', 'main');
  await ours(main);
  main.commit('Ours');
}

/** A repository in the middle of `git merge topic`. */
export async function inConflict(ours, theirs, options) {
  const main = await repository(options);
  await branches(main, ours, theirs);
  main.conflict('merge', 'topic');
  return main;
}

/** Performs `[action, input]` steps in turn. */
export const doing =
  (...steps) =>
  async (side) => {
    for (const [action, input] of steps) await side.act(action, input);
  };

export const faultsOf = ({ problems }) =>
  problems.filter(({ severity }) => severity === 'error').map(({ code, message }) => `${code}: ${message}`);
export const tasksOf = ({ tasks }) => tasks.slice(1).map(({ id, title }) => `${id} ${title}`);
export const consumedOf = ({ budget }) => budget.meters[0].consumed;
export const actionsOf = ({ history }) => history.map(({ own }) => own?.action);
