import { describe, expect, test } from 'vitest';
import { pageCharacters, pageOf } from '../../../src/mcp/pages';
import { actionNames, parametersOf } from '../../../src/record';
import { commands } from '../../../src/report/commands/table';
import { command, filesUnder, succeed } from '../cli/support.mjs';
import { scratchWorkspace } from '../support/workspace.mjs';
import { connect } from './support.mjs';

const demo = () => scratchWorkspace({ sample: 'demo' });
const lean = (folder, ...more) => connect(folder, { args: ['--tools', 'lean', ...more] });

test('offers everything in at most 8 tools and 8,000 bytes, and explains each action on request', async () => {
  const { tools, call } = await lean(demo());
  expect(tools.length).toBeLessThanOrEqual(8);
  expect(Buffer.byteLength(JSON.stringify({ tools }))).toBeLessThanOrEqual(8000);
  const offered = tools.flatMap(
    ({ inputSchema: { properties } }) => (properties.action ?? properties.view)?.enum ?? [],
  );
  const others = Object.keys(commands).filter((name) => commands[name].tool);
  expect(offered.toSorted()).toEqual([...actionNames, ...others].toSorted());
  for (const name of actionNames) {
    const { text } = await call('goal_help', { name });
    for (const parameter of parametersOf(name)) expect(text).toMatch(new RegExp(`^- ${parameter.name} \\(`, 'm'));
  }
});

test('an agent works a goal to satisfied, and is never recorded as the user', async () => {
  const folder = scratchWorkspace({ files: { 'run.log': 'ok' } });
  const { call } = await lean(folder);
  const act = (action, input) => call('goal_act', { action, goal: 'report', input });
  const goal = { objective: 'Ship', authorization: 'Please', scope: 'docs', criterion: ['Renders'] };
  expect(await act('create', { ...goal, owner: 'agent-a', writer: 'agent-a' })).toMatchObject({ isError: false });
  await act('verify', { criterion: 'AC1', evidence: 'run.log' });
  expect((await act('satisfy')).data).toMatchObject({ state: 'satisfied', revision: 3 });
  const { history } = await succeed(folder, 'show');
  expect(history.map(({ own }) => own.actor)).toEqual(Array(3).fill('test-client'));
  expect((await call('goal_view', { view: 'check' })).text).toMatch(/Checked 1 goal: 0 errors/);
});

test('wrong input comes back with what the action takes, and a refusal with a call that works', async () => {
  const folder = demo();
  const before = filesUnder(folder);
  const { call } = await lean(folder);
  const wrong = await call('goal_act', { action: 'spend', goal: 'faster-checkout', input: { sum: 1 } });
  expect(wrong).toMatchObject({ isError: true, text: expect.stringContaining('- amount (number, required): ') });
  const { data } = await call('goal_act', { action: 'resume', goal: 'cover-thumbnails' });
  expect(filesUnder(folder)).toEqual(before);

  const remedy = data.unmet.find(({ code }) => code === 'budget-used-up').call;
  const input = { ...remedy.arguments.input, limit: 30, authorization: 'Use ten more hours' };
  expect((await call(remedy.tool, { ...remedy.arguments, input })).data).toMatchObject({ state: 'active' });
});

test('a long goal comes in bounded pages that leave nothing out', async () => {
  const folder = demo();
  const { call } = await lean(folder);
  const goal = 'faster-checkout';
  const paused = await call('goal_act', { action: 'pause', goal, input: { reason: 'Because. '.repeat(4000) } });
  expect(paused.text).toMatch(/^\{"ok":true[^]*Cut short/);
  expect(paused.text.length).toBeLessThan(pageCharacters + 100);

  const pages = [];
  do pages.push((await call('goal_show', { goal, page: pages.length + 1 })).text);
  while (pages.at(-1).includes('Call again'));
  expect(pages.length).toBeGreaterThan(2);
  expect(Math.max(...pages.map(({ length }) => length))).toBeLessThan(pageCharacters + 100);
  const history = (text) => text.slice(text.indexOf('\nHistory')).replace(/\[Page \d+ of .*\]|\s/g, '');
  expect(history(pages.join('\n'))).toBe(history((await command(folder, ['show', goal])).stdout));
});

test('an error is bounded too, and a call that is not what it seems changes nothing', async () => {
  const folder = demo();
  const before = filesUnder(folder);
  const { call } = await lean(folder);
  const long = await call('goal_brief', { goal: 'x'.repeat(3 * pageCharacters) });
  expect([long.isError, long.text.length < pageCharacters + 100]).toEqual([true, true]);
  const goal = 'faster-checkout';
  expect((await call('goal_act', { action: 'amend', goal })).text).toContain('amend is an action of goal_revise');
  expect((await call('goal_act', { action: 'pause-all', goal })).text).toContain('Leave goal out');
  expect(filesUnder(folder)).toEqual(before);
});

test('--read-only leaves only tools that read', async () => {
  const { tools } = await lean(demo(), '--read-only');
  expect(tools.map(({ name }) => name)).toEqual(['goal_list', 'goal_show', 'goal_brief', 'goal_view', 'goal_help']);
});

describe('a page', () => {
  test('never ends in half a character', () => {
    expect(pageOf(`a${'😀'.repeat(pageCharacters)}`).isWellFormed()).toBe(true);
  });

  test('past the end says where the end is', () => {
    expect(pageOf('short', 2)).toBe('There is no page 2: the last is 1.');
  });
});
