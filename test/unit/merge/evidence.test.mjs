import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { attentionOf } from '../../../src/record/index.ts';
import { succeed } from '../cli/support.mjs';
import { addWorktree, tryGit } from '../support/git.mjs';
import { writeFiles } from '../support/workspace.mjs';
import { agent, branches, checkout, doing, faultsOf, inConflict, newGoal, repository } from './support.mjs';

const [passes, alsoPasses] = ['node -e 0', 'node -e 1'];
const withFiles = (main) => writeFiles(main.root, { 'a.txt': 'a', 'T2-notes.txt': 'b' });
const note = doing(['note', { text: 'Looked at it' }]);
const run = (side, criterion, command, ...more) =>
  succeed(side.root, 'verify', 'report', criterion, '--run', command, '--as', 'agent-a', ...more);
const hasLog = (side, criterion) => existsSync(join(side.place.folder, criterion.run.log));

/** The merged goal, with the sides taken one way round and then the other. */
function eitherWay(name, one, other, check, prepare = withFiles) {
  test.each([
    ['ours', one, other],
    ['theirs', other, one],
  ])(`${name}, as %s`, async (_side, ours, theirs) => {
    const main = await inConflict(ours, theirs, { prepare });
    const { goal } = await main.merge();
    expect(faultsOf(goal)).toEqual([]);
    await check(goal, main);
  });
}

describe('runs', () => {
  eitherWay(
    'a run keeps its command, covers and log, over a later word that it passed',
    (side) => run(side, 'AC1', passes, '--covers', 'a.txt'),
    doing(['verify', { criterion: 'AC1', evidence: 'I saw it' }]),
    ({ criteria: [criterion] }, main) => {
      expect(criterion).toMatchObject({ command: passes, grade: 'ran', freshness: 'fresh', pins: [{ path: 'a.txt' }] });
      expect(hasLog(main, criterion)).toBe(true);
    },
  );

  eitherWay(
    'the command that the user set binds, although the other side went on running the old one',
    doing(['amend', { criterion: 'AC1', run: alsoPasses }]),
    (side) => run(side, 'AC1', passes),
    async ({ criteria }, main) => {
      expect(criteria[0]).toMatchObject({ command: alsoPasses, status: 'pending' });
      await expect(run(main, 'AC1', passes)).rejects.toThrow('needs-user');
      await run(main, 'AC1', alsoPasses);
    },
    doing(['amend', { criterion: 'AC1', run: passes }]),
  );

  eitherWay(
    'a criterion that is left pending still covers its files',
    (side) => run(side, 'AC1', passes, '--covers', 'a.txt'),
    async (side) => {
      await run(side, 'AC1', passes);
      await side.act('unverify', { criterion: 'AC1', failed: true });
    },
    async ({ criteria }, main) => {
      expect(criteria[0]).toMatchObject({ command: passes, status: 'pending' });
      await succeed(main.root, 'recheck', 'report');
      expect((await main.load()).criteria[0]).toMatchObject({ grade: 'ran', pins: [{ path: 'a.txt' }] });
    },
  );

  test('renumbering changes no command and no name of a file, however often the sides are merged', async () => {
    const command = `node -e "'T2: AC3'"`;
    const add = (title) => doing(['task', { title }], ['amend', { add: [title] }]);
    const main = await repository({ prepare: withFiles });
    await branches(main, add('It prints'), async (side) => {
      await add('It folds')(side);
      await run(side, 'AC3', command, '--covers', 'T2-notes.txt');
      await side.act('task', { id: 'T2', status: 'done', evidence: 'T2 is in T2-notes.txt' });
    });
    for (const round of [1, 2]) {
      main.conflict('merge', 'topic');
      const { goal } = await main.merge();
      expect(faultsOf(goal)).toEqual([]);
      const pins = [{ path: 'T2-notes.txt' }];
      expect(goal.criteria[3]).toMatchObject({ id: 'AC4', command, grade: 'ran', freshness: 'fresh', pins });
      expect(hasLog(main, goal.criteria[3])).toBe(true);
      expect(goal.tasks.slice(2)).toMatchObject([{ id: 'T3', evidence: 'T3 is in T2-notes.txt' }]);
      main.commit();
      main.git('switch', '--quiet', 'topic');
      await run(main, 'AC3', command, '--evidence', `Round ${round}`);
      main.commit();
      main.git('switch', '--quiet', 'main');
    }
    for (let runs = 0; runs < 3; runs++) await run(main, 'AC3', passes, '--covers', 'a.txt');
    expect(hasLog(main, (await main.load()).criteria[3])).toBe(true);
  });

  test('logs follow a merge of worktrees, and are cleared with the entries that stand in the way of git', async () => {
    const main = await repository({ prepare: withFiles });
    const topic = checkout(addWorktree(main.root, 'topic'));
    await run(main, 'AC1', passes, '--covers', 'a.txt', '--here');
    await run(topic, 'AC2', passes, '--covers', 'a.txt', '--here');
    const { criteria } = (await main.merge()).goal;
    for (const side of [main, topic]) expect(criteria.map((each) => hasLog(side, each))).toEqual([true, true]);

    topic.commit();
    writeFiles(main.place.folder, { 'runs/mine.txt': 'Only here' });
    expect(tryGit(main.root, 'merge', 'topic').stderr).toContain('would be overwritten');
    await main.merge();
    expect(main.git('status', '--porcelain', '-uall')).toBe('?? work/goals/report/runs/mine.txt');
    main.git('merge', 'topic');
    expect((await main.load()).criteria.map((each) => hasLog(main, each))).toEqual([true, true]);
  });
});

