import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { attentionOf, loadGoal, mayWork, nextAttentionTime, parametersOf, unmetForSatisfy } from '../../../src/record';
import {
  acceptance,
  blocked,
  byHand,
  canceled,
  criterion,
  folder,
  goalWith,
  now,
  ours,
  paused,
  pin,
  satisfied,
  usedUp,
  verified,
  waiting,
  writeGoal,
} from './support.mjs';

const due = (deadline) => ({ ...waiting, wait: { ...waiting.wait, deadline } });
const signOff = (...work) => ({ acceptance: acceptance([...work, criterion('AC9', { owner: 'lead' })]) });
const stale = verified('AC1', { pins: [pin('out.txt', 'a')] });
const changed = { acceptance: acceptance([stale]), files: { 'out.txt': 'b' } };
const relayed = ours(3, 'resume', {
  transition: 'paused -> active',
  channel: 'cli',
  authority: 'relayed',
  authorization: 'Go on',
});
const lifted = [...paused.history, relayed];

// The name, the parts of the goal, the kind, the actions offered, and whether it may clear by itself in a moment.
test.each([
  ['work that is ready for sign-off', signOff(verified('AC1')), 'sign-off', ['approve', 'reject'], false],
  ['a blocker', blocked, 'blocked', ['recover'], false],
  ['a passed deadline', due('2030-01-10T11:59:00Z'), 'overdue', ['wake', 'observe'], false],
  ['a used-up budget', usedUp, 'budget', ['budget'], false],
  ['a pause at the budget', { ...paused, ...usedUp }, 'budget', ['resume'], false],
  ['an unknown outcome', { uncertain_actions: 'A1 publish' }, 'unknown-outcome', ['result'], false],
  [
    'an effect that may be running',
    { history: [ours(2, 'intent', { subject: 'A1' })] },
    'unknown-outcome',
    ['result'],
    true,
  ],
  [
    'an unknown outcome after a cancellation',
    { ...canceled, uncertain_actions: 'A1 publish' },
    'unknown-outcome',
    ['result'],
    false,
  ],
  ['changed evidence', changed, 'stale-evidence', ['verify'], false],
  ['changed evidence, and so no sign-off', { ...changed, ...signOff(stale) }, 'stale-evidence', ['verify'], false],
  ['an overridden pause', { ...paused, state: 'active' }, 'hold-overridden', ['pause', 'resume'], false],
  ['an overridden cancellation', { ...canceled, state: 'active' }, 'hold-overridden', ['cancel', 'restart'], false],
  [
    'an agent halfway through pausing',
    { history: [byHand(1, 'active -> paused')] },
    'hold-overridden',
    ['pause', 'resume'],
    true,
  ],
  ['a relayed resume', { history: lifted }, 'relayed-resume', ['confirm', 'pause'], false],
  [
    'a relayed resume that the agent worked on from',
    { history: [...lifted, ours(4, 'note', { channel: 'mcp' })] },
    'relayed-resume',
    ['confirm', 'pause'],
    false,
  ],
  [
    'a resume by hand',
    { history: [...paused.history, byHand(3, 'paused -> active')] },
    'relayed-resume',
    ['confirm', 'pause'],
    false,
  ],
  ['history ahead', { revision: 1, history: [byHand(2, 'T1 started')] }, 'damaged', ['reconcile'], true],
  [
    'satisfied without proof',
    { ...satisfied, acceptance: acceptance([criterion('AC1')]) },
    'damaged',
    ['reopen'],
    false,
  ],
  ['a missing file, and nothing else', { ...blocked, files: { [`${folder}/TASKS.md`]: null } }, 'damaged', [], true],
])('the person is needed for %s', async (_name, parts, kind, actions, settling) => {
  const goal = await goalWith(parts);
  const found = attentionOf(goal, now);
  expect(found).toMatchObject([{ kind, settling, steps: actions.map((action) => ({ action })) }]);
  for (const { action, input = {}, ask = [] } of [
    ...found[0].steps,
    ...unmetForSatisfy(goal).map(({ step }) => step),
  ]) {
    expect(parametersOf(action).map(({ name }) => name)).toEqual(
      expect.arrayContaining([...Object.keys(input), ...ask]),
    );
  }
});

