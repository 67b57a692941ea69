import { describe, expect, test } from 'vitest';
import { dependenciesOf, goalSchema, needsRecovery, pairIntents } from '../../../src/record';
import { scratchWorkspace } from '../support/workspace.mjs';
import {
  acceptance,
  blocked,
  byHand,
  canceled,
  codesOf,
  criterion,
  folder,
  goalWith,
  ours,
  paused,
  pin,
  satisfied,
  usedUp,
  verified,
  waiting,
} from './support.mjs';

const done = (id, more) => ({ id, status: 'done', ...more });
const proven = (evidence) => ({ acceptance: acceptance([verified('AC1', { evidence })]) });
const changed = {
  acceptance: acceptance([verified('AC1', { pins: [pin('out.txt', 'a')] })]),
  files: { 'out.txt': 'b' },
};
const elsewhere = { context: { agent: 'agent-a', workspace: '/srv/other' } };
const intent = ours(3, 'intent', { subject: 'A1', reason: 'Publish' });

// The name, the parts of the goal, and the one problem: its code, its file, and words of its message.
test.each([
  [
    'an unverified criterion',
    { ...satisfied, acceptance: acceptance([criterion('AC1')]) },
    'satisfied-unverified',
    'GOAL',
    'AC1',
  ],
  [
    'an approver’s unverified criterion',
    { ...satisfied, acceptance: acceptance([criterion('AC1', { owner: 'lead' })]) },
    'satisfied-unverified',
    'GOAL',
    'AC1',
  ],
  [
    'no approval',
    {
      ...satisfied,
      acceptance: acceptance([verified('AC1')], 'lead'),
      revision: 2,
      files: { [`${folder}/HISTORY.md`]: [ours(1, 'create'), ...satisfied.history].join('\n') },
    },
    'satisfied-unmet',
    'GOAL',
    'lead',
  ],
  ['no evidence', { ...satisfied, ...proven('none') }, 'satisfied-unmet', 'GOAL', 'names no evidence'],
  ['an unknown outcome', { ...satisfied, uncertain_actions: 'A1 publish' }, 'satisfied-unmet', 'GOAL', 'A1'],
  ['changed evidence', changed, 'evidence-stale', 'GOAL', 'out.txt has changed'],
  ['changed evidence when satisfied', { ...satisfied, ...changed }, 'evidence-stale', 'GOAL', 'Reopen'],
  ['no wait', { ...waiting, wait: 'none' }, 'wait-incomplete', 'GOAL', 'condition'],
  ['no wake', { ...waiting, wait: { condition: 'An answer' } }, 'wait-incomplete', 'GOAL', 'how it wakes'],
  ['paused for no reason', { ...paused, state_reason: undefined }, 'reason-missing', 'GOAL', 'paused'],
  ['blocked for no reason', { ...blocked, state_reason: 'n/a' }, 'reason-missing', 'GOAL', 'blocked'],
  ['active past the budget', usedUp, 'budget-used-up', 'GOAL', '3 of 3 runs'],
  ['figures that contradict', { budget: { limit: 3, consumed: 4, remaining: 2 } }, 'budget-used-up', 'GOAL', '4 of 3'],
  ['nothing ready', { tasks: [done('T1')] }, 'no-ready-work', 'GOAL', 'Add or ready a task'],
  ['nothing left', { tasks: [done('T1')], ...proven('seen') }, 'no-ready-work', 'GOAL', 'mark it satisfied'],
  ['a state with no entry', { ...waiting, history: [] }, 'state-unexplained', 'GOAL', 'active -> waiting'],
  ['a wake with no entry', { history: waiting.history }, 'state-unexplained', 'GOAL', 'waiting -> active'],
  [
    'a task’s state does not explain the goal’s',
    { ...blocked, history: [byHand(2, 'T1 blocked')] },
    'state-unexplained',
    'GOAL',
    'active -> blocked',
  ],
  ['our open intent', { history: [intent] }, 'intent-open', 'HISTORY', 'A1'],
  [
    'our intent, answered only by hand',
    { history: [intent, byHand(4, 'A1 result: done')] },
    'intent-open',
    'HISTORY',
    'A1',
  ],
  [
    'an intent by hand',
    { history: [byHand(2, 'T1/A1 intent: publish')] },
    'intent-unmatched',
    'HISTORY',
    'Append the result',
  ],
  ['two tasks with one id', { tasks: [{ id: 'T1' }, { id: 'T1' }] }, 'duplicate-id', 'TASKS', 'T1'],
  [
    'two criteria with one id',
    { acceptance: acceptance([criterion('AC1'), criterion('AC1')]) },
    'duplicate-id',
    'GOAL',
    'AC1',
  ],
  ['an unknown criterion', { tasks: [{ id: 'T1', criteria: 'AC1, AC7' }] }, 'unknown-criterion', 'TASKS', 'AC7'],
  ['an unknown dependency', { tasks: [{ id: 'T1', needs: 'T9' }] }, 'unknown-dependency', 'TASKS', 'T9'],
  [
    'a task that needs itself',
    { tasks: [{ id: 'T1', needs: 'T1' }] },
    'dependency-cycle',
    'TASKS',
    'T1 depends on itself',
  ],
  [
    'a circle with a tail',
    {
      tasks: [
        { id: 'T1', needs: 'T2' },
        { id: 'T2', needs: 'T3' },
        { id: 'T3', needs: 'T2' },
      ],
    },
    'dependency-cycle',
    'TASKS',
    'T2 depends on itself through T3',
  ],
  [
    'a finished next task',
    { tasks: [done('T1'), { id: 'T2' }], next_action: 'T1, then T2' },
    'next-action-stale',
    'GOAL',
    'T1, which is done',
  ],
  ['an unknown next task', { next_action: 'Start T8' }, 'next-action-stale', 'GOAL', 'T8'],
  [
    'a dead report, named twice',
    { ...proven('run.log'), checkpoint: 'Green (run.log)' },
    'dead-pointer',
    'GOAL',
    'run.log',
  ],
  [
    'a dead path in a task',
    { tasks: [done('T1', { evidence: 'src/a.js' }), { id: 'T2' }] },
    'dead-pointer',
    'TASKS',
    'src/a.js',
  ],
  ['a dead link', { checkpoint: 'See [the script](a.sh)' }, 'dead-pointer', 'GOAL', 'a.sh'],
  ['another workspace', elsewhere, 'other-workspace', 'GOAL', '/srv/other'],
  [
    'adopted somewhere else',
    { ...elsewhere, history: [ours(2, 'adopt', { adopted: '/srv/third' })] },
    'other-workspace',
    'GOAL',
    'Adopt',
  ],
])('reports %s', async (_name, parts, code, file, words) => {
  const goal = await goalWith(parts);
  expect(goal.problems).toMatchObject([
    { code, file: `${folder}/${file}.md`, message: expect.stringContaining(words) },
  ]);
  expect(needsRecovery(goal)).toBe(false);
  expect(goalSchema().safeParse(goal).error).toBeUndefined();
});

