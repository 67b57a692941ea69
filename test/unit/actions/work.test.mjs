import { describe, expect, test } from 'vitest';
import { codesOf, goalIn, newGoal, settledSample, statusesOf, stranger, writer } from './support.mjs';

const idsOf = (items) => items.map(({ id }) => id);

test('create writes a sound goal from all that it takes', async () => {
  const input = {
    criterion: ['A', 'B'],
    exclude: ['the ledger'],
    approver: ['reviewer'],
    limit: 8,
    unit: 'runs',
    nextAction: 'Read it',
  };
  const goal = await (await newGoal(input)).load();
  expect(goal).toMatchObject({
    revision: 1,
    state: 'active',
    writer: 'agent-a',
    nextAction: 'T1: Read it',
    problems: [],
  });
  expect(goal.scope).toContain('the ledger');
  expect(goal.completionOwners).toEqual(['agent-a', 'reviewer']);
  expect(goal.budget.meters).toEqual([{ unit: 'runs', limit: 8, consumed: 0, remaining: 8 }]);
  expect(goal.tasks).toMatchObject([{ id: 'T1', status: 'ready', criteria: ['AC1', 'AC2'], owner: 'agent-a' }]);
});

describe('tasks', () => {
  test('a new one waits for what it depends on, and leaves the goal active', async () => {
    const record = await newGoal();
    const goal = await record.act('task', { title: 'Send it', dependsOn: ['t1', 'a mail server'], criterion: ['ac1'] });
    expect(goal.state).toBe('active');
    expect(goal.tasks[1]).toMatchObject({
      id: 'T2',
      status: 'waiting',
      dependencies: ['T1', 'a mail server'],
      criteria: ['AC1'],
    });
    expect((await record.act('task', { id: 'T2', dependsOn: ['none'] })).tasks[1].dependencies).toEqual([]);
  });

  test.each([
    [{ id: 'T1', dependsOn: ['T3'] }, 'dependency-cycle'],
    [{ id: 'T1', dependsOn: ['T1'] }, 'dependency-cycle'],
    [{ id: 'T1', dependsOn: ['T9'] }, 'not-found'],
    [{ id: 'T1', criterion: ['AC9'] }, 'not-found'],
    [{ id: 'T9', status: 'done' }, 'not-found'],
    [{ id: 'T1', status: 'canceled' }, 'invalid-input'],
    [{ id: 'the last', title: 'x' }, 'invalid-input'],
    [{ id: 'T1', status: 'ready' }, 'nothing-to-do'],
  ])('%j is refused', async (input, code) => {
    const record = await newGoal();
    await record.act('task', { title: 'Second', dependsOn: ['T1'] });
    await record.act('task', { title: 'Third', dependsOn: ['T2'] });
    expect(codesOf(await record.refuse('task', input))).toEqual([code]);
  });

  test('a canceled one stays, with its reason', async () => {
    const goal = await (await newGoal()).act('task', { id: 'T1', status: 'canceled', reason: 'Superseded' });
    expect(goal.tasks).toMatchObject([{ status: 'canceled', nextAction: 'Canceled: Superseded' }]);
    expect(goal.history.at(-1)).toMatchObject({ reason: 'Superseded', own: { subject: 'T1' } });
    expect(goal.history.at(-1).transition).toBeUndefined();
  });

  test.each(['waiting', 'paused', 'blocked'])('none starts while the goal is %s', async (state) => {
    expect(codesOf(await (await goalIn(state)).refuse('task', { id: 'T1', status: 'in-flight' }))).toEqual([
      'not-active',
    ]);
  });

  test('no work starts on a goal of another workspace', async () => {
    const record = await newGoal();
    record.edit('goal', /workspace:.*/, 'workspace: /somewhere/else');
    const starts = [
      ['task', { id: 'T1', status: 'in-flight' }],
      ['intent', { text: 'Send it' }],
    ];
    for (const start of starts) expect(codesOf(await record.refuse(...start))).toEqual(['other-workspace']);
    await record.act('adopt');
    for (const start of starts) await record.act(...start);
  });

  test('those kept in another system are not replaced, and hold nothing back', async () => {
    const record = await goalIn('waiting');
    record.edit('goal', /^tasks:.*/m, 'tasks: https://example.com/board');
    expect(codesOf(await record.refuse('task', { title: 'x' }))).toEqual(['tasks-elsewhere']);
    expect((await record.act('wake', { event: 'It came' })).state).toBe('active');
  });
});

