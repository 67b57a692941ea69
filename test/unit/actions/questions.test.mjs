import { describe, expect, test } from 'vitest';
import { availableActions, likelyStep, nextQuestion, preview, stepsFor } from '../../../src/record';
import { goalIn, newGoal, person, sampleGoal, samples } from './support.mjs';

/** Answers every question, and gives the input and the questions that were asked. */
function converse({ action, input: given, ask }, goal, answer) {
  const input = { ...given };
  const questions = [];
  for (let question; (question = nextQuestion(action, goal, input, ask));) {
    const value = answer(question, questions.length);
    expect(question.validate(value), question.prompt).toBeUndefined();
    input[question.parameter.name] = value;
    questions.push(question);
  }
  return { input, questions, labels: questions.map(({ parameter }) => parameter.label) };
}

/** As little as a person can say: Enter, or the first option, or a word. */
function leastEffort({ parameter: { type }, value, optional, options }) {
  if (optional && !value) return undefined;
  const answer = value ?? options?.[0].value ?? (type === 'number' ? '50' : 'Some words');
  return { number: Number(answer), list: [answer] }[type] ?? answer;
}

test.each([
  ['active', 'pause', ['Reason']],
  ['paused', 'resume', []],
  ['active', 'satisfy', []],
  ['active', 'verify', ['Criterion', 'Evidence', 'Covered file']],
  ['active', 'wait', ['Condition', 'Owner', 'Deadline']],
  ['waiting', 'wake', ['Event', 'Task to make ready', 'New task']],
  ['active', 'task', ['Task id', 'Title', 'Criterion', 'Dependency']],
  ['active', 'obligation', ['Request']],
  ['active', 'amend', ['Change', 'New criterion']],
  ['active', 'spend', ['Amount', 'Source']],
  ['active', 'budget', ['Limit']],
])('on a goal that is %s, %s asks for %j', async (state, action, labels) => {
  const goal = await (await goalIn(state, { limit: 5, unit: 'runs' })).load();
  expect(converse({ action }, goal, leastEffort).labels).toEqual(labels);
});

test('create asks for what the protocol needs and no more', () => {
  const { labels, input } = converse({ action: 'create' }, undefined, leastEffort);
  expect(labels).toEqual(['Objective', 'Authorization', 'Scope', 'Criterion', 'Completion owner']);
  expect(input).toMatchObject({ authorization: 'User request: Some words', owner: 'user' });
});

test('a task is changed through a menu, and canceling it asks why', async () => {
  const record = await newGoal();
  const answers = ['T1', 'Status', 'canceled', 'Superseded'];
  const { input, questions } = converse({ action: 'task' }, await record.load(), (_question, index) => answers[index]);
  expect(questions[0].options.map(({ value }) => value)).toEqual(['new', 'T1']);
  expect(questions[2].options.map(({ value }) => value)).not.toContain('ready');
  expect((await record.act('task', input)).tasks[0].nextAction).toBe('Canceled: Superseded');
});

test.each([{ status: 'done' }, { owner: 'agent-b' }, { title: 'Renamed' }])(
  'a task that is given %j needs no menu',
  async (change) => {
    expect(nextQuestion('task', await (await newGoal()).load(), { id: 'T1', ...change })).toBeUndefined();
  },
);

test("a step's ask adds a question, which checks what is typed", async () => {
  const goal = await (await goalIn('paused', { limit: 5, unit: 'runs' })).load();
  const { prompt, validate } = nextQuestion('resume', goal, {}, ['limit']);
  expect(prompt).toContain('0 of 5 runs used');
  expect(['8', 8, 'eight', '-1', ''].map(validate)).toEqual([
    undefined,
    undefined,
    'Budget limit must be a number.',
    'Budget limit must not be negative.',
    'Budget limit is required.',
  ]);
});

test.each([
  ['active', 'pause'],
  ['waiting', 'wake'],
  ['paused', 'resume'],
  ['blocked', 'recover'],
  ['satisfied', undefined],
  ['canceled', undefined],
])('the likely step of a goal that is %s is %s', async (state, action) => {
  expect(likelyStep(await (await goalIn(state)).load(), new Date())?.action).toBe(action);
});

test('the steps of an item follow its status and the state of the goal', async () => {
  const record = await newGoal();
  const labels = (goal, kind, id) => stepsFor(goal, { kind, id }).map(({ label }) => label);
  const active = await record.load();
  expect(labels(active, 'task', 'T1')).toEqual(['Start', 'Mark done', 'Change']);
  expect(labels(active, 'criterion', 'AC1')).toEqual(['Verify', 'Run a command', 'Reword']);
  await record.act('verify', { criterion: 'AC1', evidence: 'check.log' });
  const paused = await record.act('pause');
  expect(labels(paused, 'task', 'T1')).toEqual(['Mark done', 'Change']);
  expect(labels(paused, 'criterion', 'AC1')).toEqual(['Unverify', 'Verify again', 'Run a command', 'Reword']);
  const satisfied = await record.act('satisfy');
  expect([labels(satisfied, 'task', 'T1'), labels(satisfied, 'criterion', 'AC1')]).toEqual([[], ['Reopen']]);
});

describe('answering the questions gives a complete input', () => {
  test.each(samples)('for all that $id offers', async (sample) => {
    const record = sampleGoal(sample, { local: true });
    const goal = await record.load();
    const items = {
      criterion: goal.criteria,
      task: goal.tasks,
      obligation: goal.obligations,
      uncertain: goal.uncertainActions,
    };
    const steps = [
      ...availableActions(goal).map((action) => ({ action })),
      ...Object.entries(items).flatMap(([kind, all]) =>
        [all.at(-1)?.id, undefined].flatMap((id) => stepsFor(goal, { kind, id })),
      ),
      ...goal.approvals.flatMap(({ owner }) => stepsFor(goal, { kind: 'approval', id: owner })),
    ];
    expect(steps).not.toEqual([]);
    for (const step of steps) {
      const { input } = converse(step, goal, leastEffort);
      const outcome = await preview(record.place, { action: step.action, input, actor: person });
      const faults = (outcome.unmet ?? []).filter(({ code }) =>
        /^(invalid-input|not-found|wrong-state|needs-user)$/.test(code),
      );
      expect(faults, step.action).toEqual([]);
      expect(outcome.kind, outcome.message).not.toBe('failed');
    }
  });
});
