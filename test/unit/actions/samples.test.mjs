import { expect, test } from 'vitest';
import { isOpen, likelyStep, unmetForSatisfy } from '../../../src/record';
import { codesOf, samples, settledSample, terminal } from './support.mjs';

const usedUp = ['site-alt-text', 'march-events-backfill'];
const inState = (...states) => samples.filter(({ state }) => states.includes(state));

const untouched = (goal) =>
  goal.fields
    .filter(({ name }) => !['state', 'state_reason', 'revision', 'updated_at'].includes(name))
    .map(({ label, text }) => [label, text]);

test.each(inState('active', 'waiting', 'blocked'))('$id comes back from a pause as it was', async (sample) => {
  const record = await settledSample(sample);
  const [before, texts] = [await record.load(), record.texts()];

  const paused = await record.act('pause', { reason: 'Hold on: "a | b" #1' }, terminal);
  expect(paused).toMatchObject({ state: 'paused', stateReason: 'Hold on: "a | b" #1', revision: before.revision + 1 });
  expect(untouched(paused)).toEqual(untouched(before));
  expect(paused.history).toHaveLength(before.history.length + 1);
  expect(record.read('tasks')).toBe(texts.tasks);

  const resumed = await record.act('resume', { authorization: 'Go on', adopt: before.state === 'active' }, terminal);
  expect(resumed.state).toBe(before.state);
  expect(untouched(resumed)).toEqual(untouched(before));
  if (before.state !== 'active') expect(resumed.stateReason).toBe(before.stateReason);
  expect(record.read('history').startsWith(texts.history)).toBe(true);
});

test.each(inState('paused').filter(({ id }) => !usedUp.includes(id)))('$id resumes once adopted', async (sample) => {
  const record = await settledSample(sample);
  const { unmet } = await record.refuse('resume');
  expect(unmet.map(({ step }) => step)).toEqual([
    { label: 'Adopt and resume', action: 'resume', input: { adopt: true } },
  ]);
  const goal = await record.act('resume', unmet[0].step.input);
  expect(goal).toMatchObject({ state: 'active', foreign: false });
  expect(goal.history.at(-1).own.details.adopted).toBe(record.place.workspace);
  await record.act('pause');
  await record.act('resume');
});

test.each(samples.filter(({ id }) => usedUp.includes(id)))('$id resumes only with a higher limit', async (sample) => {
  const record = await settledSample(sample);
  const before = await record.load();
  const [{ consumed }] = before.budget.meters;
  expect(codesOf(await record.refuse('resume'))).toEqual(['other-workspace', 'budget-used-up']);
  const { unmet } = await record.refuse('resume', { adopt: true, limit: consumed });
  expect(unmet).toMatchObject([{ code: 'budget-used-up', step: { action: 'resume', ask: ['limit'] } }]);

  const goal = await record.act('resume', { adopt: true, limit: consumed + 2 });
  expect(goal).toMatchObject({ state: 'active', revision: before.revision + 1 });
  expect(goal.budget.meters).toMatchObject([{ limit: consumed + 2, consumed, remaining: 2 }]);
});

/** What a person would answer to each action that a refusal leads to. */
const answers = {
  wake: { event: 'The answer came' },
  recover: { evidence: 'Access is back' },
  reopen: { reason: 'One more thing' },
  result: { outcome: 'succeeded', evidence: 'Seen in the live system' },
  verify: { evidence: 'proof.txt' },
};
const asked = (goal) => ({
  ready: goal.tasks.filter(({ status }) => status === 'waiting' || status === 'blocked').map(({ id }) => id),
  addTask: ['Finish the work'],
  limit: 100,
});

/** Does an action, taking the first step of each refusal until it goes through. */
async function follow(record, { action, input }) {
  const given = { ...answers[action], ...input };
  for (let turn = 0; turn < 20; turn++) {
    const outcome = await record.attempt(action, given);
    if (outcome.ok) return outcome.goal;
    const step = outcome.unmet[0]?.step;
    expect(step, `${action} is stuck: ${outcome.message}`).toBeDefined();
    if (step.action !== action) await follow(record, step);
    const values = asked(await record.load());
    if (step.action === action)
      Object.assign(given, step.input, ...(step.ask ?? []).map((key) => ({ [key]: values[key] })));
  }
  throw new Error(`${action} goes round in circles.`);
}

const wayBack = { waiting: 'wake', blocked: 'recover', paused: 'resume', canceled: 'restart', satisfied: 'reopen' };

test.each(samples)('$id ($state) reaches satisfied by the steps that refusals name', async (sample) => {
  const record = await settledSample(sample, { files: { 'proof.txt': 'passed' } });
  let goal = await record.load();
  while (goal.state !== 'active') goal = await follow(record, { action: wayBack[goal.state] });
  for (const { id, status } of goal.tasks) {
    if (!['done', 'canceled'].includes(status)) await follow(record, { action: 'task', input: { id, status: 'done' } });
  }
  for (const { id } of goal.obligations) await follow(record, { action: 'obligation', input: { close: id } });
  goal = await follow(record, { action: 'satisfy' });
  expect(goal).toMatchObject({ state: 'satisfied', wait: null, obligations: [], uncertainActions: [] });
  expect(unmetForSatisfy(goal)).toEqual([]);
  expect(goal.problems.filter(({ severity }) => severity === 'error')).toEqual([]);
});

test.each(samples.filter(({ id }) => ['onboarding-guide', 'customers-dedupe', 'log-rotation'].includes(id)))(
  '$id needs only its sign-off',
  async (sample) => {
    const record = await settledSample(sample);
    const before = await record.load();
    const step = likelyStep(before, new Date());
    expect(step.action).toBe('approve');
    const approved = await record.act(step.action, step.input);
    expect(likelyStep(approved, new Date()).action).toBe('satisfy');
    const { goal, notices } = await record.attempt('satisfy');
    expect(goal).toMatchObject({ state: 'satisfied', wait: null });
    // The one obligation is the request for this sign-off.
    expect([before.obligations.length, goal.obligations, notices]).toEqual([1, [], []]);
  },
);

test('after the sign-off, a waiting goal points to the criterion that still lacks evidence', async () => {
  const record = await settledSample({ sample: 'lab', id: 'baseline-repro' });
  const approved = await record.act('approve', { owner: 'lab lead' });
  expect(likelyStep(approved, new Date())).toMatchObject({ action: 'verify', input: { criterion: 'C3' } });
  await record.act('verify', { criterion: 'C3', evidence: 'The approval in HISTORY.md' });
  await record.act('satisfy');
});

test.each(samples.filter(({ state }) => isOpen(state)))(
  '$id keeps its obligations through a cancellation',
  async (sample) => {
    const record = await settledSample(sample);
    const before = await record.load();
    expect(untouched(await record.act('cancel', { reason: 'Dropped' }))).toEqual(untouched(before));
  },
);