describe('waits and blockers', () => {
  const wait = { condition: 'The figures arrive', owner: 'finance' };
  const block = { blocker: 'No access', recovery: 'Access' };

  test.each([
    ['ready', false, false],
    ['in-flight', false, true],
    ['simmering', false, false],
    ['done', true, true],
  ])('with a task %s: wait %s, block %s', async (status, waits, blocks) => {
    const record = await newGoal();
    if (status !== 'ready') record.edit('tasks', '| ready ', `| ${status} `);
    expect((await record.attempt('wait', wait)).ok).toBe(waits);
    expect((await record.attempt('block', block)).ok).toBe(blocks);
  });

  test('a wait is recorded, observed, and ended only with work to do', async () => {
    const record = await newGoal();
    await record.act('task', { id: 'T1', status: 'waiting' });
    const terms = { ...wait, deadline: '2127-01-31', escalation: 'Tell the user' };
    expect((await record.act('wait', terms)).wait).toMatchObject({ ...terms, wake: 'manual' });
    const observed = await record.act('observe', { text: 'Promised soon', deadline: '2127-02-05' });
    expect(observed).toMatchObject({
      state: 'waiting',
      wait: { lastObservation: expect.stringContaining('Promised soon'), deadline: '2127-02-05' },
    });
    expect(codesOf(await record.refuse('wake', { event: 'They came' }))).toEqual(['no-ready-task']);
    const goal = await record.act('wake', { event: 'They came', ready: ['T1'] }, writer);
    expect(goal).toMatchObject({ state: 'active', wait: null, nextAction: expect.stringMatching(/^T1/), problems: [] });
    expect(statusesOf(goal.tasks)).toEqual({ T1: 'ready' });
  });

  test('a named scheduler makes the wake automatic', async () => {
    const record = await newGoal();
    await record.act('task', { id: 'T1', status: 'done' });
    expect((await record.act('wait', { ...wait, scheduler: 'cron' })).wait.wake).toBe('auto (cron)');
  });
});

describe('external effects', () => {
  const result = (outcome) => ({ id: 'ACT-1', outcome, evidence: 'Looked at the portal' });

  test('the same one cannot start again until its outcome is known', async () => {
    const record = await newGoal();
    expect(idsOf((await record.act('intent', { text: 'Send it' })).uncertainActions)).toEqual(['ACT-1']);
    for (let turn = 0; turn < 2; turn++) {
      for (const again of [{ text: 'send it' }, { id: 'ACT-1', text: 'Retry' }]) {
        expect(codesOf(await record.refuse('intent', again))).toEqual(['outcome-unknown']);
      }
      expect(idsOf((await record.act('result', result('unknown'))).uncertainActions)).toEqual(['ACT-1']);
    }
    expect((await record.act('result', result('failed'))).uncertainActions).toEqual([]);
    expect(idsOf((await record.act('intent', { text: 'Send it' })).uncertainActions)).toEqual(['ACT-2']);
  });

  test('an unknown outcome stops recovery, and only the user closes it as unknowable', async () => {
    const record = await newGoal();
    await record.act('intent', { text: 'Send it' });
    await record.act('task', { id: 'T1', status: 'blocked' });
    await record.act('block', { blocker: 'It timed out', recovery: 'The portal answers' });
    const recovery = { evidence: 'It answers', ready: ['T1'] };
    expect(codesOf(await record.refuse('recover', recovery))).toEqual(['outcome-unknown']);
    expect(codesOf(await record.refuse('result', result('unknowable'), writer))).toEqual(['needs-user']);
    await record.act('result', result('unknowable'));
    await record.act('recover', recovery, writer);
  });
});

test('obligations get new ids, and can be closed after a cancellation', async () => {
  const record = await newGoal();
  await record.act('obligation', { open: 'Figures' });
  await record.act('obligation', { close: 'req-1' });
  expect(idsOf((await record.act('obligation', { open: 'Dates' })).obligations)).toEqual(['REQ-2']);
  expect(codesOf(await record.refuse('obligation', { open: 'More', id: 'REQ-2' }))).toEqual(['duplicate-id']);
  await record.act('cancel', { reason: 'Dropped' });
  expect((await record.act('obligation', { close: 'REQ-2', reason: 'Withdrawn' })).obligations).toEqual([]);
});

