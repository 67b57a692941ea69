import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { attentionOf, briefOf, closesOnApproval, commutes, isProven, mayWork } from '../../../src/record';
import { nextQuestion, stepsFor, stopsOf } from '../../../src/record';
import {
  codesOf,
  goalIn,
  newGoal,
  person,
  sampleGoal,
  settledSample,
  samples,
  statusesOf,
  writer,
} from './support.mjs';

const now = new Date();
const kindsOf = (goal) => attentionOf(goal, now).map(({ kind }) => kind);
const demo = () => sampleGoal({ sample: 'demo', id: 'returns-policy' });
const docsAgent = { ...writer, agent: 'docs-agent' };
const objection = { owner: 'user', reason: 'Say who pays the postage' };

describe('sign-off', () => {
  test('a rejection hands the goal back, and the rework returns to the person', async () => {
    const record = demo();
    const rejected = await record.act('reject', objection);
    expect(rejected).toMatchObject({ state: 'active', wait: null, obligations: [], problems: [] });
    expect(rejected.tasks.at(-1)).toMatchObject({ id: 'T4', status: 'ready', owner: 'docs-agent', criteria: ['AC3'] });
    expect([kindsOf(rejected), mayWork(rejected).allowed]).toEqual([[], true]);
    expect(briefOf(rejected, now)).toContain(objection.reason);

    await record.act('verify', { criterion: 'AC1', evidence: 'docs/returns.md' }, docsAgent);
    const reworked = await record.act('task', { id: 'T4', status: 'done' }, docsAgent);
    expect(reworked.approvals).toMatchObject([{ status: 'rejected', objection: objection.reason }]);
    expect(kindsOf(reworked)).toEqual(['sign-off']);

    await record.act('wait', { condition: 'Sign-off', owner: 'user' }, docsAgent);
    const approved = await record.act('approve', { owner: 'user' });
    expect(attentionOf(approved, now)).toMatchObject([{ kind: 'ready-to-close', steps: [{ action: 'satisfy' }] }]);
  });

  test('a rejection lifts no hold, and the resume then leads to the rework', async () => {
    const record = demo();
    await record.act('pause');
    expect((await record.act('reject', objection)).state).toBe('paused');
    expect(await record.act('resume')).toMatchObject({ state: 'active', wait: null, problems: [] });
  });

  test('a renewed request reaches the person while tasks are still under way', async () => {
    const record = demo();
    await record.act('reject', objection);
    const goal = await record.act('obligation', { open: 'Sign-off on the new page, from the user' }, docsAgent);
    expect(kindsOf(goal)).toContain('sign-off');
  });

  test('approving and satisfying is one entry, and settles the request', async () => {
    const record = demo();
    const before = await record.load();
    expect(closesOnApproval(before, 'user')).toBe(true);
    const { goal, notices } = await record.attempt('approve', { owner: 'user', satisfy: true });
    expect(goal).toMatchObject({ state: 'satisfied', revision: before.revision + 1, obligations: [], problems: [] });
    expect([kindsOf(goal), notices]).toEqual([[], []]);
  });

  test('approving and satisfying does neither while something else is open', async () => {
    const record = await newGoal({ owner: 'user', approver: ['legal'] });
    expect(closesOnApproval(await record.load(), 'user')).toBe(false);
    const outcome = await record.refuse('approve', { owner: 'user', satisfy: true });
    expect(codesOf(outcome)).toEqual(['criterion-unverified', 'approval-absent']);
  });

  test('a verdict leaves open what was asked of others, or was no request for one', async () => {
    const record = await newGoal({ owner: 'user', approver: ['legal'] });
    for (const open of ['Sign-off by the user', 'Approval by legal', 'The March figures, from the user'])
      await record.act('obligation', { open });
    const { obligations } = await record.act('approve', { owner: 'user' });
    expect(obligations.map(({ id }) => id)).toEqual(['REQ-2', 'REQ-3']);
  });

  test('a stale approval proves nothing', async () => {
    const record = demo();
    await record.act('approve', { owner: 'user' });
    const goal = await record.act('verify', { criterion: 'AC1', evidence: 'docs/returns.md' });
    expect(goal.criteria.map((criterion) => isProven(goal, criterion))).toEqual([true, true, false]);
  });

  const signedOff = ['baseline-repro', 'csv-to-json', 'customers-dedupe', 'log-rotation', 'onboarding-guide'];
  test.each(samples.filter(({ id }) => signedOff.includes(id)))('$id can be rejected in its layout', async (sample) => {
    const record = await settledSample(sample, { local: true });
    const { approvals, state } = await record.load();
    const goal = await record.act('reject', { owner: approvals.at(-1).owner, reason: 'Not yet' });
    expect(goal.state).toBe(state === 'waiting' ? 'active' : state);
    expect(goal.tasks.at(-1).status).toBe('ready');
  });
});

