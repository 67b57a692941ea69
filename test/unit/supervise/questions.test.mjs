import { describe, expect, test } from 'vitest';
import { attentionOf, briefOf, mayWork } from '../../../src/record';
import { codesOf, newGoal, person, samples, settledSample, statusesOf, writer } from '../actions/support.mjs';
import { acceptance, goalWith, verified } from '../checks/support.mjs';

const region = { question: 'Which region?', option: ['eu', 'us, or nearby'], task: 'T1' };
const needs = (goal) => attentionOf(goal, new Date()).map(({ key }) => key);
const complaints = (goal) => goal.problems.filter(({ severity }) => severity !== 'info').map(({ code }) => code);

async function asked(input = region, definition) {
  const record = await newGoal(definition);
  await record.act('ask', input, writer);
  return record;
}

describe('ask', () => {
  test('records an obligation, and the goal waits when nothing else is ready', async () => {
    const goal = await (await asked()).load();
    expect(goal.obligations).toMatchObject([
      { id: 'Q1', text: 'Which region?', owner: 'user', options: region.option },
    ]);
    expect(goal).toMatchObject({ state: 'waiting', wait: { owner: 'user', wake: 'manual' } });
    expect(statusesOf(goal.tasks)).toEqual({ T1: 'waiting' });
    expect(complaints(goal)).toEqual([]);
    expect(mayWork(goal).reasons).toEqual([expect.stringContaining('answer Q1. The answer wakes it.')]);

    const [question, ...others] = attentionOf(goal, new Date());
    expect(others).toEqual([]);
    expect(question).toMatchObject({ kind: 'question', why: expect.stringContaining('Which region?') });
    expect(question.steps.map(({ input }) => input.text)).toEqual([...region.option, undefined]);
  });

  test('leaves the goal active while another task is ready', async () => {
    const record = await newGoal();
    await record.act('task', { title: 'Write the notes' });
    const goal = await record.act('ask', region, writer);
    expect(goal).toMatchObject({ state: 'active', wait: null });
    expect(mayWork(goal).allowed).toBe(true);
    expect(needs(goal)).toEqual(['question:Q1']);
  });

  test('refuses a task that is unknown or finished, and never uses an id twice', async () => {
    const record = await asked();
    expect(codesOf(await record.refuse('ask', { ...region, task: 'T9' }))).toEqual(['not-found']);
    await record.act('answer', { id: 'Q1', text: 'eu' });
    await record.act('task', { id: 'T1', status: 'done' });
    expect(codesOf(await record.refuse('ask', region))).toEqual(['task-finished']);
    expect((await record.act('ask', { question: 'More?' })).obligations).toMatchObject([{ id: 'Q2' }]);
  });

  test('is withdrawn by closing its obligation, which frees what waited', async () => {
    const goal = await (await asked()).act('obligation', { close: 'Q1', reason: 'The ticket names it' }, writer);
    expect(goal).toMatchObject({ state: 'active', stateReason: 'Q1 is withdrawn.', wait: null, obligations: [] });
    expect([statusesOf(goal.tasks), needs(goal), complaints(goal)]).toEqual([{ T1: 'ready' }, [], []]);
    expect(briefOf(goal, new Date())).not.toContain('Answer to Q1');
  });

  test.each(['None of these?', 'Is it "eu"; owner: bob | or: not?', 'Two\nlines?', 'done, or not?', 'T1: which?'])(
    'keeps the wording %j',
    async (question) => {
      const goal = await (await asked({ question, option: ['none', 'yes; no', '1.10'] })).load();
      expect(goal.obligations).toMatchObject([{ id: 'Q1', text: question, options: ['none', 'yes; no', '1.10'] }]);
    },
  );
});

