import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { actionNames, actions, isActionName, limits, parametersOf } from '../../../src/record';
import { scratchWorkspace } from '../support/workspace.mjs';
import { definition, newGoal, recordAt, writer } from './support.mjs';

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');

test.each([
  ['note', {}, 'text is required.'],
  ['note', { text: ' \n' }, 'text must not be blank.'],
  ['note', { text: 7 }, 'text must be text.'],
  ['note', { text: 'x'.repeat(limits.inputCharacters + 1) }, 'text is longer than 100,000 characters.'],
  ['note', { text: '\ud83d' }, 'text holds half of a character, which cannot be saved.'],
  ['note', { text: 'x', txet: 'y' }, 'txet is not a parameter.'],
  ['note', 'hello', 'input must be an object.'],
  ['spend', { amount: NaN }, 'amount must be a number.'],
  ['spend', { amount: 0 }, 'amount must be more than 0.'],
  ['spend', { amount: -1 }, 'amount must be more than 0.'],
  ['task', { id: 'T1', status: 'finished' }, expect.stringMatching(/^status must be one of ready, in-flight/)],
  ['amend', { add: ['x', ''] }, 'add (item 2) must not be blank.'],
  ['handoff', { writer: 'a, b' }, 'writer must be one name, with no comma or semicolon.'],
  ['wait', { condition: 'x', owner: 'y', deadline: '03/04/2027' }, expect.stringMatching(/^deadline must hold a date/)],
  ['obligation', {}, 'open or close is required, and only one of them.'],
])('bad input to %s names the field (case %#)', async (action, input, message) => {
  expect(await (await newGoal()).refuse(action, input)).toMatchObject({ kind: 'invalid', message });
});

test('an actor needs a name that can be recorded', async () => {
  const outcome = await (await newGoal()).refuse('pause', {}, { ...writer, agent: 'a\nb' });
  expect(outcome.message).toBe('actor must be one line.');
});

test('a goal with no criterion is not created', async () => {
  const record = recordAt(scratchWorkspace(), 'report');
  expect((await record.attempt('create', { ...definition, criterion: [] })).message).toMatch(/^criterion/);
  expect(existsSync(record.place.folder)).toBe(false);
});

test('text is stored as it was typed', async () => {
  const reason = '  two\nlines  ';
  expect((await (await newGoal()).act('pause', { reason })).stateReason).toBe(reason);
});

test('a name that every object has is no action', () => {
  expect(['pause', 'constructor'].map(isActionName)).toEqual([true, false]);
});

const codicons = read('node_modules/@vscode/codicons/dist/codicon.css');

test.each(actionNames)('%s gives a host all that it needs', (name) => {
  expect(codicons).toContain(`.codicon-${actions[name].icon}:before`);
  const { properties, additionalProperties } = z.toJSONSchema(actions[name].input());
  expect(additionalProperties).toBe(false);
  expect(Object.keys(properties)).toEqual(parametersOf(name).map((parameter) => parameter.name));
  for (const { name: key, label, description, flag } of parametersOf(name)) {
    expect([label, properties[key].description]).toEqual([expect.stringMatching(/^[A-Z]/), description]);
    expect(description).toMatch(/\.$/);
    expect(['json', 'as', 'expect-revision', 'goal', 'help']).not.toContain(flag);
  }
});