test.each([
  ['user', ['waits-on-you']],
  ['The user (by Friday)', ['waits-on-you']],
  ['Sam (user)', ['waits-on-you']],
  ['@user via chat', ['waits-on-you']],
  ['the user’s reply', ['waits-on-you']],
  ['CI & Human', ['waits-on-you']],
  ['legal', ['waits-on-you']],
  ['user research team', []],
  ['finance', []],
])('a wait on %s asks for %j', async (owner, kinds) => {
  const record = await newGoal({ approver: ['legal'] });
  await record.act('task', { id: 'T1', status: 'waiting' });
  expect(kindsOf(await record.act('wait', { condition: 'Which currency?', owner }, writer))).toEqual(kinds);
});

test('a pause by an agent needs the person until they resume it or let it stay', async () => {
  const record = await newGoal();
  const [{ kind, steps }] = attentionOf(await record.act('pause', {}, writer), now);
  expect([kind, ...steps.map(({ action }) => action)]).toEqual(['paused-by-agent', 'resume', 'confirm']);
  const kept = await record.act('confirm', steps[1].input);
  expect([kept.state, kindsOf(kept)]).toEqual(['paused', []]);
});

test('no sequence of actions leaves each side waiting for the other', async () => {
  const idle = ({ tasks }) =>
    tasks.filter(({ status }) => status === 'ready').map(({ id }) => ['task', { id, status: 'done' }, writer]);
  const waitOn = (owner) => (goal) => [...idle(goal), ['wait', { condition: 'Word', owner }, writer]];
  const moves = {
    verify: () => [['verify', { criterion: 'AC1', evidence: 'Seen in the run' }, writer]],
    unverify: () => [['unverify', { criterion: 'AC1' }, writer]],
    finishTasks: idle,
    waitOnUser: waitOn('user'),
    waitOnLegal: waitOn('legal'),
    waitOnVendor: waitOn('vendor'),
    block: (goal) => [...idle(goal), ['block', { blocker: 'No key', recovery: 'A key' }, writer]],
    spendAll: () => [['spend', { amount: 10 }, writer]],
    ask: () => [['ask', { question: 'Which region?', task: 'T1' }, writer]],
    answer: ({ obligations }) => obligations.slice(0, 1).map(({ id }) => ['answer', { id, text: 'eu' }, writer]),
    agentPauses: () => [['pause', {}, writer]],
    personPauses: () => [['pause', {}, person]],
    resume: () => [['resume', {}, person]],
    raise: (goal) => [['budget', { limit: goal.budget.meters[0].consumed + 10 }, person]],
    wake: () => [['wake', { event: 'Done', addTask: ['Go on'] }, person]],
    recover: () => [['recover', { evidence: 'The key came', addTask: ['Go on'] }, person]],
    amend: () => [['amend', { scope: 'Less', affects: ['AC1'] }, person]],
    approve: () => ['user', 'legal'].map((owner) => ['approve', { owner }, person]),
    rejectAsUser: () => [['reject', objection, person]],
    rejectAsLegal: () => [['reject', { ...objection, owner: 'legal' }, person]],
  };
  const seen = new Set();
  function whoseMove(goal) {
    if (attentionOf(goal, now).length > 0) return 'person';
    if (mayWork(goal, writer).allowed) return 'agent';
    if (
      goal.state === 'waiting' &&
      goal.wait.owner === 'vendor' &&
      !Object.values(statusesOf(goal.tasks)).includes('ready')
    )
      return 'third party';
    const pause = goal.history.findLast(({ transition }) => transition);
    return goal.state === 'paused' && pause.own.channel === 'editor' ? 'held by the person' : 'nobody';
  }
  const sequences = fc.array(fc.constantFrom(...Object.keys(moves)), { minLength: 10, maxLength: 14 });
  const property = fc.asyncProperty(sequences, async (names) => {
    const record = await newGoal({ owner: 'user', approver: ['legal'], limit: 10 });
    let goal = await record.load();
    for (const name of names) {
      for (const step of moves[name](goal)) {
        goal = (await record.attempt(...step)).goal ?? goal;
        expect(whoseMove(goal), `after ${name}`).not.toBe('nobody');
        seen.add(whoseMove(goal));
      }
    }
  });
  const examples = [
    [['ask', 'ask', 'answer', 'personPauses', 'answer', 'resume', 'ask', 'spendAll', 'answer', 'raise', 'resume']],
    [['waitOnVendor', 'ask', 'answer', 'block', 'ask', 'answer']],
    [
      [
        'verify',
        'waitOnUser',
        'rejectAsUser',
        'waitOnVendor',
        'personPauses',
        'rejectAsLegal',
        'resume',
        'waitOnLegal',
      ],
    ],
    [['waitOnVendor', 'spendAll', 'rejectAsUser', 'raise', 'wake', 'spendAll', 'raise', 'resume']],
  ];
  const [seed, numRuns] = [Number(process.env.PROPERTY_SEED ?? 11), Number(process.env.PROPERTY_RUNS ?? 14)];
  await fc.assert(property, { seed, numRuns, examples, endOnFailure: true });
  expect([...seen].toSorted()).toEqual(['agent', 'held by the person', 'person', 'third party']);
});

