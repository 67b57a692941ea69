import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { attentionOf, cautionFor, eventOf, mayWork, nextQuestion } from '../../../src/record';
import { codesOf, definition, goalIn, newGoal, sampleGoal, samples, writer } from './support.mjs';

const problemsOf = (goal) => goal.problems.map(({ code }) => code);
const checksOf = (goal) => goal.criteria.map(({ id, check }) => `${id} ${check}`);
const put = (record, texts) => Object.entries(texts).forEach(([role, text]) => writeFileSync(record.path(role), text));

/** Takes our link and the fields that came with it out of every entry, which leaves what the first release wrote. */
function asFirstRelease(record) {
  const newer = /^- \*\*(?:Entry link|New \w+|Amount spent|Spent in all|Budget unit|Criteria [\w ]+|Replaces):.*\n/gm;
  record.edit('history', newer, '');
}

/** Two branches act on the same record, and a person resolves the conflict: both entries, and the second's files. */
async function branch(record, first, second) {
  const base = record.texts();
  for (const step of first) await record.act(...step);
  const { history } = record.texts();
  put(record, base);
  for (const step of second) await record.act(...step);
  put(record, { history: history + record.read('history').slice(base.history.length) });
}

/** An agent that read GOAL.md before the user's change saves its copy afterwards, with an entry of its own. */
async function saveOver(record, action, input) {
  const older = record.read('goal');
  const { revision } = await record.act(action, input);
  record.append(revision, 'Went on with T1.');
  put(record, { goal: older.replace(/^revision: \d+/m, `revision: ${revision}`) });
}

describe('spending on two branches', () => {
  const spend = (amount) => ['spend', { amount }, writer];

  test.each([
    ['as written', () => {}],
    ['by the first release', asFirstRelease],
    ['with CRLF line endings', (record) => record.edit('history', /\n/g, '\r\n')],
    ['after a formatter', (record) => record.edit('history', /^- \*\*(.+?):\*\*/gm, '* __$1:__')],
  ])('adds up %s', async (_name, rewrite) => {
    const record = await newGoal({ limit: 10, unit: 'runs' });
    await branch(record, [spend(6)], [spend(5)]);
    rewrite(record);
    const goal = await record.load();
    expect(goal.budget.meters).toEqual([{ unit: 'runs', limit: 10, consumed: 11, remaining: 0 }]);
    expect(problemsOf(goal).toSorted()).toEqual(['budget-used-up', 'spending-uncounted']);
    expect(mayWork(goal).allowed).toBe(false);
    expect(problemsOf(await record.act('restore', {}, writer))).toEqual(['budget-used-up']);
    expect(record.read('goal')).toContain('consumed: 11\n');
  });

  test('counts equal amounts twice, a repeated entry once, and goes on from the sum', async () => {
    const record = await newGoal({ limit: 20 });
    await branch(record, [spend(2)], [spend(2), spend(1)]);
    const history = record.read('history');
    put(record, { history: `${history}\n${history.slice(history.lastIndexOf('## '))}` });
    const goal = await record.act(...spend(4));
    expect(goal).toMatchObject({ budget: { meters: [{ consumed: 9 }] }, problems: [] });
  });

  test('a figure that the user corrects by hand stands once they say so', async () => {
    const record = await newGoal({ limit: 200 });
    await record.act(...spend(100));
    record.edit('goal', /consumed: 100([^]*)remaining: 100/, 'consumed: 10$1remaining: 190');
    expect(codesOf(await record.refuse('restore', { choice: 'discarded' }, writer))).toEqual(['needs-user']);
    const goal = await record.act('restore', { choice: 'discarded' });
    expect(goal).toMatchObject({ budget: { meters: [{ consumed: 10 }] }, problems: [] });
  });
});

describe('on two branches', () => {
  test('a resume lifts only the pause that it saw, and the next one lifts both', async () => {
    const record = await newGoal();
    await branch(record, [['pause']], [['pause'], ['resume']]);
    const goal = await record.load();
    expect([goal.state, ...problemsOf(goal)]).toEqual(['paused', 'hold-overridden', 'late-entry']);
    expect(await record.act('resume')).toMatchObject({ state: 'active', hold: null, problems: [] });
  });

  test('a result closes only the intent that it saw', async () => {
    const record = await newGoal();
    const done = ['result', { id: 'ACT-1', outcome: 'succeeded', evidence: 'Listed' }];
    await branch(record, [['intent', { text: 'Send it' }]], [['intent', { text: 'Print it' }], done]);
    expect((await record.load()).uncertainActions).toMatchObject([{ id: 'ACT-1', text: 'Send it' }]);
  });

  test('an approval does not answer an objection that it never saw', async () => {
    const record = await newGoal({ owner: 'user' });
    await branch(record, [['reject', { owner: 'user', reason: 'Too long' }]], [['approve', { owner: 'user' }]]);
    expect((await record.load()).approvals).toMatchObject([{ status: 'rejected', objection: 'Too long' }]);
  });
});

