import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { fileNames, loadGoal, perform, placeOf } from '../../../src/record';
import { scratchWorkspace } from '../support/workspace.mjs';

export const person = { channel: 'editor', direct: true };
export const terminal = { channel: 'cli', direct: false };
export const writer = { agent: 'agent-a', channel: 'mcp', direct: false };
export const stranger = { agent: 'agent-b', channel: 'mcp', direct: false };

const expected = JSON.parse(readFileSync(new URL('../../fixtures/samples/expected.json', import.meta.url), 'utf8'));

export const samples = Object.entries(expected).flatMap(([sample, { goals }]) =>
  Object.entries(goals).map(([id, { state }]) => ({ sample, id, state })),
);

export const codesOf = (outcome) => (outcome.unmet ?? []).map(({ code }) => code);
export const statusesOf = (items) => Object.fromEntries(items.map(({ id, status }) => [id, status]));

/** A goal on disk, and the ways in which the tests act on it. */
export function recordAt(root, id) {
  const place = placeOf(root, id);
  const path = (role) => join(place.folder, fileNames[role]);
  const read = (role) => readFileSync(path(role), 'utf8');
  const texts = () => ({ goal: read('goal'), tasks: read('tasks'), history: read('history') });
  const bytes = () =>
    Object.keys(fileNames).map((role) => existsSync(path(role)) && readFileSync(path(role), 'latin1'));
  const attempt = (action, input = {}, actor = person) => perform(place, { action, input, actor });
  return {
    root,
    place,
    path,
    read,
    texts,
    bytes,
    attempt,
    load: () => loadGoal(place),
    write: (file, text) => writeFileSync(join(root, file), text),
    edit(role, from, to) {
      const text = read(role).replace(from, to);
      expect(text).not.toBe(read(role));
      writeFileSync(path(role), text);
    },
    /** An entry as an agent adds it by hand. */
    append: (revision, text) =>
      appendFileSync(path('history'), `\n## 2027-01-05T10:00:00Z, revision ${revision}\n\n${text}\n`),
    async act(action, input, actor) {
      const outcome = await attempt(action, input, actor);
      expect(outcome.unmet ?? outcome.message, `${action}: ${outcome.message}`).toBeUndefined();
      return outcome.goal;
    },
    /** Also checks that nothing was written, and that each condition says how to meet it. */
    async refuse(action, input, actor) {
      const before = bytes();
      const outcome = await attempt(action, input, actor);
      expect(outcome.ok, `${action} was allowed`).toBe(false);
      expect(outcome.unmet, outcome.message).not.toEqual([]);
      for (const { remedy } of outcome.unmet) expect(remedy).toMatch(/\w/);
      expect(bytes()).toEqual(before);
      return outcome;
    },
  };
}

export const sampleGoal = ({ sample, id }, options = {}) => recordAt(scratchWorkspace({ sample, ...options }), id);

/** One sample was cut off between its history and its snapshot, and waits for this. */
export async function settledSample(sample, options) {
  const record = sampleGoal(sample, options);
  if ((await record.load()).disagreement) await record.act('reconcile', { choice: 'applied' });
  return record;
}

export const definition = {
  objective: 'The report is right.',
  authorization: 'Please fix the report.',
  scope: 'report.txt',
  criterion: ['The totals add up.'],
  owner: 'agent-a',
  writer: 'agent-a',
};

const made = new Map();

/** A fresh copy of what `make` gave the first time for this key. Copying costs far less than acting again. */
export async function copyOf(key, make) {
  const name = JSON.stringify(key);
  if (!made.has(name)) {
    const record = await make();
    made.set(name, { root: record.root, texts: record.texts() });
    return record;
  }
  const { root, texts } = made.get(name);
  const record = blankRecord();
  mkdirSync(record.place.folder, { recursive: true });
  for (const [role, text] of Object.entries(texts))
    writeFileSync(record.path(role), text.replaceAll(root, record.root));
  return record;
}

const blankRecord = () =>
  recordAt(scratchWorkspace({ files: { 'report.txt': 'one', 'check.log': 'passed' } }), 'report');

export const newGoal = (input = {}) =>
  copyOf(['new', input], async () => {
    const record = blankRecord();
    await record.act('create', { ...definition, ...input });
    return record;
  });

const idle = ['task', { id: 'T1', status: 'waiting' }];
const routes = {
  active: [],
  waiting: [idle, ['wait', { condition: 'The figures arrive', owner: 'finance' }]],
  blocked: [idle, ['block', { blocker: 'No access', recovery: 'Access is granted' }]],
  paused: [['pause', { reason: 'Not this week' }]],
  satisfied: [['verify', { criterion: 'AC1', evidence: 'check.log' }], ['satisfy']],
  canceled: [['cancel', { reason: 'Not needed' }]],
};

export async function moveTo(record, state) {
  for (const step of routes[state]) await record.act(...step);
  return record;
}

export const goalIn = (state, input) => copyOf([state, input], async () => moveTo(await newGoal(input), state));