const leftovers = { ...usedUp, ...elsewhere, next_action: 'T1', tasks: [done('T1')] };

test.each([
  ['an active goal', {}],
  ['a paused goal', paused],
  ['a waiting goal', waiting],
  ['a blocked goal', blocked],
  ['what is left over in a satisfied goal', { ...satisfied, ...leftovers }],
  [
    'what is left over in a canceled goal',
    { ...canceled, ...leftovers, ...changed, history: [...canceled.history, intent] },
  ],
  ['a used-up budget that is paused', { ...paused, ...usedUp }],
  ['a budget in words', { budget: 'about a day' }],
  [
    'a change of state told in a sentence',
    { ...blocked, history: [byHand(2, 'T1 has no route, so the goal is now blocked')] },
  ],
  ['our answered intent', { history: [intent, ours(4, 'result', { subject: 'a1' })] }],
  ['an intent whose task is done', { tasks: [done('T1'), { id: 'T2' }], history: [byHand(2, 'T1 intent: publish')] }],
  ['an intent listed as uncertain', { uncertain_actions: 'A1 publish', history: [byHand(2, 'A1 intent: publish')] }],
  ['requests and words as dependencies', { tasks: [{ id: 'T1', needs: 'REQ-4, a working link' }] }],
  [
    'a diamond',
    { tasks: [{ id: 'T1', needs: 'T2, T3' }, { id: 'T2', needs: 'T4' }, { id: 'T3', needs: 'T4' }, { id: 'T4' }] },
  ],
  [
    'a criterion that an amendment removed',
    { tasks: [done('T1', { criteria: 'AC2' }), { id: 'T2' }], history: [ours(2, 'amend')] },
  ],
  ['a next action that looks back', { tasks: [done('T1'), { id: 'T2' }], next_action: 'After T1, start T2' }],
  ['no next action', { tasks: [done('T1'), { id: 'T2' }], next_action: 'none, T1 is done' }],
  ['evidence in either place', { ...proven('a.log, b.log'), files: { 'a.log': '', [`${folder}/b.log`]: '' } }],
  [
    'words that look like files',
    { ...proven('Passes on Node.js 20, see https://example.com/a.log'), checkpoint: 'Removed src/old.js' },
  ],
  ['evidence that is yet to be written', { acceptance: acceptance([criterion('AC1', { evidence: 'run.log' })]) }],
  [
    'tasks kept in another system',
    { tasksAt: 'https://example.com/board', next_action: 'T4', files: { [`${folder}/TASKS.md`]: null } },
  ],
])('finds nothing wrong with %s', async (_name, parts) => {
  expect((await goalWith(parts)).problems).toEqual([]);
});

