import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { historyOf, snapshotOf } from './records.mjs';

const time = '2030-01-01T09:00:00Z';
const containers = {
  bullet: (text) => `- ${time} r2 ${text}\n`,
  paragraph: (text) => `## ${time} · rev 2 · note\n\n${text}\n`,
  cell: (text) => `| Time | Rev | What happened |\n|-|-|-|\n| ${time} | 2 | ${text} |\n`,
  YAML: (text) => `- time: ${time}\n  revision: 2\n  event: ${JSON.stringify(text)}\n`,
};
const moveIn = (history) => {
  const { entries } = historyOf(history);
  expect(entries).toHaveLength(1);
  return Object.values(entries[0].transition ?? {}).join('>');
};
const everywhere = (text) => new Set(Object.values(containers).map((contain) => moveIn(contain(text))));

describe('a transition', () => {
  it.each([
    ['active -> cancelled', 'active>canceled'],
    ['goal: waiting -> blocked; T2 too', 'waiting>blocked'],
    ['T2 failed. waiting -> blocked', 'waiting>blocked'],
    ['T2: waiting -> blocked; goal active -> blocked', 'active>blocked'],
    ['T2/A1: active->blocked; registry down', 'active>blocked'],
    ['review rejected: waiting -> active', 'waiting>active'],
    ['Resumed by the user: paused => active', 'paused>active'],
    ['REOPENED satisfied -> active. New evidence', 'satisfied>active'],
    ['User said "go on". `paused` → `active`.', 'paused>active'],
    ['The user is back (paused -> active)', 'paused>active'],
    ['Go-ahead received - paused -> active, T2 is next', 'paused>active'],
    ['Done for today. **State:** active → **paused**. Shall I close it?', 'active>paused'],
    ['[agent-a] paused -> active at the user’s request', 'paused>active'],
    ['active -> waiting on S1, manual wake', 'active>waiting'],
    ['Pausing (active -> paused) at the user’s request', 'active>paused'],
    ['active -> canceled by the user on 6 Nov', 'active>canceled'],
    ['paused -> active at the user’s explicit request', 'paused>active'],
    ['State changed from active to paused', 'active>paused'],
    ['paused -> active; active -> waiting', 'paused>waiting'],
    ['The user needs the machine, so the goal moves from active to paused.', 'active>paused'],
  ])('is marked by %j', (text, expected) => expect(everywhere(text)).toEqual(new Set([expected])));

  it.each([
    'T2: waiting -> blocked',
    'T3 dropped (waiting -> canceled)',
    'task build went from waiting to canceled',
    'T2 ready -> in-flight',
    'REQ-1 waiting -> canceled',
    'inactive -> paused',
    'R7 answered, see rev 9',
  ])('of something else, %j, is not even mentioned', (text) => {
    expect(historyOf(containers.bullet(text)).entries[0]).not.toHaveProperty('mentions');
    expect(everywhere(text)).toEqual(new Set(['']));
  });

  it.each([
    'Wrote a test for subscriptions that go active -> canceled',
    'Subscription flow: active -> canceled',
    'Active -> canceled transitions are tested now',
    'Covered the edge cases, e.g. active -> canceled',
    'Still paused. Waiting for the user to move it from paused to active.',
    'Can I go from paused to active?',
    'May I resume (paused -> active)?',
    'paused -> active?',
    'the user asked "may it go; paused -> active. Or not"',
    "The manual says 'paused -> active'",
    '~~paused -> active~~',
    'did not move the goal from active to paused',
    'If the goal moves from active to paused, tell the user',
    'The goal moves from paused to active.',
    "I won't go from paused to active unasked",
    'will resume paused -> active once the user says so',
    'paused -> active once the user says so',
    'paused -> active, if the user agrees',
    'paused -> active after approval',
    'paused -> active was refused',
    'refused to change its state from paused to active',
    'no transition from paused to active',
    'Still held, paused -> active',
    'Next: paused -> active',
    'Resume requested: paused -> active',
    'Added a test (paused -> active) for the player',
    'Fixed the bug. Active -> canceled for subscriptions sends a mail.',
    'active -> paused in the video player was broken',
    'From active to canceled, a subscription keeps its data',
    'paused -> active, which needs the user, has not happened',
    'paused -> active (not yet)',
    'paused -> active by the user is still outstanding',
    'paused -> active by the user is needed',
    'Waiting: paused -> active',
    'The state moves from active to canceled when the user unsubscribes',
    'The goal moves from active to paused only if the user says so',
    'tests did not pass so active -> blocked',
  ])('is only mentioned by %j', (text) => {
    expect(everywhere(text)).toEqual(new Set(['']));
    const history = containers.bullet(text);
    const [{ from, to, location }] = historyOf(history).entries[0].mentions;
    expect(history.slice(location.column - 1, location.endColumn - 1)).toMatch(new RegExp(`${from}.*${to}`, 'i'));
  });

  it.each([
    '```\nactive -> canceled\n```',
    '```mermaid\nstateDiagram\n  active --> canceled\n```',
    '> active -> canceled',
    '> State: active -> canceled',
    'Wrote a test for subscriptions that go\nactive -> canceled',
    '- Evidence: active -> canceled',
    'Added tests for these moves of a subscription in the billing code:\n\n- active -> canceled',
  ])('is not marked by the block %j', (block) => expect(moveIn(containers.paragraph(block))).toBe(''));

  it.each(['-&gt;', '\\->', '-\\>'])('may have its arrow escaped as %s', (arrow) => {
    expect(moveIn(containers.bullet(`active ${arrow} paused`))).toBe('active>paused');
  });

  it.each(['transition', 'event', 'detail', 'msg'])('is read from a JSON line under %s', (key) => {
    const line = (revision, text) => `{"at": "${time}", "revision": ${revision}, "${key}": "${text}"}\n`;
    const { entries } = historyOf(line(1, 'created') + line(2, 'active \\u2192 paused'));
    expect(entries[1].transition).toEqual({ from: 'active', to: 'paused' });
  });

  it('may say more under its label, but sets no condition', () => {
    const under = (text) => moveIn(containers.paragraph(`- Transition: paused -> active ${text}`));
    expect([under('after the user gave the word'), under('once the user agrees')]).toEqual(['paused>active', '']);
  });

  it('follows a comma in a heading', () => {
    expect(moveIn(`## ${time} | rev 2 | T4 done, waiting -> satisfied\n`)).toBe('waiting>satisfied');
  });

  it('is never marked in the middle of a sentence', () => {
    const words = fc.array(fc.constantFrom(...'we it should not never go from the tests that, later,'.split(' ')), {
      minLength: 2,
      maxLength: 6,
    });
    const move = fc.constantFrom('paused -> active', 'active → canceled', 'from paused to active');
    fc.assert(
      fc.property(words, move, words, (before, text, after) => {
        expect(moveIn(containers.bullet(`Said ${before.join(' ')} ${text} ${after.join(' ')}`))).toBe('');
      }),
      { seed: 4, numRuns: 200 },
    );
  });
});