describe('sign-off', () => {
  const rule = (signOff) => ['amend', { signOff }];
  const expectRule = (signOff) => async (goal, main) => {
    expect(goal.signOff).toBe(signOff);
    const { unmet } = await main.attempt(...rule(signOff ?? 'any'));
    expect(unmet).toMatchObject([{ code: 'nothing-to-do' }]);
  };
  eitherWay('a rule stays', doing(rule('direct')), doing(rule('direct'), rule('any')), expectRule('direct'));
  eitherWay('a rule that was dropped goes', doing(rule('any')), note, expectRule(undefined), doing(rule('direct')));

  test('the commit that the goal started from stays', async () => {
    const main = await repository();
    const [started, start] = [checkout(main.root, 'new'), main.git('rev-parse', 'HEAD')];
    await started.act('create', { ...newGoal, directSignOff: true });
    main.commit();
    await branches(started, note, doing(['task', { title: 'Write' }]));
    main.conflict('merge', 'topic');
    expect((await started.merge()).goal).toMatchObject({ startCommit: start, signOff: 'direct' });
  });
});

describe('what agents relayed', () => {
  const relay = (side, text) => side.act('amend', { add: [text], authorization: text }, agent);
  eitherWay(
    'is not confirmed by a confirmation of the same revision on the other side',
    (side) => relay(side, 'It prints'),
    async (side) => {
      await relay(side, 'It folds');
      await side.act('confirm');
    },
    async (_goal, main) => {
      const items = await succeed(main.root, 'inbox');
      expect(items).toHaveLength(1);
      expect(JSON.stringify(items)).toContain('It prints');
    },
  );
});

describe('questions', () => {
  const ask = (question, more) => ['ask', { question, ...more }];
  const answer = (id, text) => ['answer', { id, text }];

  test('of both sides stay open, with their options and the tasks that wait for them', async () => {
    const main = await inConflict(
      doing(ask('Which paper?', { option: ['A4', 'Letter'], task: 'T1' })),
      doing(['task', { title: 'Print' }], ask('Which ink?', { option: ['Black'], task: 'T2' })),
    );
    const { goal } = await main.merge();
    expect(goal.obligations).toMatchObject([
      { id: 'Q1', text: 'Which paper?', owner: 'user', options: ['A4', 'Letter'] },
      { id: 'Q2', text: 'Which ink?', owner: 'user', options: ['Black'] },
    ]);
    const { tasks, state } = await main.act(...answer('Q2', 'Black'));
    expect([state, ...tasks.map(({ status }) => status)]).toEqual(['active', 'waiting', 'ready']);
  });

  eitherWay(
    'an answer ends the wait, and stays in the brief with its mark',
    (side) => side.act(...answer('Q1', 'A4'), agent),
    note,
    async (goal, main) => {
      expect(goal).toMatchObject({ state: 'active', wait: null, obligations: [], tasks: [{ status: 'ready' }] });
      expect(JSON.stringify(await succeed(main.root, 'brief'))).toContain('Answer to Q1 (relayed by agent-a): A4');
    },
    doing(ask('Which paper?', { task: 'T1' })),
  );

  eitherWay(
    'the person is asked to wake a goal where each side has had one of two answers',
    doing(answer('Q1', 'A4')),
    doing(answer('Q2', 'Black')),
    (goal) => {
      expect(goal.obligations).toEqual([]);
      expect(goal.history.at(-1).own.details.changes).toMatch(/the sides have answered Q\d.*wake it/);
      expect(attentionOf(goal, new Date())).toMatchObject([{ steps: [{ action: 'wake' }] }]);
    },
    doing(ask('Which paper?', { task: 'T1' }), ask('Which ink?', { task: 'T1' })),
  );

  test('two answers to one are both kept, and pointed out', async () => {
    const prepare = doing(ask('Which paper?'));
    const main = await inConflict(doing(answer('Q1', 'A4')), doing(answer('Q1', 'Letter')), { prepare });
    const { goal, notices } = await main.merge();
    expect(goal.history.slice(-3, -1).map(({ reason }) => reason)).toEqual(['A4', 'Letter']);
    expect(notices).toContain('Q1 was answered on both sides, and the later answer is: A4.');
  });
});