test('the reasons against work have a kind and a step, and depend on who asks', async () => {
  const goal = await (await goalIn('paused')).load();
  expect(stopsOf(goal, writer)).toMatchObject([{ kind: 'paused', needsUser: true, step: { action: 'resume' } }]);
  expect(stopsOf(goal, { agent: 'agent-b' }).map(({ kind }) => kind)).toEqual(['paused', 'not-writer']);
  expect(stopsOf(goal, { client: 'codex' })).toHaveLength(1);
});

describe('tasks', () => {
  test('a new one gets its id at the commit, whatever was added meanwhile', async () => {
    const record = await newGoal();
    const [{ input }] = stepsFor(await record.load(), { kind: 'task' });
    await record.act('task', { title: 'The agent’s' }, writer);
    const { tasks } = await record.act('task', { ...input, title: 'Mine' });
    expect(tasks.slice(1).map(({ id, title }) => `${id} ${title}`)).toEqual(['T2 The agent’s', 'T3 Mine']);
    expect([input, { id: 'T1' }].map((each) => commutes('task', each))).toEqual([true, false]);
  });

  test('dependencies and criteria open as they are, and can be cleared', async () => {
    const record = await newGoal();
    const goal = await record.act('task', { title: 'Check', criterion: ['AC1'], dependsOn: ['T1', 'the figures'] });
    const asked = nextQuestion('task', goal, { id: 'T2' }, ['dependsOn']);
    expect([asked.ticked, asked.options.map(({ value }) => value)]).toEqual(Array(2).fill(['T1', 'the figures']));
    expect(nextQuestion('task', goal, { id: 'T2' }, ['criterion']).ticked).toEqual(['AC1']);
    const { tasks } = await record.act('task', { id: 'T2', criterion: [], dependsOn: [] });
    expect(tasks[1]).toMatchObject({ criteria: [], dependencies: [] });
  });

  test('finishing one before its prerequisite warns', async () => {
    const record = await newGoal();
    await record.act('task', { title: 'Check', dependsOn: ['T1'] });
    const { notices } = await record.attempt('task', { id: 'T2', status: 'done' });
    expect(notices).toEqual(['T2 is done before T1, which it depends on.']);
  });
});

test('a deadline that has passed is refused', async () => {
  const record = await goalIn('waiting');
  const { kind, message } = await record.refuse('observe', { text: 'Late', deadline: '2020-01-31' });
  expect([kind, message]).toEqual(['invalid', 'deadline has passed already.']);
  const other = await newGoal();
  expect((await other.refuse('wait', { condition: 'Word', owner: 'x', deadline: '2020-01-31' })).kind).toBe('invalid');
});

test('a raised limit takes "used up" out of the reason for the pause', async () => {
  const record = await newGoal({ limit: 5 });
  await record.act('spend', { amount: 5 }, writer);
  const goal = await record.act('budget', { limit: 8 });
  expect([goal.state, goal.stateReason, goal.hold.reason]).toEqual([
    'paused',
    ...Array(2).fill(expect.stringMatching(/^The limit was raised: 5 of 8 used/)),
  ]);
});