it.each([
  ['Approved', ['approve ']],
  ['Rejected by the reviewer', ['reject reviewer']],
  ['Docs owner approved again', ['approve Docs owner']],
  ['T6 done. user signed off 12-19', ['approve user']],
  ['Approved by the lab lead on 6 Nov', ['approve lab lead']],
  ['The reviewer approved build 2', ['approve reviewer']],
  ['The user approved the plan', []],
  ['user approved A1', []],
  ['Budget rise (approved)', []],
  ['Has the user approved?', []],
  ['Waiting until it is approved by the user', []],
  ['user: "Approved"', []],
  ['Approved: no', []],
  ['Approved by the user (pending)', []],
])('reads the verdicts in %j', (text, expected) => {
  const { verdicts = [] } = historyOf(containers.bullet(text)).entries[0];
  expect(verdicts.map(({ verdict, owner }) => `${verdict} ${owner}`)).toEqual(expected);
});

it.each([
  ['T1/A1: intent: publish', 'intent'],
  ['T3 done. intent A5: b5', 'intent'],
  ['Intent (T3, action A1): send', 'intent'],
  ['Result of `act-1`', 'result'],
  ['A1-A3 ok, T2 done', 'result'],
  ['the intent has no result', 'other'],
  ['Intent to ask later', 'other'],
])('takes %j as an entry of the kind %s', (text, kind) => {
  expect(historyOf(containers.bullet(text)).entries[0].kind).toBe(kind);
});

it.each([
  ['mails go out - verified d3, logs/x.log', 'verified'],
  ['mails go out. Verified in [the log](x.log).', 'verified'],
  ['mails go out (verified, looked at each)', 'verified'],
  ['copy is right - signed off 12-19', 'verified'],
  ['mails go out - in progress', 'pending'],
  ['mails go out (not started)', 'pending'],
  ['mails go out; partial', 'pending'],
  ['mails go out - FAILING', 'failed'],
  ['The SLA is defined, met, and documented. Evidence: to be collected', 'unknown'],
  ['The SLA is defined; met, and documented', 'unknown'],
  ['Verified users can log in', 'unknown'],
  ['Passed, failed and skipped tests are counted', 'unknown'],
  ['The badge says: verified', 'unknown'],
  ['The badge says "ok; verified"', 'unknown'],
  ['mails go out (verified once QA agrees)', 'unknown'],
  ['mails go out - was verified 12-15', 'unknown'],
  ['Only accounts (verified) can post', 'unknown'],
  ['mails go out - verified with test.sh once it exists', 'unknown'],
  ['mails go out - verified 12-15, stale since 12-20', 'unknown'],
  ['mails go out - passed v1, failing v2', 'unknown'],
  ['mails go out - verified?', 'unknown'],
  ['mails go out. Passed 2 of 3', 'unknown'],
])('takes the criterion %j as %s', (text, status) => {
  const goal = `- ID: g\n- Revision: 3\n- State: active\n\n## Acceptance\n\n- AC1: ${text}\n`;
  expect(snapshotOf(goal).snapshot.criteria.map((each) => each.status)).toEqual([status]);
});