test.each([
  ['an active goal', {}],
  ['a pause', paused],
  ['a satisfied goal', satisfied],
  ['a satisfied goal whose files have changed since', { ...satisfied, ...changed }],
  ['a sign-off before the work is done', signOff(criterion('AC1'))],
  ['a sign-off that is the only criterion, while a task is ready', signOff()],
  ['a deadline to come', due('2030-01-10T12:01:00Z')],
  ['a deadline in words', due('soon')],
  ['a passed deadline during a pause', { ...due('2030-01-02'), ...paused }],
  ['a canceled goal', { ...canceled, ...usedUp, ...changed }],
  ['a relayed resume that was confirmed', { history: [...lifted, ours(4, 'confirm')] }],
  ['a relayed resume of an agent’s pause', { history: [byHand(2, 'active -> paused'), relayed] }],
  [
    'a resume accepted through MCP',
    {
      history: [
        ...paused.history,
        ours(3, 'resume', { transition: 'paused -> active', channel: 'mcp', authority: 'direct' }),
      ],
    },
  ],
])('the person is not needed for %s', async (_name, parts) => {
  expect(attentionOf(await goalWith(parts), now)).toEqual([]);
});

test('keys differ between causes and survive other changes', async () => {
  const parts = { ...blocked, uncertain_actions: 'A1 publish; A2 announce' };
  const keys = async (more) => attentionOf(await goalWith({ ...parts, ...more }), now).map(({ key }) => key);
  const before = await keys({});
  expect(new Set(before).size).toBe(3);
  expect(await keys({ state_reason: 'Reworded', history: [...blocked.history, byHand(3, 'a note')] })).toEqual(before);
});

test('a deadline is overdue from the next attention time on', async () => {
  const goal = await goalWith(due('2030-01-12'));
  const next = nextAttentionTime(goal, now);
  expect(attentionOf(goal, new Date(next - 1))).toEqual([]);
  expect(attentionOf(goal, next)).toMatchObject([{ kind: 'overdue' }]);
  expect(nextAttentionTime(goal, next)).toBeUndefined();
});

describe('may work', () => {
  test.each([
    ['a healthy goal', {}],
    ['budget left', { budget: { limit: 3, consumed: 2 } }],
    ['an effect under way', { history: [ours(2, 'intent', { subject: 'A1' })] }],
    ['a mere warning', { next_action: 'T8' }],
  ])('yes with %s', async (_name, parts) => {
    expect(mayWork(await goalWith(parts))).toEqual({ allowed: true, reasons: [] });
  });

  test.each([
    ['paused', paused],
    ['waiting', waiting],
    ['blocked', blocked],
    ['satisfied', satisfied],
    ['canceled', canceled],
    ['cannot be read as the state', { state: 'busy' }],
    ['budget is used up', usedUp],
    ['another workspace', { context: { workspace: '/srv/other' } }],
    ['reconcile', { revision: 4 }],
    ['HISTORY.md', { files: { [`${folder}/HISTORY.md`]: null } }],
  ])('no: %s', async (words, parts) => {
    expect(mayWork(await goalWith(parts))).toEqual({ allowed: false, reasons: [expect.stringContaining(words)] });
  });

  test('a YAML error is a warning that stops work and satisfaction', async () => {
    const place = writeGoal({ acceptance: satisfied.acceptance });
    const file = join(place.folder, 'GOAL.md');
    writeFileSync(file, readFileSync(file, 'utf8').replace('history: HISTORY.md', '$&\nextra:\n  a: 1\n b: 2'));
    const goal = await loadGoal(place);
    expect(goal.problems[0]).toMatchObject({ code: 'yaml-syntax', severity: 'warning' });
    expect(mayWork(goal).allowed).toBe(false);
    expect(unmetForSatisfy(goal).map(({ code }) => code)).toEqual(['yaml-syntax']);
    expect(attentionOf(goal, now)).toMatchObject([{ kind: 'damaged' }]);
  });
});
