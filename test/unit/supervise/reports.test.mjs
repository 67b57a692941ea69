import { describe, expect, test } from 'vitest';
import { formatAge, formatSpan, needsOf, needsOfRow, nextNeedTime, parseSpan, rowOf } from '../../../src/record';
import { widthOf } from '../../../src/report/screen-width';
import { byHand, goalWith, loadSamples, paused, waiting, writeGoal } from '../checks/support.mjs';
import { command, filesUnder, succeed } from '../cli/support.mjs';
import { scratchWorkspace, writeFiles } from '../support/workspace.mjs';

const [hour, day] = [3_600_000, 86_400_000];
const asAgent = ['--as', 'agent-a'];

async function create(folder, id, ...more) {
  const needed = ['--authorization', 'Please', '--scope', 'docs', '--criterion', 'It renders', 'It is right'];
  await succeed(
    folder,
    'create',
    id,
    '--objective',
    `Ship ${id} to everyone who asked for it`,
    '--owner',
    'user',
    ...needed,
    ...asAgent,
    ...more,
  );
}

/** One goal that asks, one that has worked, and one that nobody has touched for years. */
async function morning() {
  const folder = scratchWorkspace();
  const old = '2020-01-01T09:00:00Z';
  writeGoal(
    { updated_at: old, files: { 'work/goals/ship/HISTORY.md': `# History\n\n${byHand(1, 'created', old)}` } },
    folder,
  );
  await create(folder, 'region');
  await succeed(
    folder,
    'ask',
    'region',
    '--question',
    'Which region?',
    '--option',
    'eu',
    "it's us",
    '--task',
    'T1',
    ...asAgent,
  );
  await create(folder, 'totals', '--limit', '10', '--unit', 'runs');
  await succeed(folder, 'verify', 'totals', 'AC1', '--evidence', 'seen', ...asAgent);
  for (const amount of ['0.1', '0.2']) await succeed(folder, 'spend', 'totals', '--amount', amount, ...asAgent);
  await succeed(folder, 'task', 'totals', '--title', 'Check', ...asAgent);
  await succeed(folder, 'task', 'totals', 'T1', '--status', 'done', ...asAgent);
  await succeed(folder, 'checkpoint', 'totals', '--text', 'Half way', ...asAgent);
  return folder;
}

test('spans are read and worded', () => {
  expect(['90m', '12 h', '1.5d', '2 Weeks', '1', '-1d', '1y'].map(parseSpan)).toEqual([
    1.5 * hour,
    12 * hour,
    1.5 * day,
    14 * day,
    undefined,
    undefined,
    undefined,
  ]);
  expect([59_000, hour, day + 60_000, 52 * hour].map((span) => formatSpan(span))).toEqual([
    'under 1 min',
    '1 h',
    '1 d',
    '2 d 4 h',
  ]);
  expect([-hour, 0, 52 * hour].map((age) => formatAge(-age, new Date(0)))).toEqual(['just now', 'just now', '2 d ago']);
});

describe('quiet', () => {
  const written = Date.parse('2030-01-01T09:00:00Z');
  const kinds = (goal, after, more) =>
    needsOf(goal, new Date(written + after), { quietAfter: day, ...more }).map(({ kind }) => kind);

  test('begins a set time after the last sign of life', async () => {
    const goal = await goalWith();
    expect([kinds(goal, day - 1), kinds(goal, day)]).toEqual([[], ['quiet']]);
    expect(nextNeedTime(goal, new Date(written), { quietAfter: day })).toBe(written + day);
    expect(kinds(goal, 2 * day, { seenAt: written + day + 1 })).toEqual([]);
    expect(kinds(goal, 2 * day, { snoozedUntil: written + 2 * day + 1 })).toEqual([]);
    expect(kinds(goal, 2 * day, { snoozedUntil: written + 2 * day })).toEqual(['quiet']);
    expect(kinds(goal, 9 * day, { quietAfter: 0 })).toEqual([]);
  });

  test.each([paused, waiting])('is not said of a goal that is $state', async (parts) => {
    expect(kinds(await goalWith(parts), 9 * day)).not.toContain('quiet');
  });

  test.each(['2030-01-05 10:30 IST', '2030-01-05 10:30 PM', 'Jan 5, 2030'])('counts an entry of %s', async (time) => {
    const goal = await goalWith({ history: [byHand(2, 'looked', time)] });
    expect([kinds(goal, 4 * day), kinds(goal, 7 * day)]).toEqual([[], ['quiet']]);
  });

  test('a row gives the same reasons as its goal, at any time', async () => {
    const vigil = { quietAfter: day };
    for (const goal of Object.values(await loadSamples())) {
      for (const now of [new Date('2020-01-01'), new Date('2040-01-01')]) {
        const titles = new Set(needsOf(goal, now, vigil).map(({ title }) => title));
        expect(new Set(needsOfRow(rowOf(goal), now, vigil)), goal.id).toEqual(titles);
      }
    }
  });
});

