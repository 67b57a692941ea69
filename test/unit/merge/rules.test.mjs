import { describe, expect, test } from 'vitest';
import { mayWork } from '../../../src/record/index.ts';
import { actionsOf, agent, consumedOf, doing, faultsOf, inConflict, tasksOf } from './support.mjs';

async function merged(ours, theirs, prepare = []) {
  const main = await inConflict(doing(...ours), doing(...theirs), { prepare: doing(...prepare) });
  const { goal, notices } = await main.merge();
  expect(faultsOf(goal)).toEqual([]);
  return { ...goal, notices, main };
}

const note = ['note', { text: 'Looked at it' }];
const verify = (criterion, evidence = 'I saw it') => ['verify', { criterion, evidence }];

test('keeps every entry once, adds up equal spends, and renumbers with what refers to an id', async () => {
  const goal = await merged(
    [
      ['task', { title: 'Draw' }],
      ['spend', { amount: 3 }],
      ['obligation', { open: 'Ask legal' }],
      ['intent', { text: 'Send mail' }],
    ],
    [
      ['task', { title: 'Write' }],
      ['spend', { amount: 3 }],
      ['obligation', { open: 'Ask sales' }],
      ['task', { title: 'Print', dependsOn: ['T2', 'REQ-1'] }],
      ['intent', { text: 'Order paper' }],
      ['result', { id: 'ACT-1', outcome: 'succeeded', evidence: 'It came' }],
      ['checkpoint', { text: 'T2 is begun', nextAction: 'T2: go on' }],
    ],
  );
  expect(tasksOf(goal)).toEqual(['T2 Draw', 'T4 Write', 'T3 Print']);
  expect(goal.tasks.at(-1).dependencies).toEqual(['T4', 'REQ-2']);
  expect([goal.checkpoint, goal.nextAction]).toEqual(['T4 is begun', 'T4: go on']);
  expect(goal.obligations.map(({ id, text }) => [id, text.split(' ').at(-1)])).toEqual([
    ['REQ-1', 'legal'],
    ['REQ-2', 'sales'],
  ]);
  expect(goal.uncertainActions.map(({ id, text }) => `${id} ${text}`)).toEqual(['ACT-1 Send mail']);
  expect(consumedOf(goal)).toBe(6);
  expect(actionsOf(goal).join(' ')).toBe(
    'create budget task spend obligation intent task spend obligation task intent result checkpoint merge',
  );
  expect(goal.history[6].own.subject).toBe('T4');
  expect(goal.revision).toBe(10);
  expect(goal.notices).toContain('T2 of topic is now T4.');
  expect(mayWork(goal).allowed).toBe(true);
});

describe('holds', () => {
  const pause = ['pause', { reason: 'Not today' }];
  const cancel = ['cancel', { reason: 'Not at all' }];
  const wait = ['wait', { condition: 'The data arrives', owner: 'vendor' }];

  test.each([
    ['a pause of ours, over their own pause and resume', [pause], [['pause'], ['resume']], 'paused', 'Not today'],
    ['a pause of theirs', [note], [pause], 'paused', 'Not today'],
    ['a cancellation, over a pause', [cancel], [pause], 'canceled', 'Not at all'],
  ])('keeps %s', async (_name, ours, theirs, state, stateReason) => {
    const goal = await merged(ours, theirs);
    expect(goal).toMatchObject({ state, recordedState: state, stateReason, hold: { overridden: false } });
  });

  test('lets a resume lift a pause that both sides had', async () => {
    expect((await merged([note], [['resume']], [pause])).state).toBe('active');
  });

  test('resumes into the wait that the other side began', async () => {
    const { main, state } = await merged([pause], [['task', { id: 'T1', status: 'waiting' }], wait]);
    expect(state).toBe('paused');
    expect(await main.act('resume')).toMatchObject({ state: 'waiting', wait: { condition: 'The data arrives' } });
  });

  test('pauses a goal whose budget the two sides have used up together', async () => {
    const goal = await merged([['spend', { amount: 60 }]], [['spend', { amount: 50 }]]);
    expect([goal.state, consumedOf(goal)]).toEqual(['paused', 110]);
  });
});

