import { rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { attentionOf, availableActions, cautionFor, perform, preview } from '../../../src/record';
import { codesOf, goalIn, moveTo, newGoal, person, stranger, terminal, writer } from './support.mjs';

const transitionOf = (goal) => goal.history.at(-1).transition;
const detailsOf = (goal) => goal.history.at(-1).own.details;

/** An agent that never saw the hold writes its own entry and snapshot over it. */
async function override(record, state) {
  const revision = (await record.load()).revision + 1;
  record.append(revision, state === 'active' ? 'Went on with T1.' : `active -> ${state}`);
  record.edit('goal', /^state:.*/m, `state: ${state}`);
  record.edit('goal', /^revision:.*/m, `revision: ${revision}`);
}

describe('stopping always works', () => {
  test('on a revision that the person did not see', async () => {
    const { place } = await newGoal();
    expect((await perform(place, { action: 'pause', input: {}, actor: person, expectRevision: 9 })).goal.state).toBe(
      'paused',
    );
  });

  test.each([
    ['TASKS.md missing', (record) => rmSync(record.path('tasks')), /git.*local history/],
    [
      'conflict markers in TASKS.md',
      (record) => record.edit('tasks', /$/, '<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n'),
      /Run merge/,
    ],
    [
      'tasks outside the workspace',
      (record) => record.edit('goal', /^tasks:.*/m, 'tasks: ../../../../TASKS.md'),
      /git.*local history/,
    ],
    ['two ids', (record) => record.edit('goal', /^id:.*\n/m, '$&id: other\n'), /git.*local history/],
  ])('with %s, which refuses everything else', async (_name, damage, remedy) => {
    const record = await newGoal();
    damage(record);
    expect(availableActions(await record.load())).toEqual(['pause']);
    expect((await record.refuse('note', { text: 'x' })).unmet[0].remedy).toMatch(remedy);
    expect((await record.act('pause', {}, stranger)).stateReason).toBe('Paused by agent-b.');
  });

  test('with no id, which the folder gives', async () => {
    const record = await newGoal();
    record.edit('goal', /^id:.*\n/m, '');
    expect(await record.act('pause')).toMatchObject({
      id: 'report',
      state: 'paused',
      problems: [{ code: 'id-missing' }],
    });
  });

  test.each([
    ['state-unknown', (record) => record.edit('goal', /^state:.*/m, 'state: humming')],
    ['revision-unreadable', (record) => record.edit('goal', /^revision:.*/m, 'revision: soon')],
    ['file-missing', (record) => rmSync(record.path('goal'))],
  ])('but not past %s', async (code, damage) => {
    const record = await newGoal();
    damage(record);
    expect(codesOf(await record.refuse('pause'))).toContain(code);
    expect(availableActions(await record.load())).toEqual([]);
  });

  test.each(['goal', 'history'])('with conflict markers in the %s, by an entry below them', async (role) => {
    const record = await newGoal();
    record.edit(role, /$/, '<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n');
    const before = record.texts();
    expect((await record.act('pause')).state).toBe('paused');
    expect(record.texts()).toEqual({ ...before, history: expect.stringContaining(before.history) });
  });

  test.each([
    ['missing', (path) => rmSync(path)],
    ['not UTF-8', (path) => writeFileSync(path, Buffer.from([0x23, 0x20, 0xe4, 0x0a]))],
  ])('with HISTORY.md %s, which is left so and reconciled once it is back', async (_name, damage) => {
    const record = await newGoal();
    const history = record.read('history');
    damage(record.path('history'));
    const damaged = record.bytes().at(-1);
    expect((await preview(record.place, { action: 'pause', actor: person })).files).toHaveLength(1);
    const { goal, notices } = await record.attempt('pause', {}, stranger);
    expect([goal.recordedState, record.bytes().at(-1)]).toEqual(['paused', damaged]);
    expect(notices.at(-1)).toContain('Only GOAL.md records this pause');

    writeFileSync(record.path('history'), history);
    expect(transitionOf(await record.act('reconcile', { choice: 'applied' }))).toEqual({
      from: 'active',
      to: 'paused',
    });
  });

  test('past a YAML error, which then keeps the goal from active and satisfied', async () => {
    const record = await newGoal();
    await record.act('verify', { criterion: 'AC1', evidence: 'check.log' });
    record.edit('goal', /^checkpoint:.*/m, 'checkpoint: [never closed');
    await record.act('pause');
    for (const action of ['resume', 'satisfy']) expect(codesOf(await record.refuse(action))).toContain('yaml-syntax');
  });
});

test.each(['pause', 'cancel'])('%s lists and keeps what may still be running', async (action) => {
  const record = await newGoal();
  await record.act('task', { id: 'T1', status: 'in-flight' });
  await record.act('intent', { text: 'Send the report' });
  const before = await record.act('obligation', { open: 'Figures from finance' });
  const { goal, notices } = await record.attempt(action, { reason: 'Stop' });
  expect(detailsOf(goal)).toEqual({
    link: expect.any(String),
    earlierReason: before.stateReason,
    stillRunning: 'T1; ACT-1 Send the report; REQ-1 Figures from finance',
  });
  expect(notices).toEqual([expect.stringMatching(/T1, ACT-1 .* and REQ-1/)]);
  expect([goal.tasks[0].status, goal.uncertainActions.length, goal.obligations.length]).toEqual(['in-flight', 1, 1]);
  expect(cautionFor(action === 'pause' ? 'resume' : 'restart', goal, {}).detail).toMatch(/Stop[^]*ACT-1/);
});

test.each(['Send the report', 'Send the report.'])('the notice about "%s" ends with one full stop', async (text) => {
  const record = await newGoal();
  await record.act('intent', { text });
  const { notices } = await record.attempt('pause', {});
  expect(notices).toEqual([expect.stringMatching(/: ACT-1 Send the report\.$/)]);
});

describe('no detour skips a guard', () => {
  test.each(['waiting', 'blocked'])(
    'a %s goal is that again after a pause, a cancellation and a restart',
    async (state) => {
      const record = await goalIn(state, { limit: 1 });
      const before = await record.act('spend', { amount: 1 });
      await moveTo(await moveTo(record, 'paused'), 'canceled');
      expect(await record.act('restart')).toMatchObject({ state, stateReason: before.stateReason, wait: before.wait });
    },
  );

  test('a paused goal is satisfied only by the user, and not if it was blocked', async () => {
    for (const [state, code] of [
      ['active', 'needs-user'],
      ['blocked', 'wrong-state'],
    ]) {
      const record = await goalIn(state);
      await record.act('verify', { criterion: 'AC1', evidence: 'check.log' });
      await record.act('pause');
      expect(codesOf(await record.refuse('satisfy', {}, writer))).toEqual([code]);
    }
  });

  test.each([
    ['paused', 'resume', {}],
    ['canceled', 'restart', {}],
    ['waiting', 'wake', { event: 'It came' }],
    ['blocked', 'recover', { evidence: 'Access is back' }],
    ['satisfied', 'reopen', { reason: 'Wrong', criterion: 'AC1', evidence: 'check.log' }],
  ])(
    '%s to active by %s needs budget and this workspace, and takes both in one commit',
    async (state, action, input) => {
      const record = await newGoal({ limit: 2, unit: 'runs' });
      await record.act('obligation', { open: 'Figures from finance' });
      await moveTo(record, state);
      record.edit('goal', /workspace:.*/, 'workspace: /somewhere/else');
      record.edit('goal', /(consumed\w*): 0/, '$1: 2');
      const { revision } = await record.load();
      const work = { ...input, addTask: ['Redo it'], close: ['REQ-1'], nextAction: 'T2 first' };
      expect(codesOf(await record.refuse(action, work))).toEqual(['other-workspace', 'budget-used-up']);
      const all = { ...work, adopt: true, limit: 5 };
      expect(codesOf(await record.refuse(action, all, writer))).toEqual(['needs-user']);
      const goal = await record.act(action, { ...all, authorization: 'Go on' }, terminal);
      expect(goal).toMatchObject({
        state: 'active',
        revision: revision + 1,
        foreign: false,
        obligations: [],
        nextAction: 'T2 first',
        wait: null,
      });
      expect(goal.budget.meters).toEqual([{ unit: 'runs', limit: 5, consumed: 2, remaining: 3 }]);
      expect(goal.tasks.at(-1)).toMatchObject({ id: 'T2', title: 'Redo it', status: 'ready' });
    },
  );
});

describe.each(['active', 'waiting', 'satisfied'])('a hold that an agent overrode with %s', (state) => {
  test.each([
    ['paused', 'pause', {}],
    ['canceled', 'cancel', { reason: 'Not needed' }],
  ])('stays %s and is restored by %s', async (held, action, input) => {
    const record = await goalIn(held);
    const { stateReason } = await record.load();
    await override(record, state);
    expect(codesOf(await record.refuse('intent', { text: 'Send it' }, writer))).toEqual(['wrong-state']);
    const goal = await record.act(action, input);
    expect(goal).toMatchObject({ recordedState: held, stateReason, hold: { overridden: false } });
    expect(transitionOf(goal)).toEqual({ from: state, to: held });
  });

  test('is lifted by confirming the resume', async () => {
    const record = await goalIn('paused');
    await override(record, state);
    expect(cautionFor('resume', await record.load(), {}).confirm).toBe('Confirm the resume');
    const goal = await record.act('resume');
    expect(goal).toMatchObject({ hold: null, state: state === 'waiting' ? 'waiting' : 'active' });
  });
});

test('only the person confirms a relayed resume of their own pause', async () => {
  const record = await goalIn('paused');
  const kinds = (goal) => attentionOf(goal, new Date()).map(({ kind }) => kind);
  expect(kinds(await record.act('resume', { authorization: 'Go on' }, writer))).toEqual(['relayed-resume']);
  expect(codesOf(await record.refuse('confirm', { authorization: 'Really' }, writer))).toEqual(['needs-user']);
  expect(kinds(await record.act('confirm'))).toEqual([]);
});

describe('reconcile', () => {
  const discard = { choice: 'discarded', reason: 'It never happened' };

  test('shows the entries and needs a choice, and everything else waits for it', async () => {
    const record = await newGoal();
    record.append(2, 'Decided to keep the old totals.');
    expect(availableActions(await record.load())).toEqual(['pause', 'reconcile']);
    expect(codesOf(await record.refuse('cancel', { reason: 'x' }))).toEqual(['unreconciled']);
    expect((await record.refuse('reconcile')).unmet[0].message).toContain('keep the old totals');
    expect((await record.refuse('reconcile', { choice: 'discarded' })).message).toMatch(/^reason/);
    expect(codesOf(await record.refuse('reconcile', discard, writer))).toEqual(['needs-user']);
    const goal = await record.act('reconcile', discard);
    expect(goal).toMatchObject({ revision: 3, disagreement: null });
    expect([goal.history[1].discarded, detailsOf(goal).discardedAfter]).toEqual([true, '1']);
  });

  test('applied is refused until the snapshot has the state that the entries give', async () => {
    const record = await newGoal();
    record.append(2, 'active -> blocked');
    expect(codesOf(await record.refuse('reconcile', { choice: 'applied' }))).toEqual(['not-applied']);
    record.edit('goal', /^state:.*/m, 'state: blocked');
    expect(await record.act('reconcile', { choice: 'applied' }, writer)).toMatchObject({
      state: 'blocked',
      disagreement: null,
    });
  });

  test.each([
    ['spend', { amount: 3 }],
    ['spend', { amount: 10 }],
    ['verify', { criterion: 'AC1', evidence: 'check.log' }],
    ['task', { id: 'T1', status: 'done' }],
    ['pause', {}],
  ])('applied does not paper over a %s that git took out of the snapshot', async (action, input) => {
    const record = await newGoal({ limit: 10, unit: 'runs' });
    const old = record.texts();
    await record.act(action, input);
    const now = record.texts();
    for (const role of ['goal', 'tasks']) writeFileSync(record.path(role), old[role]);
    expect(codesOf(await record.refuse('reconcile', { choice: 'applied' }, writer))).toContain('not-applied');
    for (const role of ['goal', 'tasks'])
      writeFileSync(record.path(role), now[role].replace('revision: 2', 'revision: 1'));
    expect((await record.act('reconcile', { choice: 'applied' }, writer)).disagreement).toBeNull();
  });

  test.each([{ choice: 'applied' }, discard])(
    'a pause leaves the disagreement flagged, and outlasts $choice',
    async (input) => {
      const record = await newGoal();
      record.append(4, 'Finished T1.');
      const paused = await record.act('pause');
      expect(paused).toMatchObject({ revision: 5, disagreement: { kind: 'unreconciled', agreedRevision: 1 } });
      expect(detailsOf(paused).unreconciled).toBe('1');
      expect(codesOf(await record.refuse('resume'))).toEqual(['unreconciled']);
      expect(await record.act('reconcile', input)).toMatchObject({
        state: 'paused',
        disagreement: null,
        hold: { overridden: false },
      });
      expect((await record.act('resume')).state).toBe('active');
    },
  );

  test('a transition that a pause cut across cannot be called applied', async () => {
    const record = await newGoal();
    record.append(2, 'active -> blocked');
    await record.act('pause');
    const { unmet } = await record.refuse('reconcile', { choice: 'applied' });
    expect((await record.act('reconcile', { ...unmet[0].step.input, reason: 'Superseded' })).disagreement).toBeNull();
  });

  test('a resume that is only in the history can be paused', async () => {
    const record = await goalIn('paused');
    record.append(3, 'paused -> active');
    expect(transitionOf(await record.act('pause'))).toEqual({ from: 'active', to: 'paused' });
  });

  test('a snapshot that is ahead is kept, with the transition that it made', async () => {
    const record = await newGoal();
    record.edit('goal', /^revision:.*/m, 'revision: 6');
    record.edit('goal', /^state:.*/m, 'state: blocked');
    expect(codesOf(await record.refuse('reconcile', discard))).toEqual(['needs-choice']);
    const goal = await record.act('reconcile', { choice: 'applied' }, writer);
    expect([goal.revision, transitionOf(goal)]).toEqual([7, { from: 'active', to: 'blocked' }]);
  });

  test('a snapshot that is ahead lifts no hold', async () => {
    const record = await goalIn('paused');
    record.edit('goal', /^revision:.*/m, 'revision: 6');
    record.edit('goal', /^state:.*/m, 'state: active');
    expect(await record.act('reconcile', { choice: 'applied' }, writer)).toMatchObject({
      state: 'paused',
      hold: { overridden: true },
    });
  });
});
