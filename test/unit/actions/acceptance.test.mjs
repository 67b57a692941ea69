import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { codesOf, goalIn, newGoal, settledSample, statusesOf, writer } from './support.mjs';

const two = { criterion: ['The totals add up.', 'The dates are right.'] };
const verify = (record, criterion, more) => record.act('verify', { criterion, evidence: 'check.log', ...more });
const verdicts = ({ approvals }) => Object.fromEntries(approvals.map(({ owner, status }) => [owner, status]));
const pinsOf = ({ criteria }) => criteria[0].pins.map(({ path }) => path);
const guide = () =>
  settledSample({ sample: 'handbook', id: 'onboarding-guide' }, { local: true, files: { 'check.log': 'ok' } });

async function signedOff() {
  const record = await newGoal({ ...two, approver: ['reviewer'] });
  for (const id of ['AC1', 'AC2']) await verify(record, id);
  await record.act('approve', { owner: 'Reviewer' });
  return record;
}

describe('evidence', () => {
  test.each([
    ['check.log', ['check.log']],
    ['See ./check.log and report.txt.', ['check.log', 'report.txt']],
    ['[the log](check.log)', ['check.log']],
    ['run 2.log', ['run 2.log']],
    ['Makefile', ['Makefile']],
    ['https://example.com/runs/7.html', []],
    ['commit 4f2a9c1', []],
    ['12/12 pass on Node.js', []],
    ['HISTORY.md', []],
    ['work/goals/report/TASKS.md', []],
  ])('%s pins %j', async (evidence, pins) => {
    const record = await newGoal();
    for (const file of ['run 2.log', 'Makefile']) record.write(file, 'x');
    const goal = await verify(record, 'AC1', { evidence });
    expect(pinsOf(goal)).toEqual(pins);
    expect(goal.criteria[0]).toMatchObject({ status: 'verified', freshness: pins.length ? 'fresh' : 'unpinned' });
  });

  test.each([
    [{ evidence: 'missing.log' }, 'file-not-found'],
    [{ evidence: 'See logs/missing.log for it' }, 'file-not-found'],
    [{ evidence: 'See missing.log for it' }, 'file-not-found'],
    [{ evidence: 'work/goals' }, 'file-refused'],
    [{ evidence: '../../../../outside.log' }, 'file-refused'],
    [{ evidence: 'none yet' }, 'invalid-input'],
    [{ covers: ['missing.txt'] }, 'file-not-found'],
    [{ covers: ['GOAL.md'] }, 'file-refused'],
    [{ criterion: 'AC9' }, 'not-found'],
  ])('%j is refused, naming the field', async (input, code) => {
    const record = await newGoal();
    record.write('../outside.log', 'x');
    const { unmet } = await record.refuse('verify', { criterion: 'AC1', evidence: 'check.log', ...input });
    expect(unmet).toMatchObject([{ code, message: expect.stringMatching(`^${Object.keys(input)[0]}`) }]);
  });

  test('a covered file that changes or goes stops satisfy until it is verified again', async () => {
    const record = await newGoal();
    await verify(record, 'AC1', { covers: ['report.txt'] });
    record.write('report.txt', 'two');
    expect(codesOf(await record.refuse('satisfy'))).toEqual(['evidence-stale']);
    record.write('check.log', 'passed again');
    expect(pinsOf(await verify(record, 'AC1'))).toEqual(['check.log', 'report.txt']);
    rmSync(join(record.root, 'report.txt'));
    expect(codesOf(await record.refuse('satisfy'))).toEqual(['evidence-missing']);
    const { notices } = await record.attempt('verify', { criterion: 'AC1', evidence: 'A new run' });
    expect(notices).toEqual([expect.stringContaining('report.txt')]);
    expect(pinsOf(await record.act('satisfy', {}, writer))).toEqual([]);
  });
});

test('finishing every task satisfies nothing, and a refusal lists all that is missing', async () => {
  const record = await newGoal({ ...two, approver: ['reviewer'] });
  await record.act('intent', { text: 'Send it' });
  expect((await record.act('task', { id: 'T1', status: 'done' })).state).toBe('active');
  const { unmet } = await record.refuse('satisfy');
  expect(unmet.map(({ step }) => step.action)).toEqual(['verify', 'verify', 'approve', 'result']);
});

