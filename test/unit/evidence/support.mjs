import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { loadGoal, placeOf } from '../../../src/record/index.ts';
import { commandJson, succeed } from '../cli/support.mjs';
import { scratchRepository } from '../support/git.mjs';

export const files = {
  '.gitignore': 'out/\n',
  'README.md': 'A shop.\n',
  'src/cart.js': 'export const total = 1;\n',
  'src/tax.js': 'export const rate = 7;\n',
  'docs/cart.md': 'The cart.\n',
};

export const agent = ['--as', 'agent-a'];
export const asked = ['--authorization', 'The user said so'];

/** Creates the goal `cart`, with the criteria AC1 and AC2. */
export function createGoal(root, { id = 'cart', scope = 'The cart', owner = 'agent-a', more = [] } = {}) {
  const words = ['--objective', 'Fix the cart', ...asked, '--scope', scope, '--owner', owner, '--writer', 'agent-a'];
  return succeed(root, 'create', id, ...words, '--criterion', 'It adds up', 'It is described', ...more);
}

export async function repositoryWithGoal(options) {
  const root = scratchRepository({ files });
  await createGoal(root, options);
  return root;
}

export const goalIn = (root, id = 'cart') => loadGoal(placeOf(root, id));
export const criterionIn = async (root, index = 0) => (await goalIn(root)).criteria[index];
export const freshnessIn = async (root) => (await criterionIn(root)).freshness;
export const goalFile = (root, name) => join(root, 'work/goals/cart', name);

export function editGoal(root, from, to) {
  const text = readFileSync(goalFile(root, 'GOAL.md'), 'utf8');
  expect(text).toMatch(from);
  writeFileSync(goalFile(root, 'GOAL.md'), text.replace(from, to));
}

/** The codes of the conditions that a command is refused for. */
export async function refusedFor(root, ...args) {
  const { status, json } = await commandJson(root, args);
  expect(status, JSON.stringify(json)).not.toBe(0);
  return json.unmet.map(({ code }) => code);
}

/** Every file below a folder, the repository's own included, with its size and the time that it last changed. */
export const stampsUnder = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((path) => [path, statSync(join(folder, path))])
    .flatMap(([path, stats]) => (stats.isFile() ? `${path} ${stats.size} ${stats.ctimeMs}` : []))
    .sort();