describe('criteria', () => {
  const statusesOf = ({ criteria }) => criteria.map(({ id, status }) => `${id} ${status}`);

  test('takes what each side verified, and keeps the criteria that each added', async () => {
    const goal = await merged(
      [verify('AC1'), ['amend', { add: ['It prints'] }]],
      [verify('AC2'), ['amend', { add: ['It folds'] }], verify('AC3')],
    );
    expect(statusesOf(goal)).toEqual(['AC1 verified', 'AC2 verified', 'AC3 pending', 'AC4 verified']);
    expect(goal.criteria.at(-1).check).toBe('It folds');
  });

  test('leaves one pending that the sides disagree on, or that was verified in other words', async () => {
    const goal = await merged(
      [verify('AC1'), verify('AC2')],
      [
        verify('AC1'),
        ['unverify', { criterion: 'AC1', reason: 'It broke' }],
        ['amend', { criterion: 'AC2', check: 'It rhymes' }],
      ],
    );
    expect(statusesOf(goal)).toEqual(['AC1 pending', 'AC2 pending']);
    expect(goal.criteria[1]).toMatchObject({ check: 'It rhymes', evidence: '' });
  });

  test('keeps a goal satisfied, unless the other side has asked for more', async () => {
    const closing = [verify('AC1'), verify('AC2'), ['task', { id: 'T1', status: 'done' }], ['satisfy']];
    expect((await merged([note], closing)).state).toBe('satisfied');
    expect((await merged([['amend', { add: ['It prints'] }]], closing)).state).toBe('active');
  });
});

test('takes each part of a task from the side that changed it, and the lower of two limits', async () => {
  const goal = await merged(
    [
      ['task', { id: 'T1', status: 'done', evidence: 'log a' }],
      ['budget', { limit: 200 }],
    ],
    [
      ['task', { id: 'T1', status: 'in-flight', title: 'Begin', evidence: 'log b' }],
      ['budget', { limit: 150 }],
    ],
  );
  expect(goal.tasks[0]).toMatchObject({ status: 'done', title: 'Begin', evidence: 'log a; log b' });
  expect(goal.budget.meters[0].limit).toBe(150);
});

test('closes what one side closed, and doubts an outcome that the sides dispute', async () => {
  const result = (outcome) => ['result', { id: 'ACT-1', outcome, evidence: 'I looked' }];
  const goal = await merged(
    [result('succeeded')],
    [result('failed'), ['obligation', { close: 'REQ-1' }]],
    [
      ['intent', { text: 'Send mail' }],
      ['obligation', { open: 'Ask legal' }],
    ],
  );
  expect(goal.obligations).toEqual([]);
  expect(goal.uncertainActions.map(({ id }) => id)).toEqual(['ACT-1']);
});

test('puts two objectives to the person, and changes nothing until they choose', async () => {
  const main = await inConflict(
    doing(['amend', { objective: 'Ship a book' }]),
    doing(['amend', { objective: 'Ship a poster' }]),
  );
  const before = main.files();
  const { unmet } = await main.tryMerge();
  expect(unmet).toMatchObject([{ code: 'clash', message: expect.stringMatching(/objective[^]*book[^]*poster/) }]);
  const keep = { objective: 'theirs' };
  expect((await main.tryMerge({ keep, actor: agent })).unmet).toMatchObject([{ code: 'needs-user' }]);
  expect(main.files()).toEqual(before);

  const { goal } = await main.merge({ keep, actor: agent, authorization: 'The poster' });
  expect([goal.objective, faultsOf(goal)]).toEqual(['Ship a poster', []]);
  expect(goal.history.at(-1).own).toMatchObject({
    authority: 'relayed',
    details: { changes: expect.stringContaining('main had: Ship a book') },
  });
});