describe('answer', () => {
  test('closes the question, readies the task and ends the wait', async () => {
    const goal = await (await asked()).act('answer', { id: 'q1', text: 'eu' });
    expect(goal).toMatchObject({
      state: 'active',
      wait: null,
      obligations: [],
      nextAction: expect.stringMatching(/^T1/),
    });
    expect(statusesOf(goal.tasks)).toEqual({ T1: 'ready' });
    expect([needs(goal), complaints(goal), mayWork(goal).allowed]).toEqual([[], [], true]);
    expect(briefOf(goal, new Date())).toMatch(/Answer to Q1: eu.*Which region\?/);
  });

  test.each([
    [person, 'direct'],
    [{ channel: 'cli', direct: false, attended: true }, 'direct'],
    [{ channel: 'cli', direct: false }, 'relayed'],
    [writer, 'relayed'],
  ])('needs no authorization, and is marked by who gave it', async (actor, authority) => {
    const goal = await (await asked()).act('answer', { id: 'Q1', text: 'eu' }, actor);
    expect([goal.history.at(-1).own.authority, needs(goal)]).toEqual([authority, []]);
  });

  test.each([
    ['pause', 'paused', 'resume'],
    ['cancel', 'canceled', 'restart'],
  ])('does not lift a %s, after which the work goes on', async (hold, state, lift) => {
    const record = await asked();
    await record.act(hold, { reason: 'Not now' });
    const held = await record.act('answer', { id: 'Q1', text: 'eu' });
    expect([held.state, held.hold.reason, mayWork(held).allowed]).toEqual([state, 'Not now', false]);
    const goal = await record.act(lift);
    expect([goal.state, needs(goal), mayWork(goal).allowed]).toEqual(['active', [], true]);
  });

  test('leaves a wait for something else standing', async () => {
    const record = await newGoal();
    await record.act('task', { id: 'T1', status: 'waiting' });
    await record.act('wait', { condition: 'The figures arrive', owner: 'finance' });
    await record.act('ask', { question: 'Which region?' });
    const goal = await record.act('answer', { id: 'Q1', text: 'eu' });
    expect(goal).toMatchObject({ state: 'waiting', wait: { condition: 'The figures arrive' } });
  });

  test.each([
    ['Q1', 'Q2'],
    ['Q2', 'Q1'],
  ])('readies a task once both its questions are answered, %s first', async (first, second) => {
    const record = await asked();
    await record.act('ask', { question: 'Which size?', task: 'T1' });
    const waiting = await record.act('answer', { id: first, text: 'eu' });
    expect([waiting.state, needs(waiting)]).toEqual(['waiting', [`question:${second}`]]);
    const goal = await record.act('answer', { id: second, text: 'large' });
    expect([goal.state, statusesOf(goal.tasks)]).toEqual(['active', { T1: 'ready' }]);
  });

  test('wakes the goal for any task that it frees', async () => {
    const record = await newGoal();
    await record.act('task', { title: 'Write the notes' });
    await record.act('ask', region);
    await record.act('ask', { question: 'Which tone?', task: 'T2' });
    const goal = await record.act('answer', { id: 'Q1', text: 'eu' });
    expect([goal.state, statusesOf(goal.tasks)]).toEqual(['active', { T1: 'ready', T2: 'waiting' }]);
    expect(needs(goal)).toEqual(['question:Q2']);
  });

  test('becomes a task when no other would be ready', async () => {
    const record = await newGoal();
    await record.act('task', { id: 'T1', status: 'done' });
    await record.act('ask', { question: 'What next?' });
    const goal = await record.act('answer', { id: 'Q1', text: 'The totals' });
    expect(goal.tasks.at(-1)).toMatchObject({ id: 'T2', status: 'ready', title: 'Act on the answer to Q1' });
    expect(mayWork(goal).allowed).toBe(true);
  });

  test('is kept, and the goal stays with the person, where work could not go on', async () => {
    const record = await asked(region, { limit: 3, unit: 'runs' });
    record.edit('goal', /consumed: 0(\s+)remaining: 3/, 'consumed: 3$1remaining: 0');
    const goal = await record.act('answer', { id: 'Q1', text: 'eu' });
    expect([goal.state, goal.obligations]).toEqual(['waiting', []]);
    expect(needs(goal)).toContain('budget');
  });

  test('says what the answer was when it is given twice', async () => {
    const record = await asked();
    await record.act('answer', { id: 'Q1', text: 'eu' });
    const [{ code, message }] = (await record.refuse('answer', { id: 'Q1', text: 'us' })).unmet;
    expect([code, message]).toEqual(['already-answered', 'Q1 is answered already: eu.']);
    expect(codesOf(await record.refuse('answer', { id: 'Q7', text: 'us' }))).toEqual(['not-found']);
  });
});

test.each(samples.filter(({ state }) => ['waiting', 'blocked'].includes(state)))(
  'a question is asked and answered in the layout of $id',
  async (sample) => {
    const record = await settledSample(sample, { local: true });
    const before = await record.load();
    const open = await record.act('ask', { question: 'Which region?', option: region.option });
    expect(open.obligations.at(-1)).toMatchObject({ id: 'Q1', text: 'Which region?', options: region.option });
    expect(needs(open)).toContain('question:Q1');
    const goal = await record.act('answer', { id: 'Q1', text: 'eu' });
    expect(goal.obligations.map(({ id }) => id)).toEqual(before.obligations.map(({ id }) => id));
  },
);

describe('an obligation written by hand', () => {
  test('that asks for the sign-off is shown as that alone', async () => {
    const obligations = [{ id: 'R1', text: 'Sign-off on the page', owner: 'user' }];
    const goal = await goalWith({ obligations, acceptance: acceptance([verified('AC1')], 'user') });
    expect(needs(goal)).toEqual(['sign-off:user']);
  });

  test.each([
    [[{ id: 'R1', text: 'Pick the palette', owner: 'user' }]],
    [[{ id: 'R1', description: 'Pick the palette', 'owed by': 'The User' }]],
    [['R1 Pick the palette (owner: user)']],
    ['R1 Pick the palette, owner user'],
  ])('needs the user who owns it: %j', async (obligations) => {
    const reasons = attentionOf(await goalWith({ obligations }), new Date());
    expect(reasons).toMatchObject([{ kind: 'question', why: expect.stringContaining('Pick the palette') }]);
  });

  test.each([
    [[{ id: 'R1', text: 'Tell the user about it', owner: 'finance' }]],
    [['R1 Find the owner user table']],
    [[{ id: 'R1', text: 'Pick the palette', owner: 'user', status: 'answered' }]],
  ])('does not otherwise: %j', async (obligations) => {
    expect(needs(await goalWith({ obligations }))).toEqual([]);
  });
});

test("the brief keeps the person's words in view, within its page", async () => {
  const record = await asked(region, { owner: 'user' });
  await record.act('answer', { id: 'Q1', text: 'Use Frankfurt' });
  await record.act('amend', { scope: 'report.txt and notes.txt' });
  await record.act('reject', { owner: 'user', reason: 'The totals are rounded' });
  await record.act('note', { text: 'A remark of the agent' }, writer);
  for (let count = 1; count <= 12; count++) await record.act('note', { text: `Note ${count}. ${'word '.repeat(200)}` });
  const goal = await record.act('checkpoint', { text: 'Half way' }, writer);

  const brief = briefOf(goal, new Date());
  const said = brief.split('\n\n').find((part) => part.startsWith('What the user said'));
  for (const words of ['Use Frankfurt', 'Amendment', 'The totals are rounded', 'Note 12.', 'earlier in HISTORY.md']) {
    expect(said).toContain(words);
  }
  expect(said).not.toContain('remark of the agent');
  expect(brief.length).toBeLessThan(5000);
});