test('after a handoff only the new writer writes', async () => {
  const record = await newGoal();
  expect((await record.act('handoff', { writer: 'agent-b' })).history.at(-1).own.details.earlierWriter).toBe('agent-a');
  expect(codesOf(await record.refuse('note', { text: 'x' }, writer))).toEqual(['not-writer']);
  expect(await record.act('checkpoint', { text: 'Read it', nextAction: 'T1 go on' }, stranger)).toMatchObject({
    checkpoint: 'Read it',
    nextAction: 'T1 go on',
  });
});

describe('budget', () => {
  test('reaching the limit pauses an active goal, and what was consumed stays', async () => {
    const record = await newGoal({ limit: 0.3, unit: 'hours' });
    const goal = await record.act('spend', { amount: 0.1, source: 'measured' }, writer);
    expect([goal.state, goal.budget.text]).toEqual(['active', expect.stringContaining('measured')]);
    const paused = await record.act('spend', { amount: 0.2, unit: 'Hour' }, writer);
    expect(paused.budget.meters).toEqual([{ unit: 'hours', limit: 0.3, consumed: 0.3, remaining: 0 }]);
    expect(paused.budget.text).toContain('partly estimated');
    expect(paused.history.at(-1).transition).toEqual({ from: 'active', to: 'paused' });
    await record.act('spend', { amount: 1 }, writer);
    expect(codesOf(await record.refuse('budget', { limit: 2, consumed: 0 }))).toEqual(['consumption-falls']);
    expect(await record.act('budget', { limit: 2 })).toMatchObject({
      state: 'paused',
      budget: { meters: [{ consumed: 1.3, remaining: 0.7 }] },
    });
  });

  test.each([
    [10.1, [10], 0.1],
    [1000, [999.99], 0.01],
    [1, [0.1, 0.1, 0.1, 0.7], 0],
    [5, [7], 0],
  ])('of %d, spending %j leaves %d', async (limit, amounts, remaining) => {
    const record = await newGoal({ limit });
    for (const amount of amounts) await record.act('spend', { amount });
    expect(record.read('goal')).toContain(`remaining: ${remaining}\n`);
  });

  test('an agent may lower a limit, and neither raise it nor spend past it in another unit', async () => {
    const record = await newGoal({ limit: 5, unit: 'runs' });
    await record.act('spend', { amount: 2 }, writer);
    expect(codesOf(await record.refuse('budget', { limit: 6 }, writer))).toEqual(['needs-user']);
    expect(codesOf(await record.refuse('spend', { amount: 9, unit: 'rns' }, writer))).toEqual(['not-found']);
    expect((await record.act('budget', { limit: 2 }, writer)).state).toBe('paused');
  });

  test('two limits that are used up are raised one after the other', async () => {
    const record = await newGoal({ limit: 1, unit: 'runs' });
    await record.act('budget', { limit: 1, unit: 'hours' });
    expect((await record.refuse('spend', { amount: 1 })).message).toMatch(/^unit is required/);
    for (const unit of ['runs', 'hours']) await record.act('spend', { amount: 1, unit });
    const { step } = (await record.refuse('resume')).unmet[0];
    await record.act(step.action, { ...step.input, limit: 2 });
    expect((await record.act('resume', { limit: 3 })).budget.meters.map(({ remaining }) => remaining)).toEqual([1, 2]);
  });

  test('naming a unit does not split a budget that has none', async () => {
    const goal = await (await newGoal({ limit: 5 })).act('budget', { limit: 9, unit: 'runs' });
    expect(goal.budget.meters).toMatchObject([{ limit: 9 }]);
  });

  test('a budget in words gets its first limit with what was consumed, and keeps the words', async () => {
    const record = await settledSample({ sample: 'lab', id: 'lr-sweep' });
    await record.act('convert');
    const { budget } = await record.act('budget', { limit: 6, unit: 'runs', consumed: 4 });
    expect(budget).toEqual({
      meters: [{ unit: 'runs', limit: 6, consumed: 4, remaining: 2 }],
      text: expect.stringContaining('4 used and 2 left'),
    });
  });
});