describe('an older GOAL.md saved over', () => {
  const two = { criterion: ['The totals add up.', 'It fits a page.'], limit: 9 };

  test.each([
    ['amend', { add: ['The dates\nare right.'] }, 'the criterion AC3 ("The dates are right.")'],
    ['amend', { criterion: 'AC1', check: 'Totals: exact; no rounding' }, 'the new wording of AC1'],
    ['amend', { remove: ['AC2'] }, 'the removal of AC2'],
    ['amend', { objective: 'The report is short.' }, 'the amended objective'],
    ['amend', { scope: 'Only the totals', affects: ['AC1'] }, 'that AC1 must be verified again'],
    ['budget', { limit: 3 }, 'the limit of 3'],
    ['handoff', { writer: 'agent-b' }, 'the handoff to agent-b'],
    ['unverify', { criterion: 'AC2' }, 'that AC2 must be verified again'],
  ])('%s %j is an error, and the agent can restore it', async (action, input, what) => {
    const record = await newGoal(two);
    for (const criterion of ['AC1', 'AC2']) await record.act('verify', { criterion, evidence: 'Seen in the run' });
    const before = record.texts();
    const meant = await record.act(action, input);
    put(record, before);
    await saveOver(record, action, input);

    const goal = await record.load();
    expect(goal.problems).toContainEqual(
      expect.objectContaining({ code: 'amendment-lost', severity: 'error', message: expect.stringContaining(what) }),
    );
    expect(attentionOf(goal, new Date())).toMatchObject([{ steps: [{ action: 'restore' }], settling: false }]);
    expect(codesOf(await record.refuse('satisfy'))).toContain('amendment-lost');

    const restored = await record.act('restore', {}, writer);
    const terms = ({ objective, scope, criteria, budget, writer }) => [
      objective,
      scope,
      writer,
      budget.meters,
      criteria.map(({ id, check, status }) => [id, check, status]),
    ];
    expect([terms(restored), problemsOf(restored)]).toEqual([terms(meant), problemsOf(meant)]);
  });

  test('a criterion whose id the agent took for its own keeps both', async () => {
    const record = await newGoal();
    await saveOver(record, 'amend', { add: ['The dates are right.'] });
    record.edit('goal', /^( +)- id: AC1/m, '$1- { id: AC2, check: It prints., status: pending }\n$&');
    const goal = await record.act('restore');
    expect(checksOf(goal)).toEqual(['AC2 It prints.', 'AC1 The totals add up.', 'AC3 The dates are right.']);
    expect(goal.problems).toEqual([]);
  });

  test('an amendment by the first release is named, and restored from the words of the user', async () => {
    const record = await newGoal(two);
    await saveOver(record, 'amend', { objective: 'Short (one page); plain', add: ['Dated.'], remove: ['AC2'] });
    asFirstRelease(record);
    const goal = await record.load();
    expect(eventOf(goal.history[1])).toMatchObject({ added: ['AC3'], removed: ['AC2'], reworded: ['objective'] });
    expect(problemsOf(goal)).toEqual(Array(3).fill('amendment-lost'));
    expect(nextQuestion('restore', goal, { choice: 'restored' }).prompt).toContain('AC3');

    await record.act('restore', {}, writer);
    expect(codesOf(await record.refuse('restore', {}, writer))).toEqual(['needs-wording']);
    await record.act('restore', { wording: 'Dated.' });
    const restored = await record.act('restore', { wording: 'Short' });
    expect([restored.objective, problemsOf(restored)]).toEqual(['Short', ['unknown-criterion']]);
    expect(checksOf(restored)).toEqual(['AC1 The totals add up.', 'AC3 Dated.']);
  });

  test('is not supposed of a later edit by hand', async () => {
    const record = await newGoal();
    await record.act('amend', { objective: 'The report is shrot.', add: ['Dated.', 'Signed.'] });
    record.edit('goal', 'shrot', 'short');
    record.edit('goal', 'Dated.', 'Dated in UTC.');
    record.edit('goal', /^ +- id: AC3\n(?: {6}.*\n)+/m, '');
    record.edit('goal', 'revision: 2', 'revision: 3');
    record.append(3, 'The user dropped AC3.');
    expect(problemsOf(await record.load())).toEqual([]);
  });

  test('with its own revision cannot be reconciled as applied', async () => {
    const record = await newGoal();
    const { goal } = record.texts();
    await record.act('amend', { add: ['Dated.'] });
    put(record, { goal });
    expect((await record.refuse('reconcile', { choice: 'applied' })).unmet[0].message).toContain('the criterion AC2');
  });

  test('a pause offers Restore Pause at once, and that settles it', async () => {
    const record = await goalIn('active');
    const { goal } = record.texts();
    await record.act('pause', { reason: 'Not this week' });
    put(record, { goal });
    expect(attentionOf(await record.load(), new Date())).toMatchObject([
      { kind: 'hold-overridden', settling: false, steps: [{ action: 'pause' }] },
    ]);
    const restored = await record.act('pause');
    expect(restored).toMatchObject({ recordedState: 'paused', stateReason: 'Not this week', problems: [] });
  });
});

test('reconciling shows a hand-written entry beside what it names, and records what was not checked', async () => {
  const record = sampleGoal(samples.find(({ id }) => id === 'soft-deletes'));
  expect(cautionFor('reconcile', await record.load()).detail).toMatch(
    /T2 is canceled[^]*The record now: .*T2 is ready/,
  );
  await record.act('reconcile', { choice: 'applied' });
  const entry = readFileSync(record.path('history'), 'utf8').split('reconcile').at(-1);
  expect(entry).toMatch(/was not checked.*T2 is ready/);
  expect(entry).not.toContain('match');
});

test('a state that only a sentence speaks of can be recorded, by the user if it closes the goal', async () => {
  const record = await newGoal();
  record.append(2, 'The user wants it dropped, so I would go active -> canceled here.');
  record.edit('goal', /revision: 1([^]*)state: active/, 'revision: 2$1state: canceled');
  expect(codesOf(await record.refuse('reconcile', {}, writer))).toEqual(['needs-user']);
  const goal = await record.act('reconcile');
  expect([goal.history.at(-1).transition, goal.problems]).toEqual([{ from: 'active', to: 'canceled' }, []]);
  expect(goal.objective).toBe(definition.objective);
});