test('tasks that cannot be read are one problem, and not taken for none', async () => {
  const goal = await goalWith({ next_action: 'T1', files: { [`${folder}/TASKS.md`]: '- draft it\n- send it\n' } });
  expect(codesOf(goal)).toEqual(['list-unread']);
});

test.each(['GOAL', 'TASKS', 'HISTORY'])('a missing %s.md is one problem', async (name) => {
  const goal = await goalWith({ ...waiting, next_action: 'T1', files: { [`${folder}/${name}.md`]: null } });
  expect(codesOf(goal)).toEqual(['file-missing']);
  expect(needsRecovery(goal)).toBe(true);
});

test.each([
  ['its path with a final slash', (root) => ({ context: { workspace: `${root}/` } })],
  ['no workspace', () => ({ context: { agent: 'agent-a' } })],
  [
    'an adoption here, and a later one elsewhere',
    (root) => ({
      ...elsewhere,
      history: [ours(2, 'adopt', { adopted: root }), ours(3, 'adopt', { adopted: '/srv/third' })],
    }),
  ],
])('a goal belongs here when it records %s', async (_name, partsFor) => {
  const root = scratchWorkspace();
  expect((await goalWith(partsFor(root), root)).foreign).toBe(false);
});

describe('intents', () => {
  test.each([
    [
      'by action, out of order',
      ['T1/A1 intent: a', 'T1/A2 intent: b', 'T1/A1 result: ok', 'T1/A2 result: ok'],
      { 1: 3, 2: 4 },
    ],
    ['not with another action of the task', ['T1/A1 intent: a', 'T1/A2 result: ok'], {}],
    ['by task alone', ['T1 intent: a', 'T1 result: ok, REQ-1 sent'], { 1: 2 }],
    ['several with one result', ['A1 intent: a', 'A2 intent: b', 'Result (A1, A2): ok'], { 1: 3, 2: 3 }],
    ['without ids', ['Intent: publish', 'Result: published'], { 1: 2 }],
    ['never backwards', ['A1 result: ok', 'A1 intent: again'], {}],
  ])('pair %s', async (_name, texts, pairs) => {
    const { history } = await goalWith({ history: texts.map((text) => byHand(2, text)) });
    expect(Object.fromEntries(pairIntents(history))).toEqual(pairs);
  });

  test('ours are uncertain until our result, and are listed once', async () => {
    const history = ['intent A1', 'result A1', 'intent A1', 'intent A2', 'intent A3', 'result A3'].map(
      (words, index) => {
        const [action, subject] = words.split(' ');
        return ours(2 + index, action, { subject });
      },
    );
    const goal = await goalWith({ history, uncertain_actions: 'A2 publish' });
    expect(goal.uncertainActions.map(({ id }) => id)).toEqual(['A2', 'A1']);
    expect(Object.fromEntries(pairIntents(goal.history))).toEqual({ 1: 2, 5: 6 });
  });
});

test('a circle of 12,000 tasks is one short problem', async () => {
  const count = 12_000;
  const tasks = Array.from({ length: count }, (_, index) => ({
    id: `T${index + 1}`,
    needs: `T${((index + 1) % count) + 1}`,
  }));
  const goal = await goalWith({ tasks });
  expect(codesOf(goal)).toEqual(['dependency-cycle']);
  expect(goal.problems[0].message.length).toBeLessThan(200);
  expect(dependenciesOf(goal)).toHaveLength(count);
});
