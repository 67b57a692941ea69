import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { scratchWorkspace, writeFiles } from '../support/workspace.mjs';
import { cli, cliPath, command, commandJson, filesUnder, newGoal, plainEnv, succeed } from './support.mjs';

const demo = () => scratchWorkspace({ sample: 'demo' });
const checkout = 'work/goals/faster-checkout/GOAL.md';

function edit(folder, file, from, to) {
  writeFiles(folder, { [file]: readFileSync(join(folder, file), 'utf8').replace(from, to) });
}

test('list and show print the agreed JSON, and reading writes nothing', async () => {
  const folder = demo();
  const before = filesUnder(folder);
  const goals = await succeed(folder, 'list');
  expect(goals).toHaveLength(6);
  expect(goals).toContainEqual(expect.objectContaining({ id: 'returns-policy', state: 'waiting', revision: 4 }));

  const goal = await succeed(folder, 'show', 'returns-policy');
  expect(goal).toMatchObject({
    id: 'returns-policy',
    revision: 4,
    state: 'waiting',
    stateReason: expect.stringContaining('sign-off'),
    objective: 'The returns page states the 30-day policy in plain words.',
    criteria: [
      { status: 'verified' },
      { status: 'verified' },
      { id: 'AC3', check: expect.stringMatching(/approves/), status: 'pending' },
    ],
    tasks: [{ id: 'T1', status: 'done' }, { id: 'T2' }, { id: 'T3', status: 'waiting' }],
    history: [1, 2, 3, 4].map((revision) => ({ revision, text: expect.any(String) })),
    obligations: [{ id: 'REQ-1' }],
    uncertainActions: [],
    problems: [],
  });
  for (const name of ['show', 'brief', 'may-work', 'check']) await command(folder, [name, 'cover-thumbnails']);
  expect(filesUnder(folder)).toEqual(before);
});

test('show gives the command for what needs the person, and as much history as asked', async () => {
  const { stdout } = await command(demo(), ['show', 'returns-policy', '--history', '1']);
  expect(stdout).toContain('mosaic-goal approve returns-policy --owner user --authorization <text>');
  expect(stdout).toMatch(/History \(last 1 of 4\)\n {2}r4 /);
});

test('show keeps what a scope allows apart from what it excludes', async () => {
  expect((await command(demo(), ['show', 'faster-checkout'])).stdout).toContain('load tests; excluded: pricing rules');
});

describe('finding goals', () => {
  test('from a subfolder, with -C on either side, and by path', async () => {
    const folder = demo();
    const docs = join(folder, 'docs');
    expect(await succeed(docs, 'list')).toHaveLength(6);
    expect(await succeed(join(folder, '..'), '-C', 'workspace', 'list')).toHaveLength(6);
    expect(await succeed(join(folder, '..'), 'list', '-C', folder)).toHaveLength(6);
    expect((await succeed(docs, 'show', `../${checkout}`)).id).toBe('faster-checkout');
    expect((await succeed(join(folder, 'work/goals/isbn-search'), 'show', '.')).id).toBe('isbn-search');
    expect((await command(folder, ['-C', 'docs', 'list'])).stdout).toContain(`There is a workspace at ${folder}.`);
  });

  test('in other goal folders', async () => {
    const folder = scratchWorkspace({ files: { 'packages/api/index.js': '', 'packages/web/index.js': '' } });
    for (const name of ['api', 'web']) await newGoal(join(folder, 'packages', name), 'upgrade');
    const others = ['--goal-folder', 'packages/*/work/goals'];
    const paths = ['packages/api/work/goals/upgrade', 'packages/web/work/goals/upgrade'];
    expect(await succeed(folder, 'list')).toEqual([]);
    expect((await succeed(join(folder, 'packages/api'), ...others, 'list')).map(({ path }) => path)).toEqual(paths);
    expect((await commandJson(folder, ['pause', ...others])).json.goals).toEqual(paths);
    expect(await succeed(folder, 'pause', paths[1], ...others)).toMatchObject({ path: paths[1], state: 'paused' });
  });

  test('takes the only goal, and lists several without acting', async () => {
    const folder = scratchWorkspace();
    await newGoal(folder, 'first');
    expect((await succeed(folder, 'note', '--text', 'Only one')).id).toBe('first');
    await newGoal(folder, 'second');
    const before = filesUnder(folder);
    expect(await command(folder, ['pause'])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/first\n {2}second\n$/),
    });
    expect(filesUnder(folder)).toEqual(before);
  });
});

test('check points at each problem, and fails on errors alone unless strict', async () => {
  const folder = demo();
  expect(await command(folder, ['check'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Checked 6 goals: 0 errors/),
  });

  edit(folder, checkout, 'id: faster-checkout', 'id: other');
  expect((await command(folder, ['check'])).status).toBe(0);
  expect((await command(folder, ['check', '--strict'])).status).toBe(1);

  edit(folder, checkout, 'state: active', 'state: sleeping');
  const line = readFileSync(join(folder, checkout), 'utf8').split('\n').indexOf('state: sleeping') + 1;
  const { status, stdout } = await command(join(folder, 'docs'), ['check']);
  expect(status).toBe(1);
  expect(stdout).toMatch(new RegExp(`^\\.\\./${checkout}:${line}:8: error: .* \\[state-unknown\\]$`, 'm'));
  const { json } = await commandJson(folder, ['check', checkout, 'faster-checkout']);
  expect(json.filter(({ severity }) => severity === 'error')).toMatchObject([{ file: checkout, line, column: 8 }]);
  expect((await command(folder, ['check', 'isbn-search'])).status).toBe(0);
});

