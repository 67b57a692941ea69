import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { actionNames, parametersOf } from '../../../src/record';
import { command, filesUnder, succeed } from '../cli/support.mjs';
import { scratchRepository } from '../support/git.mjs';
import { scratchWorkspace } from '../support/workspace.mjs';
import { connect } from './support.mjs';

const demo = () => scratchWorkspace({ sample: 'demo' });
const toolsNamed = (names) => names.split(' ').map((name) => `goal_${name}`);
const readTools = toolsNamed('list show brief inbox digest check review');
const checkout = { goal: 'faster-checkout', actor: 'backend-agent' };

test('offers the read tools and one for each action, with its parameters', async () => {
  const { tools } = await connect(demo());
  expect(tools.map(({ name }) => name)).toEqual([
    ...readTools,
    ...actionNames.map((name) => `goal_${name}`),
    ...toolsNamed('merge pause_all archive unarchive leave recheck'),
  ]);
  expect(tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name)).toEqual(readTools);
  const tool = (name) => tools.find((each) => each.name === `goal_${name}`);
  expect(tools.filter(({ annotations }) => annotations.destructiveHint).map(({ name }) => name)).toEqual(
    toolsNamed('cancel reopen unverify reject amend handoff reconcile convert restore merge archive unarchive'),
  );
  for (const name of actionNames) {
    const { properties, required } = tool(name).inputSchema;
    const parameters = parametersOf(name);
    expect(Object.keys(properties)).toEqual([
      'goal',
      'actor',
      'expectRevision',
      ...parameters.map((each) => each.name),
    ]);
    expect(required).toEqual(['goal', 'actor', ...parameters.filter((each) => each.required).map((each) => each.name)]);
  }
});

test('--read-only offers and runs nothing that writes', async () => {
  const folder = demo();
  const before = filesUnder(folder);
  const { tools, call } = await connect(folder, { args: ['--read-only'] });
  expect(tools.map(({ name }) => name)).toEqual(readTools);
  await expect(call('goal_pause', checkout)).rejects.toThrow('not found');

  expect((await call('goal_list')).data.goals).toEqual(await succeed(folder, 'list'));
  const { data } = await call('goal_show', { goal: 'faster-checkout', history: 2 });
  expect(data).toMatchObject({ state: 'active', history: [{ revision: 5 }, { revision: 6 }], historyLength: 6 });
  const brief = await call('goal_brief', { goal: 'cover-thumbnails' });
  expect(brief.text).toBe((await command(folder, ['brief', 'cover-thumbnails'])).stdout.trimEnd());
  expect(brief.data).toMatchObject({ allowed: false, revision: 4 });
  expect(await call('goal_brief')).toMatchObject({
    isError: true,
    text: expect.stringMatching(/several goals[^]*isbn-search/),
  });
  expect(filesUnder(folder)).toEqual(before);
});

test('goal_list and goal_show are paged on request', async () => {
  const { call } = await connect(demo());
  const { goals } = (await call('goal_list')).data;
  expect((await call('goal_list', { offset: 2, limit: 3 })).data).toEqual({
    goals: goals.slice(2, 5),
    total: goals.length,
  });
  const goal = 'faster-checkout';
  const { tasks, history } = (await call('goal_show', { goal })).data;
  const { data } = await call('goal_show', { goal, history: 2, skipHistory: 1, tasks: 2, skipTasks: 1 });
  expect(data).toMatchObject({ history: history.slice(-3, -1), tasks: tasks.slice(1, 3), taskCount: tasks.length });
});

test('started in a subfolder of a repository with no goals, it creates them at the top', async () => {
  const folder = scratchRepository({ files: { 'pkg/a/index.js': '' } });
  const { call } = await connect(join(folder, 'pkg/a'));
  const goal = { objective: 'Ship', authorization: 'Please', scope: 'docs', owner: 'user', criterion: ['Renders'] };
  await call('goal_create', { goal: 'report', actor: 'agent-a', ...goal });
  expect(readdirSync(join(folder, 'work/goals'))).toEqual(['report']);
  expect(readdirSync(join(folder, 'pkg/a'))).toEqual(['index.js']);
});

test.each(['shop-api', 'lab', 'toolbox'])('shows every goal of %s', async (sample) => {
  const { call } = await connect(scratchWorkspace({ sample }));
  const { goals } = (await call('goal_list')).data;
  expect(goals).not.toEqual([]);
  for (const { path, state } of goals) expect((await call('goal_show', { goal: path })).data.state).toBe(state);
});

test('an agent works a goal from creation to satisfied', async () => {
  const folder = scratchWorkspace({ files: { 'run.log': 'ok' } });
  const { call } = await connect(folder);
  async function act(action, input) {
    const { isError, text, data } = await call(`goal_${action}`, { goal: 'report', actor: 'agent-a', ...input });
    expect(isError, text).toBe(false);
    expect(JSON.parse(text)).toEqual(data);
    return data;
  }
  const goal = { objective: 'Ship', authorization: 'Please', scope: 'docs', owner: 'agent-a', criterion: ['Renders'] };
  await act('create', goal);
  const { subject: id } = await act('intent', { text: 'Publish the report', expectRevision: 1 });
  await act('result', { id, outcome: 'succeeded', evidence: 'run.log' });
  await act('verify', { criterion: 'AC1', evidence: 'run.log' });
  expect(await act('satisfy')).toMatchObject({ state: 'satisfied', revision: 5 });
  const authors = (await succeed(folder, 'show')).history.map(({ own }) => `${own.actor} ${own.channel}`);
  expect(authors).toEqual(Array(5).fill('agent-a mcp'));
});

