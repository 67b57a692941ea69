import { describe, expect, test } from 'vitest';
import { mayWork } from '../../../src/record/checks';
import { acceptance, byHand, codesOf, goalWith, ours, paused, satisfied, verified } from './support.mjs';

const pause = (revision, more) => ours(revision, 'pause', { transition: 'active -> paused', ...more });
const resume = (revision, more) => ours(revision, 'resume', { transition: 'paused -> active', ...more });

describe('a hold', () => {
  test.each([
    'Still paused. Waiting for the user to move it from paused to active.',
    'Can I go from paused to active?',
  ])('is not lifted by "%s", and the problem points there', async (sentence) => {
    const goal = await goalWith({ state: 'active', history: [...paused.history, byHand(3, sentence)] });
    expect([goal.state, ...codesOf(goal)]).toEqual(['paused', 'hold-overridden']);
    const [{ related, fixes }] = goal.problems;
    expect(related.at(-1).location).toEqual(goal.history.at(-1).mentions[0].location);
    expect(fixes.map(({ action }) => action)).toEqual(['pause', 'resume']);
  });

  test.each([
    ['the next revision', 3],
    ['the revision of the pause', 2],
    ['no revision', null],
  ])('is lifted by a clear mark with %s', async (_name, revision) => {
    const goal = await goalWith({ history: [pause(2), byHand(revision, 'paused -> active: budget raised')] });
    expect(goal).toMatchObject({ state: 'active', problems: [] });
  });

  const again = [pause(2), resume(3), pause(4)];
  const byHandAgain = [byHand(2, 'active -> paused'), byHand(3, 'paused -> active'), byHand(4, 'active -> paused')];
  test.each([
    ['paused', again, ['late-entry']],
    ['paused', byHandAgain, ['late-entry']],
    ['active', again, ['hold-overridden', 'late-entry']],
  ])('stands against a late entry while GOAL.md says %s', async (state, history, codes) => {
    const goal = await goalWith({ state, history: [...history, byHand(3, 'paused -> active')] });
    expect([goal.state, mayWork(goal).allowed, codesOf(goal)]).toEqual(['paused', false, codes]);
  });

  test('that outlasted a late entry is lifted by a later one', async () => {
    const history = [...again, byHand(3, 'paused -> active'), byHand(5, 'paused -> active')];
    expect(await goalWith({ history })).toMatchObject({ state: 'active', problems: [] });
  });

  test.each([
    ['copied', '0000000a'],
    ['invented', '0000000b after 0000000c'],
    ['spoilt', 'see above'],
  ])('is lifted by an entry with a %s link, as by one with none', async (_name, link) => {
    const goal = await goalWith({ history: [pause(2, { link: '0000000a' }), resume(3, { link })] });
    expect(goal).toMatchObject({ state: 'active', problems: [] });
  });
});

describe('a mention', () => {
  const history = [byHand(2, 'The user is away, so I think active -> paused is right.')];

  test('that would explain the state gets a fix for each reading', async () => {
    const goal = await goalWith({ state: 'paused', history });
    expect(goal.problems).toMatchObject([
      {
        code: 'state-unexplained',
        related: [{ location: goal.history[1].mentions[0].location }],
        fixes: [{ action: 'reconcile' }, { text: 'active' }],
      },
    ]);
  });

  test('that explains nothing gets no warning', async () => {
    expect(await goalWith({ history })).toMatchObject({ state: 'active', problems: [] });
  });
});

describe('a sign-off in plain words', () => {
  const signed = { acceptance: acceptance([verified('AC1')], 'reviewer') };
  test.each([
    [['Approved by the reviewer.'], 'approved'],
    [['Approved'], 'approved'],
    [['Approved by finance.'], 'absent'],
    [['Asked whether the reviewer has approved.'], 'absent'],
    [['Approved by the reviewer.', 'Rejected by the reviewer.'], 'rejected'],
  ])('%j is %s', async (lines, status) => {
    const goal = await goalWith({ ...signed, history: lines.map((line, index) => byHand(index + 2, line)) });
    expect(goal.approvals).toMatchObject([{ owner: 'reviewer', status }]);
  });

  test('goes stale with work that we record afterwards', async () => {
    const history = [byHand(2, 'Approved by the reviewer.'), ours(3, 'verify', { subject: 'AC1' })];
    expect((await goalWith({ ...signed, history })).approvals).toMatchObject([{ status: 'stale' }]);
  });

  test('that cannot be seen on a satisfied goal is an info, with no advice to reopen', async () => {
    const { problems } = await goalWith({ ...satisfied, ...signed });
    expect(problems).toMatchObject([{ code: 'approval-unseen', severity: 'info' }]);
    expect(JSON.stringify(problems)).not.toMatch(/reopen/i);
  });
});