test('may-work says yes only for a consistent, active goal within budget in its own workspace', async () => {
  const mayWork = (folder, goal = 'faster-checkout') => command(folder, ['may-work', goal]);
  const folder = demo();
  expect(await mayWork(folder)).toEqual({ status: 0, stdout: '', stderr: '' });
  for (const { id, state } of (await succeed(folder, 'list')).filter((goal) => goal.state !== 'active')) {
    expect(await mayWork(folder, id)).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining(state) });
  }
  expect((await mayWork(folder, 'no-such-goal')).status).toBe(2);

  for (const [from, to, reason] of [
    ['revision: 6', 'revision: 5', 'revision'],
    ['consumed: 5\n  remaining: 7', 'consumed: 12\n  remaining: 0', 'budget'],
    [/workspace: .*/, 'workspace: /somewhere/else', 'another workspace'],
  ]) {
    const changed = demo();
    edit(changed, checkout, from, to);
    expect(await mayWork(changed)).toMatchObject({ status: 1, stderr: expect.stringContaining(reason) });
  }
});

test('brief says whether to work, and what is left', async () => {
  const folder = demo();
  const { stdout } = await command(folder, ['brief', 'faster-checkout']);
  for (const part of ['You may work', 'under 400 ms', 'pricing rules', 'AC3', 'T4']) expect(stdout).toContain(part);
  expect(await succeed(folder, 'brief', 'faster-checkout')).toMatchObject({ allowed: true, brief: stdout.trimEnd() });
  expect(await succeed(folder, 'brief', 'cover-thumbnails')).toMatchObject({
    allowed: false,
    brief: expect.stringMatching(/Do not work/),
  });
});

describe('output', () => {
  const hostile = 'a\u001b[2Jb\u001b]0;title\u0007c\u009b31md\u202ee\u2066f\rg';

  test('record text never reaches the terminal as control codes, and JSON keeps it exact', async () => {
    const folder = scratchWorkspace();
    await newGoal(folder, 'text', { objective: hostile, more: ['--criterion', hostile] });
    await succeed(folder, 'pause', 'text', '--reason', hostile);
    appendFileSync(join(folder, 'work/goals/text/GOAL.md'), `\n${hostile}\n`);
    const commands = ['list', 'show', 'brief', 'may-work', 'satisfy', 'pause --dry-run', 'list --json', 'show --json'];
    for (const args of [...commands.map((each) => each.split(' ')), ['show', hostile], [`--${hostile}`]]) {
      const { stdout, stderr } = await command(folder, args);
      expect(stdout + stderr, args.join(' ')).not.toMatch(/(?![\t\n])[\p{Cc}\p{Bidi_Control}]/u);
    }
    expect((await command(folder, ['list'])).stdout).toContain('a\\u001b[2Jb');
    expect((await succeed(folder, 'show')).objective).toBe(hostile);
  });

  test('is coloured only on request in a pipe, and never under NO_COLOR', async () => {
    const folder = demo();
    expect((await command(folder, ['list'])).stdout).not.toContain('\u001b');
    expect((await command(folder, ['list'], { env: { FORCE_COLOR: '1' } })).stdout).toContain('\u001b[32mactive');
    expect((await command(folder, ['list'], { env: { FORCE_COLOR: '1', NO_COLOR: '1' } })).stdout).not.toContain(
      '\u001b',
    );
  });

  test.each(['LOG_STREAM', 'LOG_TOKENS'])('is the same when another program has set %s', async (name) => {
    const folder = scratchWorkspace();
    await newGoal(folder, 'quiet');
    expect(cli(folder, ['show', '--json'], { [name]: 'app' })).toEqual(cli(folder, ['show', '--json']));
  });

  test('aligns columns by their width on screen', async () => {
    const folder = scratchWorkspace();
    for (const id of ['検索改善', 'search']) await newGoal(folder, id);
    const { stdout } = await command(folder, ['list']);
    expect(stdout).toContain('\nsearch    active');
    expect(stdout).toContain('\n検索改善  active');
  });

  test('is complete through a pipe, and quiet when the reader leaves', async () => {
    const folder = demo();
    const entries = Array.from({ length: 3000 }, (_, n) => `\n## 2026-12-19T10:00:00Z · rev 6 · note\n\nRemark ${n}\n`);
    appendFileSync(join(folder, 'work/goals/faster-checkout/HISTORY.md'), entries.join(''));
    expect((await succeed(folder, 'show', 'faster-checkout')).history.at(-1).text).toContain('Remark 2999');

    const child = spawn(process.execPath, [cliPath, 'show', 'faster-checkout', '--json'], {
      cwd: folder,
      env: plainEnv,
    });
    child.stdout.once('data', () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    expect({ stderr, status }).toEqual({ stderr: '', status: 0 });
  });
});
