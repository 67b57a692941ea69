import { describe, expect, test } from 'vitest';
import { actionNames, availableActions, goalStates } from '../../../src/record';
import { codesOf, copyOf, definition, goalIn, moveTo, newGoal, stranger, terminal, writer } from './support.mjs';

const idle = ['task', { id: 'T1', status: 'waiting' }];
const verified = ['verify', { criterion: 'AC1', evidence: 'check.log' }];
const open = 'active waiting paused blocked - -';
const any = 'active waiting paused blocked satisfied canceled';

// The state after each action, from: active, waiting, paused, blocked, satisfied, canceled. A dash is a refusal.
// Then an input that meets the action's guards, and what must have happened before.
const table = {
  create: ['- - - - - -', definition],
  pause: ['paused paused - paused - -', {}],
  resume: ['- - active - - -', {}],
  wait: ['waiting - - - - -', { condition: 'An answer', owner: 'user' }, { active: [idle] }],
  wake: ['- active - - - -', { event: 'It came', ready: ['T1'] }],
  block: ['blocked blocked - - - -', { blocker: 'No key', recovery: 'A key' }, { active: [idle] }],
  recover: ['- - - active - -', { evidence: 'The key came', ready: ['T1'] }],
  satisfy: ['satisfied satisfied satisfied - - -', {}, { always: [verified] }],
  cancel: ['canceled canceled canceled canceled - -', { reason: 'Dropped' }],
  restart: ['- - - - - active', {}],
  reopen: ['- - - - active -', { reason: 'More to do' }],
  verify: [open, verified[1]],
  unverify: [open, { criterion: 'AC1' }, { always: [verified] }],
  approve: [open, { owner: 'reviewer' }, { approver: true }],
  reject: ['active active paused blocked - -', { owner: 'reviewer', reason: 'Too long' }, { approver: true }],
  task: [open, { title: 'Check the totals' }],
  checkpoint: [open, { text: 'Half done' }],
  note: [open, { text: 'A decision' }],
  observe: ['- waiting - - - -', { text: 'Nothing yet' }],
  intent: ['active - - - - -', { text: 'Send the report' }],
  result: [any, { id: 'A1', outcome: 'succeeded', evidence: 'It is listed' }, { uncertain: true }],
  obligation: [open, { open: 'Figures from finance' }],
  ask: [open, { question: 'Which region?' }],
  answer: [any, { id: 'Q1', text: 'eu' }, { always: [['ask', { question: 'Which region?' }]] }],
  spend: [open, { amount: 1 }],
  budget: [any, { limit: 10 }],
  amend: [open, { add: ['The dates are right.'] }],
  handoff: [open, { writer: 'agent-b' }],
  adopt: [open, {}, { foreign: true }],
  reconcile: [any, { choice: 'applied' }, { behind: true }],
  convert: [any, {}, { handWritten: true }],
  confirm: ['active waiting - blocked satisfied -', {}, { relayed: true }],
  restore: ['active waiting paused blocked satisfied -', {}, { lost: true }],
};

const prepare = (state, needs) => copyOf([state, needs, 'prepared'], () => build(state, needs));

async function build(state, needs) {
  const record = await newGoal(needs.approver && { approver: ['reviewer'] });
  for (const step of [...(needs.always ?? []), ...(needs[state] ?? [])]) await record.act(...step);
  if (needs.approver && state === 'satisfied') {
    await record.act(...verified);
    await record.act('approve', { owner: 'reviewer' });
  }
  if (needs.lost) await record.act('amend', { scope: 'Only the totals' });
  if (needs.relayed) {
    const working = ['waiting', 'blocked'].includes(state);
    if (working) await moveTo(record, state);
    await record.act('pause');
    await record.act('resume', { authorization: 'Go on' }, writer);
    return working ? record : moveTo(record, state);
  }
  await moveTo(record, state);
  if (needs.uncertain) record.edit('goal', /^uncertain_actions:.*/m, 'uncertain_actions: A1 send the report');
  if (needs.lost) record.edit('goal', 'Only the totals', definition.scope);
  if (needs.foreign) record.edit('goal', /workspace:.*/, 'workspace: /somewhere/else');
  if (needs.behind) record.append((await record.load()).revision + 1, 'Decided to keep the old totals.');
  if (needs.handWritten) record.edit('goal', /^[^]*?```yaml\n([^]*)```\n/, '---\n$1---\n');
  return record;
}

test('the table covers every action', () => {
  expect(Object.keys(table)).toEqual(actionNames);
});

describe.each(Object.entries(table))('%s', (action, [row, input, needs = {}]) => {
  test.each(goalStates.map((state, index) => [state, row.split(' ')[index]]))('%s -> %s', async (state, after) => {
    const record = await prepare(state, needs);
    const before = await record.load();
    expect(before.state).toBe(state);
    const isClosed = ['satisfied', 'canceled'].includes(state);
    // A closed goal is not offered a new limit, and one that is paused from blocked is the subject of another test.
    if (!(action === 'budget' && isClosed)) expect(availableActions(before).includes(action)).toBe(after !== '-');
    if (after === '-') {
      expect((await record.refuse(action, input)).kind).toBe('refused');
      return;
    }
    const history = record.read('history');
    const goal = await record.act(action, input);
    expect(goal.state).toBe(after);
    expect(goal.recordedState).toBe(after);
    expect(goal.history).toHaveLength(before.history.length + 1);
    expect(goal.history.at(-1)).toMatchObject({
      revision: goal.revision,
      own: { action, actor: 'user', channel: 'editor' },
    });
    expect(goal.history.at(-1).transition).toEqual(after === state ? undefined : { from: state, to: after });
    expect(record.read('history').startsWith(history)).toBe(true);
    expect(goal.problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  });
});

const firstAllowed = ([action, [row, input, needs = {}]]) => {
  const state = goalStates[row.split(' ').findIndex((after) => after !== '-')];
  return state ? [{ action, state, input, needs }] : [];
};
const cases = Object.entries(table).flatMap(firstAllowed);
const usersOwn = ['resume', 'cancel', 'restart', 'reopen', 'approve', 'reject', 'budget', 'amend', 'handoff', 'adopt'];

test.each(cases.filter(({ action }) => action !== 'confirm'))(
  'who may $action',
  async ({ action, state, input, needs }) => {
    const record = await prepare(state, needs);
    if (action === 'pause') {
      expect((await record.act(action, input, stranger)).history.at(-1).own.actor).toBe('agent-b');
      return;
    }
    const authorization = usersOwn.includes(action) ? 'Yes, do that' : undefined;
    expect(codesOf(await record.refuse(action, { ...input, authorization }, stranger))).toEqual(['not-writer']);
    if (authorization) {
      for (const actor of [writer, terminal])
        expect(codesOf(await record.refuse(action, input, actor))).toEqual(['needs-user']);
    }
    const { own } = (await record.act(action, { ...input, authorization }, writer)).history.at(-1);
    expect(own).toMatchObject({ actor: 'agent-a', channel: 'mcp' });
    const authority = authorization || action === 'answer' ? 'relayed' : undefined;
    expect([own.authority, own.details.authorization]).toEqual([authority, authorization]);
  },
);

test('what the person accepts is direct, whichever agent asked, and frees that agent of nothing else', async () => {
  const record = await goalIn('paused');
  const asked = { ...stranger, direct: true };
  expect(codesOf(await record.refuse('note', { text: 'Mine now' }, asked))).toEqual(['not-writer']);
  expect((await record.act('resume', {}, asked)).history.at(-1).own.authority).toBe('direct');
});