describe('approvals', () => {
  test("an approver's criterion is verified by approve alone", async () => {
    const record = await guide();
    const { unmet } = await record.refuse('verify', { criterion: 'C4', evidence: 'They said so' });
    expect(unmet).toMatchObject([{ step: { action: 'approve', input: { owner: 'security owner' } } }]);
    const rejected = await record.act('reject', { owner: 'security owner', reason: 'A secret is shown' });
    expect([statusesOf(rejected.criteria).C4, verdicts(rejected)['security owner']]).toEqual(['failed', 'rejected']);
    expect(codesOf(await record.refuse('satisfy'))).toEqual(['approval-rejected']);
    const approved = await record.act('approve', { owner: 'security owner' });
    expect(approved.approvals.map(({ status, authority }) => `${status} ${authority}`)).toEqual([
      'approved relayed',
      'approved direct',
    ]);
    expect(statusesOf(approved.criteria).C4).toBe('verified');
  });

  test('a criterion with two owners takes both approvals', async () => {
    const record = await guide();
    record.edit('goal', '| security owner | ⬜', '| security owner, legal | ⬜');
    expect(statusesOf((await record.act('approve', { owner: 'legal' })).criteria).C4).toBe('pending');
    expect(statusesOf((await record.act('approve', { owner: 'security owner' })).criteria).C4).toBe('verified');
  });

  test('an approval that only a verified criterion stands for goes stale too', async () => {
    const record = await guide();
    await record.act('convert');
    expect(verdicts(await verify(record, 'C2'))['docs owner']).toBe('stale');
  });

  test('nobody but a required approver gives a verdict', async () => {
    expect(codesOf(await (await signedOff()).refuse('approve', { owner: 'agent-a' }))).toEqual(['not-an-approver']);
  });

  test.each([
    ['verify', { criterion: 'AC1', evidence: 'check.log' }, 'approved', 'verified verified'],
    ['verify', { criterion: 'AC1', evidence: 'report.txt' }, 'stale', 'verified verified'],
    ['unverify', { criterion: 'AC1' }, 'stale', 'pending verified'],
    ['unverify', { criterion: 'AC2', failed: true }, 'stale', 'verified failed'],
    ['amend', { objective: 'The report is correct.' }, 'approved', 'verified verified'],
    ['amend', { scope: 'Only the totals', affects: ['AC2'] }, 'stale', 'verified pending'],
    ['amend', { criterion: 'AC1', check: 'The totals match.' }, 'stale', 'pending verified'],
    ['amend', { add: ['It prints.'] }, 'stale', 'verified verified pending'],
    ['amend', { remove: ['AC2'] }, 'stale', 'verified'],
    ['handoff', { writer: 'reviewer' }, 'approved', 'verified verified'],
  ])('after %s %j the approval is %s', async (action, input, status, criteria) => {
    const goal = await (await signedOff()).act(action, input);
    expect(verdicts(goal)).toEqual({ reviewer: status });
    expect(goal.history.at(-1).own.details.staleApprovals).toBe(status === 'stale' ? 'reviewer' : undefined);
    expect(goal.criteria.map((criterion) => criterion.status).join(' ')).toBe(criteria);
  });
});

test('amend keeps the earlier wording, never reuses an id and leaves a criterion', async () => {
  const record = await newGoal(two);
  expect((await record.act('amend', { remove: ['AC2'] })).history.at(-1).text).toContain('The dates are right.');
  expect(codesOf(await record.refuse('amend', { remove: ['AC1'] }))).toEqual(['no-criteria']);
  expect(codesOf(await record.refuse('amend', { objective: 'The report is right.' }))).toEqual(['nothing-to-do']);
  expect(statusesOf((await record.act('amend', { add: ['A', 'B'] })).criteria)).toEqual({
    AC1: 'pending',
    AC3: 'pending',
    AC4: 'pending',
  });
});

test('an agent reopens only on evidence against a criterion, which fails and takes the approval with it', async () => {
  const record = await signedOff();
  await record.act('satisfy');
  const input = { reason: 'A total is wrong', criterion: 'AC1' };
  expect(codesOf(await record.refuse('reopen', input, writer))).toEqual(['needs-user']);
  expect(codesOf(await record.refuse('reopen', { ...input, evidence: 'gone.log' }, writer))).toEqual([
    'file-not-found',
  ]);
  const goal = await record.act('reopen', { ...input, evidence: 'report.txt' }, writer);
  expect([statusesOf(goal.criteria), verdicts(goal)]).toEqual([
    { AC1: 'failed', AC2: 'verified' },
    { reviewer: 'stale' },
  ]);
});

test('where the owners cannot be read, satisfy needs the user', async () => {
  const record = await goalIn('active');
  await verify(record, 'AC1');
  record.edit(
    'goal',
    /(completion_owners?):.*/,
    '$1: whoever is on call that week should probably have a look at it first',
  );
  expect((await record.load()).ownersReadable).toBe(false);
  expect(codesOf(await record.refuse('satisfy', {}, writer))).toEqual(['needs-user']);
  await record.act('satisfy');
});