test('inbox gives what needs the person with commands that settle it, and writes nothing', async () => {
  const folder = await morning();
  const before = filesUnder(folder);
  expect(await succeed(folder, 'inbox')).toMatchObject([
    { goal: 'region', kind: 'question', why: expect.stringContaining('Which region?') },
    { goal: 'ship', kind: 'quiet', commands: expect.arrayContaining(['mosaic-goal snooze ship']) },
  ]);
  const { stdout } = await command(folder, ['inbox']);
  expect(stdout).toContain('    mosaic-goal answer region Q1 --text eu\n');
  expect(stdout).toContain('    mosaic-goal answer region Q1 --text <text>\n');
  expect(await succeed(folder, 'inbox', '--quiet-after', '0d')).toHaveLength(1);

  expect(stdout).toContain('    mosaic-goal brief --prompt ship\n');
  expect((await command(folder, ['brief', '--prompt', 'ship'])).stdout).toMatch(/^Continue the goal in /);

  await succeed(folder, 'snooze', 'ship');
  expect(await succeed(folder, 'inbox')).toHaveLength(1);
  expect(filesUnder(folder)).toEqual(before);
  expect(await succeed(folder, 'answer', 'region', 'Q1', '--text', 'eu')).toMatchObject({
    subject: 'Q1',
    state: 'active',
  });
  expect((await command(folder, ['inbox'])).stdout).toBe('Nothing needs you.\n');
  await succeed(folder, 'snooze', 'ship', '--for', '0d');
  expect(await succeed(folder, 'inbox')).toMatchObject([{ goal: 'ship' }]);
});

test('digest says in a few lines a goal what happened since a time', async () => {
  const folder = await morning();
  const { stdout } = await command(folder, ['digest']);
  expect(stdout.replace(/^Since .* UTC\n\n/, '')).toBe(`region: waiting, 0 of 2 verified
- Created. Went active → waiting.
- Asked Q1: Which region?
- Needs you: Question.

totals: active, 1 of 2 verified
- Created.
- Verified AC1. Finished T1. Spent 0.3 runs.
- Latest: Half way.
`);
  const all = await succeed(folder, 'digest', '--since', '2019-12-31');
  expect(all.goals.map(({ goal }) => goal)).toEqual(['region', 'ship', 'totals']);
  expect((await command(folder, ['digest', '--since', '2999-01-01T10:00Z'])).stdout).toBe(
    'Nothing happened since 2999-01-01 10:00 UTC.\n',
  );
});

test('evidence that went stale is no progress in the digest, and the inbox asks for new evidence', async () => {
  const folder = scratchWorkspace({ files: { 'page.md': 'One.' } });
  await create(folder, 'page');
  await succeed(folder, 'verify', 'page', 'AC1', '--evidence', 'seen', '--covers', 'page.md', ...asAgent);
  await succeed(folder, 'verify', 'page', 'AC2', '--evidence', 'seen', ...asAgent);
  writeFiles(folder, { 'page.md': 'Two.' });
  expect((await succeed(folder, 'digest')).goals[0].lines).toEqual(['Created.', 'Verified AC2. Stale again: AC1.']);
  expect(await succeed(folder, 'inbox')).toMatchObject([
    { commands: ['mosaic-goal verify page AC1 --evidence <text>'] },
  ]);
});

test('digest gives the reason of a change of state that was written by hand, once', async () => {
  const { goals } = await succeed(scratchWorkspace({ sample: 'demo' }), 'digest', '--since', '2020-01-01');
  expect(goals.find(({ goal }) => goal === 'cover-thumbnails').lines).toEqual([
    'Went active → paused: The budget of 20 render hours is used up.',
  ]);
});

test('list shows progress, spending, age and who is needed, filters, and fits the terminal', async () => {
  const folder = await morning();
  expect((await succeed(folder, 'list'))[2]).toMatchObject({
    id: 'totals',
    state: 'active',
    revision: 7,
    objective: expect.any(String),
    stateReason: expect.any(String),
    path: 'work/goals/totals',
    needsRecovery: false,
    criteria: { verified: 1, total: 2 },
    needsYou: [],
  });
  const { stdout } = await command(folder, ['list']);
  expect(stdout).toMatch(/^region +waiting +2 +! +0\/2 +0\/1 /m);
  expect(stdout).toMatch(/^ship +active +1 +! .* \d+ d +Ship/m);
  expect(stdout).toMatch(/^totals +active +7 +1\/2 +1\/2 +0.3\/10 runs .* who asked for it$/m);

  const ids = async (...args) => (await succeed(folder, 'list', ...args)).map(({ id }) => id);
  expect(await ids('--state', 'waiting')).toEqual(['region']);
  expect(await ids('--state', 'Paused,active')).toEqual(['ship', 'totals']);
  expect(await ids('--state', 'open', '--needs-you')).toEqual(['region', 'ship']);
  expect((await command(folder, ['list', '--state', 'closed'])).stdout).toBe('No goal matches.\n');

  await create(folder, '検索改善-with-a-very-long-name-that-fills-the-line');
  for (const columns of [40, 60, 80, 120]) {
    const lines = (await command(folder, ['list'], { columns, env: { NO_COLOR: '1' } })).stdout.split('\n');
    expect(Math.max(...lines.map(widthOf)), lines.join('\n')).toBeLessThanOrEqual(columns);
    expect(lines.indexOf('')).toBe(5);
    expect(lines[1]).toContain('!');
  }
});

test.each([
  [['list', '--state', 'asleep'], /must be one of active/],
  [['inbox', '--quiet-after', 'soon'], /length of time/],
  [['digest', '--since', '03/04/2027'], /length of time such as 12h, or a date/],
  [['digest', '--since', '2027-01-31T25:00'], /length of time such as 12h, or a date/],
])('%j is refused with what is expected', async (args, message) => {
  const { status, stderr } = await command(scratchWorkspace(), args);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
