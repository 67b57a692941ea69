import { appendFileSync, existsSync, mkdirSync, rmdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { listGoals, loadGoal, placeOf } from '../../../src/record/index.ts';
import { scratchWorkspace } from '../support/workspace.mjs';
import {
  act,
  agentEntry,
  done,
  errorsAt,
  errorsOf,
  filesOf,
  namesIn,
  newGoal,
  newGoalInput,
  pathIn,
  recordNames,
  setField,
  textOf,
} from './support/goals.mjs';
import { addTask, ageLock, outcomeOf, runWriter, startWriter } from './support/processes.mjs';

const upTo = (count) => Array.from({ length: count }, (_, index) => index);

describe('writers that take the lock', () => {
  test('8 processes making 25 changes each lose nothing', async () => {
    const place = await newGoal();
    const titles = upTo(8).map((writer) => upTo(25).map((change) => `Writer ${writer} change ${change}`));
    const isTask = (title) => /[05]$/.test(title);
    const change = (title) => (isTask(title) ? addTask(title) : { action: 'note', input: { text: title } });
    const runs = await Promise.all(titles.map((own) => runWriter(place, own.map(change))));
    const notes = titles.flat().filter((title) => !isTask(title));

    const outcomes = runs.flatMap((run) => run.outcomes);
    expect(outcomes.filter(({ ok }) => !ok)).toEqual([]);
    expect(outcomes.map(({ revision }) => revision).sort((a, b) => a - b)).toEqual(upTo(200).map((n) => n + 2));
    const goal = await loadGoal(place);
    expect(goal.revision).toBe(201);
    expect(goal.history.map(({ revision }) => revision)).toEqual(upTo(201).map((n) => n + 1));
    expect(
      goal.tasks
        .slice(1)
        .map(({ title }) => title)
        .sort(),
    ).toEqual(titles.flat().filter(isTask).sort());
    const noted = goal.history.filter(({ own }) => own.action === 'note');
    expect(noted.map(({ reason }) => reason).sort()).toEqual(notes.sort());
    expect(errorsOf(goal)).toEqual([]);
    expect(namesIn(place.folder)).toEqual(recordNames);
  });

  test('a reader never sees half a commit', async () => {
    const place = await newGoal();
    const writer = startWriter(
      place,
      upTo(30).map((n) => addTask(`Task ${n}`)),
    );
    const revisions = new Set();
    for (let isOver = false; !isOver; isOver = await Promise.race([writer.ended, sleep(1)])) {
      const goal = await loadGoal(place);
      revisions.add(goal.revision);
      expect([goal.history.length, goal.tasks.length, goal.interrupted]).toEqual([goal.revision, goal.revision, false]);
    }
    expect(revisions.size).toBeGreaterThan(2);
  });

  test('calls in one process take turns in order', async () => {
    const place = await newGoal();
    const outcomes = await Promise.all(upTo(10).map((n) => act(place, 'note', { text: `Note ${n}` })));
    expect(outcomes.map(({ goal }) => goal.revision)).toEqual(upTo(10).map((n) => n + 2));
  });

  test('of several that name one revision, one wins and the rest get a conflict', async () => {
    const place = await newGoal();
    const outcomes = await Promise.all(
      upTo(4).map((n) => outcomeOf(place, { ...addTask(`T${n}x`), expectRevision: 1 })),
    );
    expect(outcomes.map(({ kind }) => kind ?? 'done').sort()).toEqual(['conflict', 'conflict', 'conflict', 'done']);
    expect((await loadGoal(place)).revision).toBe(2);
  });

  test('of several that create one goal, one wins', async () => {
    const root = scratchWorkspace();
    const place = placeOf(root, 'report');
    const create = (n) => ({ action: 'create', input: { ...newGoalInput, objective: `Objective ${n}` } });
    const faults = [{ call: 'renameSync', stall: 500 }];
    const outcomes = await Promise.all(upTo(4).map((n) => outcomeOf(place, create(n), { faults })));
    expect(outcomes.map(({ kind }) => kind ?? 'done').sort()).toEqual(['done', 'refused', 'refused', 'refused']);
    expect((await loadGoal(place)).objective).toBe(`Objective ${outcomes.findIndex(({ ok }) => ok)}`);
    expect(namesIn(`${root}/work/goals`)).toEqual(['report']);
  });

  test('a writer waits for a lock, and gives up as busy after 30 seconds', async () => {
    const place = await newGoal();
    const lock = pathIn(place, '.mosaic-lock');
    mkdirSync(lock);
    const waiting = act(place, 'note', { text: 'Patient' });
    expect(await Promise.race([waiting, sleep(200, 'still waiting')])).toBe('still waiting');
    rmdirSync(lock);
    expect((await waiting).ok).toBe(true);

    mkdirSync(lock);
    const later = new Date(Date.now() + 31_000);
    utimesSync(lock, later, later);
    const givingUp = act(place, 'note', { text: 'Too late' });
    onTestFinished(() => vi.useRealTimers());
    vi.setSystemTime(later);
    expect(await givingUp).toMatchObject({ ok: false, kind: 'busy' });
    expect(existsSync(lock)).toBe(true);
  });

  /** Freezes a writer at one moment of its commit, as a suspended laptop would, while `meanwhile` takes its lock. */
  async function overtaken(place, request, moment, meanwhile) {
    const freeze = join(place.root, 'frozen');
    const outcome = outcomeOf(place, request, { faults: [{ ...moment, freeze }] });
    await expect.poll(() => existsSync(freeze), { timeout: 60_000 }).toBe(true);
    ageLock(place);
    await meanwhile();
    rmSync(freeze);
    return outcome;
  }

  test('a writer that stalls until its lock is taken over starts again', async () => {
    const place = await newGoal();
    const quick = () => done(place, 'task', { title: 'Quick' });
    const slow = await overtaken(place, addTask('Slow'), { call: 'fsync', path: 'GOAL' }, quick);
    expect(slow).toMatchObject({ ok: true, revision: 3 });
    expect((await loadGoal(place)).tasks.slice(1).map(({ title }) => title)).toEqual(['Quick', 'Slow']);
  });

  test.for([
    ['reconcile', { call: 'fsync', path: 'HISTORY' }],
    ['pause', { call: 'fsync', path: 'HISTORY' }],
    ['reconcile', { call: 'renameSync', path: 'GOAL' }],
  ])('spending that a %s finished, at %j, is reported as done and counted once', async ([action, moment]) => {
    const place = await newGoal();
    const outcome = await overtaken(place, { action: 'spend', input: { amount: 2 } }, moment, () =>
      done(place, action),
    );
    expect(outcome).toMatchObject({ ok: true });
    const goal = await loadGoal(place);
    expect(goal.history.filter(({ own }) => own.action === 'spend')).toHaveLength(1);
    expect([goal.budget.meters[0].consumed, errorsOf(goal)]).toEqual([2, []]);
  });
});

describe('writers that take no lock', () => {
  const beforeAppend = { call: 'fsync', path: 'commit' };
  const afterAppend = { call: 'fsync', path: 'HISTORY' };
  const editing = (place, name, from, to) => ({ replace: [pathIn(place, name), from, to] });
  const appending = (place) => ({ append: [pathIn(place, 'HISTORY.md'), agentEntry(1, 'An agent was here.')] });

  test('an edit that keeps the revision is a conflict for a caller that names a fingerprint', async () => {
    const place = await newGoal();
    const { fingerprint } = await loadGoal(place);
    setField(place, 'objective', 'Ship the repair');
    const outcome = await act(place, 'note', { text: 'Late' }, { expectRevision: 1, expectFingerprint: fingerprint });
    expect(outcome.kind).toBe('conflict');
  });

  test.for([
    ['GOAL.md', 'before the append', beforeAppend, 'Ship the report'],
    ['GOAL.md', 'after the append', afterAppend, 'Ship the report'],
    ['GOAL.md', 'between the renames', { call: 'renameSync', path: 'TASKS' }, 'Ship the report'],
    ['TASKS.md', 'after the append', afterAppend, 'Plan the work'],
    ['HISTORY.md', 'before the append', beforeAppend, 'was created'],
  ])('an edit of %s %s is kept, and ours is taken back', async ([name, , moment, words]) => {
    const place = await newGoal();
    const before = filesOf(place);
    const faults = [{ ...moment, ...editing(place, name, words, words.toUpperCase()) }];
    const outcome = await outcomeOf(place, addTask('Ours'), { faults });
    expect(outcome).toMatchObject({ kind: 'conflict', message: expect.stringContaining(name) });
    expect(filesOf(place)).toEqual({ ...before, [name]: before[name].replace(words, words.toUpperCase()) });
  });

  test('an entry that slips in just ahead of ours is kept, and ours is taken back', async () => {
    const place = await newGoal();
    const before = textOf(place, 'HISTORY.md');
    const faults = [{ call: 'writeSync', path: 'HISTORY', ...appending(place) }];
    expect((await outcomeOf(place, addTask('Ours'), { faults })).kind).toBe('conflict');
    expect(textOf(place, 'HISTORY.md')).toBe(before + appending(place).append[1]);
  });

  test('an entry that follows ours is never cut off to take ours back', async () => {
    const place = await newGoal();
    const faults = [{ ...afterAppend, ...appending(place), ...editing(place, 'GOAL.md', 'the report', 'it') }];
    const outcome = await outcomeOf(place, addTask('Ours'), { faults });
    expect(outcome).toMatchObject({ kind: 'conflict', message: expect.stringContaining('reconcile') });
    const goal = await loadGoal(place);
    expect(goal.history.at(-1).text).toContain('An agent was here.');
    expect(goal).toMatchObject({ objective: 'Ship it', interrupted: false, disagreement: { kind: 'history-ahead' } });
  });

  test.for([
    ['before its append', beforeAppend],
    ['after its append', afterAppend],
  ])('a pause that is overtaken %s tries again by itself', async ([, moment]) => {
    const place = await newGoal();
    const faults = [{ ...moment, times: 3, ...editing(place, 'GOAL.md', 'Ship', 'Ship, ship') }];
    const outcome = await outcomeOf(place, { action: 'pause', input: {}, expectRevision: 0 }, { faults });
    expect(outcome).toMatchObject({ ok: true, revision: 2 });
    const goal = await loadGoal(place);
    expect(goal).toMatchObject({ state: 'paused', objective: 'Ship, ship, ship, ship the report' });
    expect(goal.history).toHaveLength(2);
  });

  test('a pause holds against an agent that read before it and wrote after it', async () => {
    const place = await newGoal();
    const seenByAgent = textOf(place, 'GOAL.md');
    await done(place, 'pause');
    appendFileSync(pathIn(place, 'HISTORY.md'), agentEntry(2, 'T1 is under way.'));
    writeFileSync(pathIn(place, 'GOAL.md'), seenByAgent.replace('revision: 1', 'revision: 2'));

    expect(await loadGoal(place)).toMatchObject({ state: 'paused', recordedState: 'active' });
    expect(await errorsAt(place)).toEqual(['hold-overridden']);
    expect(listGoals(place.root)).toMatchObject([{ state: 'paused' }]);
    expect((await act(place, 'task', { id: 'T1', status: 'in-flight' })).kind).toBe('refused');
    expect(errorsOf(await done(place, 'pause'))).toEqual([]);
  });
});
