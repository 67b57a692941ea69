import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { changesView, seenOf } from '../../../src/extension/panel/view/changes.ts';
import { goalView } from '../../../src/extension/panel/view/goal.ts';
import { textViews } from '../../../src/extension/panel/view/text.ts';
import { findGoals, loadGoal } from '../../../src/record/index.ts';
import { formatSpan } from '../../../src/record/model/spans.ts';
import { layOut } from '../../../src/webview/graph-layout.ts';
import { selectionSchema } from '../../../src/webview/protocol/messages.ts';
import { goalViewSchema } from '../../../src/webview/protocol/view.ts';

const fixtures = join(import.meta.dirname, '../../fixtures');
const samples = readdirSync(join(fixtures, 'samples'), { withFileTypes: true }).filter((each) => each.isDirectory());
const roots = [join(fixtures, 'demo'), ...samples.map(({ name }) => join(fixtures, 'samples', name))];
const goals = await Promise.all(roots.flatMap((root) => findGoals(root)).map((place) => loadGoal(place)));
const checkout = goals.find(({ id }) => id === 'faster-checkout');
const now = new Date('2027-01-01T00:00:00Z');

const viewOf = (goal, { readOnly = false, ...selection } = {}) =>
  goalView(goal, { now, seen: seenOf(goal, now), readOnly, selection: selectionSchema.parse(selection) });

describe.each(goals.map((goal) => [goal.id, goal]))('the view of %s', (_id, goal) => {
  test('is one that the webview accepts, with every criterion, task and entry', () => {
    const view = goalViewSchema.parse(JSON.parse(JSON.stringify(viewOf(goal))));
    expect(view.acceptance.criteria.map(({ id }) => id)).toEqual(goal.criteria.map(({ id }) => id));
    expect(view.tasks.items.map(({ id }) => id)).toEqual(goal.tasks.map(({ id }) => id));
    expect(view.timeline.items.map(({ index }) => index)).toEqual([...goal.history.keys()].reverse());
    expect(view.changes).toBeUndefined();
  });

  test('offers no action when it is read-only', () => {
    expect(JSON.stringify(viewOf(goal))).toContain('"action":');
    expect(JSON.stringify(viewOf(goal, { readOnly: true }))).not.toContain('"action":');
  });
});

test('the menu leaves out what only an agent records', () => {
  const listed = viewOf(checkout)
    .header.menu.flat()
    .map(({ action }) => action);
  expect(listed).toEqual(expect.arrayContaining(['cancel', 'amend', 'note']));
  expect(listed.filter((action) => ['checkpoint', 'intent', 'spend', 'ask'].includes(action))).toEqual([]);
});

describe('what could not be read', () => {
  const unknown = (items) => items.map((item) => ({ ...item, status: 'unknown' }));
  const inTasks = { code: 'yaml-syntax', severity: 'warning', message: 'Bad.', ...checkout.tasks[1].location };

  test('is not counted as zero', () => {
    const { acceptance, tasks } = viewOf({
      ...checkout,
      criteria: unknown(checkout.criteria),
      tasks: unknown(checkout.tasks),
    });
    expect([acceptance.progress, tasks.progress]).toEqual(['not read', 'not read']);
    expect(acceptance.criteria[0].statusButtons.map(({ action }) => action)).toEqual(['verify', 'unverify']);
    expect(tasks.items[0].statusButtons).toMatchObject([{ action: 'task', input: { id: 'T1' }, ask: ['status'] }]);
  });

  test('differs from a list that is empty', () => {
    expect(viewOf({ ...checkout, tasks: [] }).tasks).toMatchObject({ progress: '', unread: undefined });
    const { tasks } = viewOf({ ...checkout, tasks: [], problems: [inTasks] });
    expect(tasks).toMatchObject({ progress: 'not read', unread: checkout.tasks[1].location });
  });
});

test('a page past the end shows the last one', () => {
  expect(viewOf(checkout, { entryPage: 9 }).timeline).toMatchObject({ page: 0, total: 6 });
});

test('a goal under an hour old has no strip of states', () => {
  const young = { ...checkout, history: [{ ...checkout.history[0], instant: '2026-12-31T23:30:00Z' }] };
  expect(viewOf(young).timeline.spans).toEqual([]);
  expect(viewOf(checkout).timeline.spans.map(({ state }) => state)).toEqual(['active', 'paused', 'active']);
});

test.each([
  ['see evidence/profile.txt.', ['evidence/profile.txt']],
  ['`evidence/profile.txt` and [the replay](evidence/replay.txt)', ['evidence/profile.txt', 'evidence/replay.txt']],
  ['https://example.com/run/1, evidence/absent.txt', ['https://example.com/run/1']],
  ['[a](command:x.y) [b](file:///a.txt) [c](../../../../../../package.json)', []],
])('the links in %j are %j', (written, targets) => {
  const pieces = textViews(checkout).text(written);
  expect(pieces.flatMap(({ target }) => target ?? [])).toEqual(targets);
});

test('changes name what moved, and sum up when much did', () => {
  const later = {
    ...checkout,
    state: 'paused',
    criteria: checkout.criteria.slice(0, 3).with(0, { ...checkout.criteria[0], freshness: 'stale' }),
    tasks: checkout.tasks.map((task) => ({ ...task, status: 'canceled' })),
    fields: checkout.fields.map((field) => (field.name === 'next_action' ? { ...field, text: 'Rest' } : field)),
  };
  expect(changesView(later, seenOf(checkout, now)).lines.map(({ text }) => text)).toEqual([
    'State: active → paused',
    'AC1: verified → evidence stale',
    'AC4 was removed',
    '6 tasks changed',
    'Next action changed',
  ]);
});

test('any dependencies can be drawn, circular ones included', () => {
  const edges = fc.array(fc.tuple(fc.nat(8), fc.nat(8)), { minLength: 1, maxLength: 20 });
  fc.assert(
    fc.property(edges, fc.constantFrom('LR', 'TB'), (pairs, direction) => {
      const { width, height, corners, paths } = layOut(pairs, direction);
      expect(corners.size).toBe(new Set(pairs.flat()).size);
      expect(`${width} ${height} ${paths}`).not.toMatch(/NaN|undefined|Infinity/);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([
  [20, 'under 1 min'],
  [3600, '1 h'],
  [80_280, '22 h 18 min'],
  [86_460, '1 d'],
  [910_800, '10 d 13 h'],
])('%i seconds read as %s', (seconds, text) => {
  expect(formatSpan(seconds * 1000)).toBe(text);
});

test.each(goals.map((goal) => [goal.id, goal]))('%s offers no step twice outside its menus', (_id, goal) => {
  const { attention, header, gaps = [], satisfy, wait, budget, uncertain, problems } = viewOf(goal);
  const parts = [...attention, wait, budget, ...uncertain, ...problems.items];
  const steps = [header.likely, satisfy, ...gaps.map(({ button }) => button), ...parts.flatMap((part) => part?.buttons)]
    .filter(Boolean)
    .map(({ action, input, ask }) => JSON.stringify([action, input, ask]));
  expect(steps).toEqual([...new Set(steps)]);
});