test('a refusal is a tool error with the call that lifts it', async () => {
  const { call } = await connect(demo());
  const { isError, text, data } = await call('goal_resume', { goal: 'cover-thumbnails', actor: 'media-agent' });
  expect(isError).toBe(true);
  expect(data.unmet.map(({ code }) => code)).toEqual(['needs-user', 'budget-used-up']);
  const remedy = data.unmet[1].call;
  expect(text).toContain(`goal_resume ${JSON.stringify(remedy.arguments)}`);
  expect(remedy.arguments).toMatchObject({ limit: '<n>', authorization: '<text>' });
  const lifted = await call(remedy.tool, { ...remedy.arguments, limit: 30, authorization: 'Use ten more hours' });
  expect(lifted.data).toMatchObject({ state: 'active', authority: 'relayed' });
});

test('a write with no actor, a stale revision or a stray input changes nothing', async () => {
  const folder = demo();
  const before = filesUnder(folder);
  const { call } = await connect(folder, { args: ['--as', 'backend-agent'] });
  for (const [input, text] of [
    [{ actor: undefined }, /actor/],
    [{ actor: ' ' }, /actor/],
    [{ actor: 'agent-b' }, /writes only as backend-agent/],
    [{ expectRevision: 5 }, /revision 6/],
    [{ direct: true }, /direct/],
    [{ goal: '../../elsewhere' }, /outside the workspace/],
    [{ goal: 'no-such-goal' }, /No goal is called/],
  ]) {
    const result = await call('goal_note', { ...checkout, text: 'Remark', ...input });
    expect(result).toMatchObject({ isError: true, text: expect.stringMatching(text) });
  }
  expect(filesUnder(folder)).toEqual(before);
});

test('calls made at once are all recorded', async () => {
  const folder = demo();
  const { call } = await connect(folder);
  const results = await Promise.all([1, 2, 3, 4].map((n) => call('goal_note', { ...checkout, text: `Remark ${n}` })));
  expect(results.map(({ data }) => data.revision).sort((a, b) => a - b)).toEqual([7, 8, 9, 10]);
});

describe.each([
  ['the 2025 protocol', false],
  ['the 2026 protocol', true],
])('asking the person, in %s', (_name, modern) => {
  async function paused(answer) {
    const folder = demo();
    await succeed(folder, 'pause', 'faster-checkout', '--reason', 'Release freeze');
    const person = vi.fn(() => answer(folder));
    return { folder, person, ...(await connect(folder, { person, modern })) };
  }
  const accept = () => ({ action: 'accept', content: { confirm: true } });

  test.each([{}, { authorization: 'The freeze is over' }])('their yes is direct, given %j', async (input) => {
    const { call, person, folder } = await paused(accept);
    expect((await call('goal_resume', { ...checkout, ...input })).data).toMatchObject({ state: 'active' });
    expect(person).toHaveBeenCalledOnce();
    expect(person.mock.calls[0][0].message).toMatch(/backend-agent.*Resume Goal.*faster-checkout[^]*Release freeze/);
    expect((await succeed(folder, 'show', 'faster-checkout')).history.at(-1).own).toMatchObject({
      authority: 'direct',
    });
  });

  test.each([
    { action: 'decline' },
    { action: 'accept', content: { confirm: false } },
    { action: 'accept', content: {} },
    { action: 'accept' },
  ])('%j writes nothing, whatever the agent quotes', async (answer) => {
    const { call, folder } = await paused(() => answer);
    const before = filesUnder(folder);
    const result = await call('goal_resume', { ...checkout, authorization: 'They said so' });
    expect(result).toMatchObject({ isError: true, data: { unmet: [{ code: 'declined' }] } });
    expect(filesUnder(folder)).toEqual(before);
  });

  test('a question that the client cancels falls back to what the agent quotes, as relayed', async () => {
    const { call, person } = await paused(() => ({ action: 'cancel' }));
    expect((await call('goal_resume', checkout)).data.unmet).toMatchObject([{ code: 'needs-user' }]);
    const { data } = await call('goal_resume', { ...checkout, authorization: 'They said so' });
    expect(data).toMatchObject({ state: 'active', authority: 'relayed' });
    expect(person.mock.calls[0][0].requestedSchema.properties.confirm).not.toHaveProperty('default');
  });

  test('others can write meanwhile, and the yes does not carry over to the changed goal', async () => {
    const { call, folder } = await paused(async (workspace) => {
      await succeed(workspace, 'note', 'faster-checkout', '--text', 'The freeze is extended');
      return accept();
    });
    expect(await call('goal_resume', checkout)).toMatchObject({ isError: true, data: { kind: 'conflict' } });
    expect(await succeed(folder, 'show', 'faster-checkout')).toMatchObject({ state: 'paused', revision: 8 });
  });

  test('nobody is asked about ordinary work, or about what would be refused anyway', async () => {
    const { call, person } = await paused(accept);
    expect((await call('goal_note', { ...checkout, text: 'Remark' })).isError).toBe(false);
    const { data } = await call('goal_resume', { goal: 'cover-thumbnails', actor: 'media-agent' });
    expect(data.unmet.map(({ code }) => code)).toEqual(['budget-used-up']);
    expect(person).not.toHaveBeenCalled();
  });
});
