import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commitAll, tryGit } from '../support/git.mjs';
import { consumedOf, doing, faultsOf, repository } from './support.mjs';

const pick = (items, number) => items[number % Math.max(items.length, 1)]?.id ?? 'X1';

/** Each gives an action for a goal, a random number and a text that is used nowhere else. Some will be refused. */
const moves = [
  (_goal, _number, title) => ['task', { title }],
  (goal, number, title) => ['task', { title, dependsOn: [pick(goal.tasks, number)] }],
  (goal, number) => ['task', { id: pick(goal.tasks, number), status: ['done', 'in-flight', 'blocked'][number % 3] }],
  (_goal, number) => ['spend', { amount: 1 + (number % 3), source: number % 2 ? 'measured' : 'estimated' }],
  (_goal, _number, text) => ['note', { text }],
  (_goal, _number, reason) => ['pause', { reason }],
  () => ['resume'],
  (goal, number, reason) => (goal.state === 'canceled' ? ['restart'] : [number % 2 ? 'cancel' : 'pause', { reason }]),
  (goal, _number, text) =>
    goal.state === 'waiting' ? ['wake', { event: text }] : ['wait', { condition: text, owner: 'vendor' }],
  (_goal, _number, text) => ['intent', { text }],
  (goal, number, evidence) => [
    'result',
    { id: pick(goal.uncertainActions, number), outcome: number % 2 ? 'unknown' : 'succeeded', evidence },
  ],
  (_goal, _number, open) => ['obligation', { open }],
  (goal, number) => ['obligation', { close: pick(goal.obligations, number) }],
  (goal, number, evidence) => ['verify', { criterion: pick(goal.criteria, number), evidence }],
  (_goal, _number, text) => ['amend', { add: [text] }],
  (_goal, _number, text) => ['checkpoint', { text }],
];

const steps = fc.array(fc.tuple(fc.nat(moves.length - 1), fc.nat(11)), { minLength: 1, maxLength: 7, size: 'max' });
const round = fc.record({ main: steps, topic: steps, into: fc.constantFrom('main', 'topic') });

const linksOf = ({ history }) => history.map(({ own }) => own.details.link);
const titlesOf = ({ tasks }) => tasks.map(({ title }) => title);
const wordsOf = (items) => items.map(({ text }) => /step \d+/.exec(text)[0]);
const unionOf = (sides, listOf) => [...new Set(sides.flatMap(listOf))].sort();
const needsOf = ({ tasks }) =>
  tasks.flatMap(({ title, dependencies }) =>
    dependencies.map((id) => `${title} needs ${tasks.find((each) => each.id === id)?.title}`),
  );

function expectNothingLost(goal, sides) {
  expect(faultsOf(goal)).toEqual([]);
  expect(goal.history.at(-1).own.action).toBe('merge');
  expect(linksOf(goal).slice(0, -1).sort()).toEqual(unionOf(sides, linksOf));
  expect(titlesOf(goal).sort()).toEqual(unionOf(sides, titlesOf));
  expect(new Set(goal.tasks.map(({ id }) => id)).size).toBe(goal.tasks.length);
  expect(needsOf(goal).sort()).toEqual(unionOf(sides, needsOf));
  const checksOf = ({ criteria }) => criteria.map(({ check }) => check);
  expect(checksOf(goal).sort()).toEqual(unionOf(sides, checksOf));
  expect(consumedOf(goal)).toBe(goal.history.reduce((sum, { own }) => sum + Number(own.details.amount ?? 0), 0));

  for (const [side, other] of [sides, sides.toReversed()]) {
    const known = new Set(linksOf(other));
    const own = side.history.filter((entry) => !known.has(entry.own.details.link));
    if (side.hold && (other.hold || own.some(({ transition }) => transition?.to === side.state)))
      expect(['paused', 'canceled']).toContain(goal.recordedState);
    if (side.state === 'canceled' && own.some((entry) => entry.own.action === 'cancel'))
      expect(goal.state).toBe('canceled');
    for (const list of ['obligations', 'uncertainActions']) {
      const isOpen = (word) => wordsOf(other[list]).includes(word) || own.some(({ reason }) => reason === word);
      expect(wordsOf(goal[list])).toEqual(expect.arrayContaining(wordsOf(side[list]).filter(isOpen)));
      expect(unionOf(sides, (each) => wordsOf(each[list]))).toEqual(expect.arrayContaining(wordsOf(goal[list])));
    }
  }
  if (!sides.some(({ hold }) => hold)) expect(goal.hold).toBeNull();
}

test(
  'random actions on two branches, merged either way round and again, lose no entry, hold, spend or task',
  { timeout: 600_000 },
  async () => {
    const repo = await repository({ prepare: doing(['task', { id: 'T1', status: 'waiting' }]) });
    const start = repo.git('rev-parse', 'HEAD');
    let count = 0;

    async function work(branch, chosen) {
      repo.git('switch', '--quiet', branch);
      let goal = await repo.act('budget', { limit: 1000, reason: `step ${++count}` });
      for (const [move, number] of chosen)
        goal = (await repo.attempt(...moves[move](goal, number, `step ${++count}`))).goal ?? goal;
      commitAll(repo.root);
      return goal;
    }

    async function mergeInto(branch, sides) {
      repo.git('checkout', '--quiet', '--force', branch);
      expect(tryGit(repo.root, 'merge', branch === 'main' ? 'topic' : 'main').status).toBe(1);
      const { goal } = await repo.merge();
      expectNothingLost(goal, sides);
      return goal;
    }

    await fc.assert(
      fc.asyncProperty(fc.array(round, { minLength: 2, maxLength: 3 }), async (rounds) => {
        for (const branch of ['topic', 'main']) repo.git('checkout', '--quiet', '--force', '-B', branch, start);
        for (const { main, topic, into } of rounds) {
          const sides = [await work('main', main), await work('topic', topic)];
          const [one, other] = [
            await mergeInto(into === 'main' ? 'topic' : 'main', sides),
            await mergeInto(into, sides),
          ];
          expect([one.state, consumedOf(one)]).toEqual([other.state, consumedOf(other)]);
          commitAll(repo.root);
        }
      }),
      { seed: Number(process.env.SEED ?? 12), numRuns: Number(process.env.RUNS ?? 8), endOnFailure: true },
    );
  },
);
