import { describe, expect, test } from 'vitest';
import { attentionOf, cautionFor } from '../../../src/record';
import { codesOf, newGoal, terminal, writer } from './support.mjs';

const needs = (goal) => attentionOf(goal, new Date());
const titlesOf = (goal) => needs(goal).map(({ title }) => title);
const shell = { ...terminal, client: 'codex', session: 'thread-7' };
const words = { authorization: 'Yes, go ahead' };
const ownTerminal = { ...terminal, attended: true };

async function readyForSignOff(input) {
  const record = await newGoal({ owner: 'user', ...input });
  await record.act('verify', { criterion: 'AC1', evidence: 'Seen in the run' }, writer);
  return record;
}

test.each([
  ['without a name', shell, 'codex'],
  ['with one', { ...shell, agent: 'agent-a' }, 'agent-a'],
])('a call from an agent’s shell %s is recorded with its client and session', async (_name, actor, recorded) => {
  const { own } = (await (await newGoal()).act('note', { text: 'Half done' }, actor)).history.at(-1);
  expect(own).toMatchObject({ actor: recorded, details: { client: 'codex', session: 'thread-7' } });
});

test.each([
  ['approve', { owner: 'user' }, 'Approval'],
  ['budget', { limit: 50 }, 'Budget limit'],
  ['amend', { add: ['Dated.'] }, 'Amendment'],
  ['cancel', { reason: 'Dropped' }, 'Cancellation'],
])('a relayed %s takes effect, and needs the person until they confirm it', async (action, input, noun) => {
  const record = await newGoal({ owner: 'user' });
  const [item, ...others] = needs(await record.act(action, { ...input, ...words }, shell));
  expect([item.title, others]).toEqual([`${noun} relayed by codex`, []]);
  expect(item.why).toContain(words.authorization);
  for (const actor of [writer, shell, terminal])
    expect(codesOf(await record.refuse('confirm', words, actor))).toEqual(['needs-user']);
  expect(needs(await record.act('confirm', item.steps[0].input, ownTerminal))).toEqual([]);
});

test('a relayed approval stays in view after the goal is closed on it', async () => {
  const record = await readyForSignOff();
  await record.act('approve', { owner: 'user', ...words }, writer);
  const closed = await record.act('satisfy', {}, writer);
  expect(closed.approvals).toMatchObject([{ status: 'approved', authority: 'relayed', relayedBy: 'agent-a' }]);
  expect(needs(closed)).toMatchObject([{ kind: 'relayed', steps: [{ action: 'confirm' }, { action: 'reopen' }] }]);
  expect((await record.act('confirm')).approvals).toMatchObject([{ authority: 'direct' }]);
});

test('each is settled by itself: by its confirmation, or by the person’s own word on the matter', async () => {
  const record = await newGoal({ owner: 'user' });
  await record.act('pause');
  await record.act('resume', words, writer);
  await record.act('approve', { owner: 'user', ...words }, writer);
  const { revision } = await record.act('budget', { limit: 9, ...words }, writer);
  const noted = await record.act('note', { text: 'Looking' });
  expect(titlesOf(noted)).toEqual(['Resume', 'Approval', 'Budget limit'].map((noun) => `${noun} relayed by agent-a`));
  expect(cautionFor('confirm', noted).detail.split('\n\n')).toHaveLength(3);
  await record.act('confirm', { revision });
  expect(titlesOf(await record.act('reject', { owner: 'user', reason: 'No' }))).toEqual(['Resume relayed by agent-a']);
  expect(titlesOf(await record.act('pause'))).toEqual([]);
});

test('nothing asks to confirm what no known agent relayed, or what the first release recorded', async () => {
  const record = await newGoal();
  expect(needs(await record.act('budget', { limit: 5, ...words }, terminal))).toEqual([]);
  await record.act('budget', { limit: 9, ...words }, writer);
  record.edit('history', /^- \*\*Entry link:.*\n/gm, '');
  expect(needs(await record.load())).toEqual([]);
});

describe('direct sign-off', () => {
  test('lets no relayed approval close the goal before it is confirmed', async () => {
    const record = await readyForSignOff({ directSignOff: true });
    const approval = { owner: 'user', ...words };
    expect(codesOf(await record.refuse('approve', { ...approval, satisfy: true }, writer))).toEqual([
      'approval-relayed',
    ]);
    expect(titlesOf(await record.act('approve', approval, terminal))).toEqual(['Sign-off awaited']);
    expect(codesOf(await record.refuse('satisfy', {}, writer))).toEqual(['approval-relayed']);
    await record.act('confirm', {}, ownTerminal);
    expect((await record.act('satisfy', {}, writer)).state).toBe('satisfied');
  });

  test("is given by the step that its refusal names, in the person's own terminal", async () => {
    const record = await readyForSignOff({ directSignOff: true });
    await record.act('approve', { owner: 'user', ...words }, shell);
    const [{ step }] = (await record.refuse('satisfy', {}, shell)).unmet;
    const goal = await record.act(step.action, { ...step.input, ...words, satisfy: true }, ownTerminal);
    expect([goal.state, titlesOf(goal)]).toEqual(['satisfied', []]);
  });

  test('counts no hand-written approval, and only the person can drop it', async () => {
    const record = await readyForSignOff();
    await record.act('amend', { signOff: 'direct' });
    record.append(3, 'Approved by the user.');
    expect(codesOf(await record.refuse('satisfy', {}, writer))).toEqual(['approval-relayed']);
    expect(codesOf(await record.refuse('amend', { signOff: 'any', ...words }, writer))).toEqual(['needs-user']);
    await record.act('amend', { signOff: 'any' });
    expect((await record.act('satisfy', {}, writer)).state).toBe('satisfied');
  });
});
