import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { attentionOf, placeOf, runCriterion } from '../../../src/record/index.ts';
import { execute } from '../../../src/record/store/run/execute.ts';
import { cliPath, command, commandJson, succeed } from '../cli/support.mjs';
import { connect } from '../mcp/support.mjs';
import { addWorktree, commitAll, git } from '../support/git.mjs';
import { scratchWorkspace, writeFiles } from '../support/workspace.mjs';
import {
  agent,
  asked,
  createGoal,
  criterionIn,
  editGoal,
  files,
  freshnessIn,
  goalFile,
  goalIn,
  refusedFor,
  repositoryWithGoal,
} from './support.mjs';

const run = (line, id = 'AC1') => ['verify', 'cart', id, '--run', line];
const logsIn = (root) => readdirSync(goalFile(root, 'runs'));
const patiently = { timeout: 60_000 };

/** A process that has ended stays in the table until something collects it, which in a container may be never. */
function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return !existsSync('/proc') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** Runs AC1 as the agent, and calls `meanwhile` with the command's first output. */
function runWhile(root, line, meanwhile, signal) {
  const request = {
    action: 'verify',
    input: { criterion: 'AC1', run: line },
    actor: { agent: 'agent-a', channel: 'cli' },
  };
  return runCriterion(placeOf(root, 'cart'), request, { signal, onOutput: (chunk) => meanwhile(String(chunk)) });
}

describe('a command', () => {
  test('leaves the end of its output as bounded text', async () => {
    const noisy = String.raw`seq 1 50000; printf '10%%\r\033[32m100%%\033[0m\r\n\033]0;title\007\000\377\n'; echo last >&2`;
    const { ending, tail } = await execute(noisy, scratchWorkspace(), 60, {});
    expect(ending).toEqual({ kind: 'exited', status: 0 });
    expect(tail).toMatch(/^\[The end of \d+ bytes of output\.\]\n[\d\n]+50000\n100%\n\?\nlast$/);
    expect(tail.split('\n')).toHaveLength(201);
  });

  test('is ended with all that it started, even a process in a group of its own that ignores the request', async () => {
    const stubborn = `process.on("SIGTERM", () => {}); setInterval(() => {}, 1000); console.log(process.pid)`;
    const script = `require("child_process").spawn(process.execPath, ["-e", ${JSON.stringify(stubborn)}], { detached: true, stdio: "inherit" })`;
    const folder = scratchWorkspace({ files: { 'start.cjs': script } });
    const controller = new AbortController();
    const watcher = { signal: controller.signal, onOutput: () => controller.abort() };
    const { ending, tail } = await execute(`"${process.execPath}" start.cjs`, folder, 100, watcher);
    expect(ending).toEqual({ kind: 'canceled' });
    await expect.poll(() => isRunning(Number.parseInt(tail)), patiently).toBe(false);
  });

  test('leaves nothing running in the background when it ends', async () => {
    const { ending, tail } = await execute('sleep 600 & echo $!', scratchWorkspace(), 100, {});
    expect(ending).toEqual({ kind: 'exited', status: 0 });
    await expect.poll(() => isRunning(Number(tail)), patiently).toBe(false);
  });

  test('does not outlive a command line that is killed', async () => {
    const root = await repositoryWithGoal();
    const cli = spawn(process.execPath, [cliPath, ...run('sleep 600 & echo pid $!; wait')], { cwd: root });
    let output = '';
    cli.stderr.on('data', (chunk) => (output += chunk));
    await expect.poll(() => output, patiently).toMatch(/pid \d+\n/);
    const pid = Number(/pid (\d+)/.exec(output)[1]);
    expect(isRunning(pid)).toBe(true);
    cli.kill('SIGKILL');
    await expect.poll(() => isRunning(pid), patiently).toBe(false);
  });
});

describe('verify --run', () => {
  test('verifies on exit 0, and goes stale with the code but not with a commit', async () => {
    const root = await repositoryWithGoal();
    const commit = git(root, 'rev-parse', 'HEAD');
    const { status, stdout, stderr } = await command(join(root, 'docs'), run('grep total src/cart.js'));
    expect({ status, stderr }).toEqual({
      status: 0,
      stderr: 'AC1: $ grep total src/cart.js\nexport const total = 1;\n',
    });
    expect(stdout).toContain('AC1 verified: exit 0');
    const criterion = await criterionIn(root);
    expect(criterion).toMatchObject({ status: 'verified', grade: 'ran', run: { exitStatus: 0, commit } });
    expect(readFileSync(goalFile(root, criterion.run.log), 'utf8')).toMatch(
      /^\$ grep.*\nAC1: exit 0.*\n\nexport const/,
    );

    commitAll(root);
    expect(await freshnessIn(root)).toBe('fresh');
    writeFiles(root, { 'anything.txt': '' });
    const goal = await goalIn(root);
    expect(goal.criteria[0].freshness).toBe('stale');
    expect(attentionOf(goal, new Date())).toEqual([]);
    expect(await refusedFor(root, 'satisfy', 'cart')).toContain('evidence-stale');
  });

  test.for([
    [run('echo FAIL; exit 3'), 'exit 3'],
    [[...run('sleep 600'), '--timeout', '0.05'], 'timed out after 0.05 s'],
    [run('kill -9 $$'), 'ended by SIGKILL'],
  ])('records a failure and exits with 1: %s', async ([words, outcome]) => {
    const root = await repositoryWithGoal();
    expect(await commandJson(root, words)).toMatchObject({
      status: 1,
      json: { ok: false, revision: 2, run: { outcome } },
    });
    expect(await criterionIn(root)).toMatchObject({
      status: 'failed',
      command: words[4],
      run: { passed: false, outcome },
    });
  });

  test('verifies nothing when covered files change meanwhile', async () => {
    const root = await repositoryWithGoal();
    const { status, json } = await commandJson(root, run('echo 1 >> report.txt'));
    expect(status).toBe(1);
    expect(json.unmet[0].message).toBe('Covered files changed while it ran: report.txt.');
    expect((await goalIn(root)).revision).toBe(1);
    await succeed(root, ...run('echo 1 >> report.txt'), '--covers', 'src');
    await succeed(root, 'recheck', 'cart', '--all');
    expect((await criterionIn(root)).pins).toMatchObject([{ path: 'src/', freshness: 'fresh' }]);
  });

  test('lets a pause through while it runs, and starts nothing for an agent afterwards', async () => {
    const root = await repositoryWithGoal();
    const line = 'echo started; until [ -e out/go ]; do sleep 0.05; done; echo ran >> out/runs';
    const pause = () =>
      succeed(root, 'pause', 'cart', '--reason', 'Stop').finally(() => writeFiles(root, { 'out/go': '' }));
    const outcome = await runWhile(root, line, pause);
    expect(outcome).toMatchObject({ ok: true, goal: { state: 'paused', revision: 3 } });

    expect(await refusedFor(root, ...run(line), ...agent)).toEqual(['held']);
    expect((await command(root, ['recheck', 'cart', '--all', ...agent])).status).toBe(1);
    expect(readFileSync(join(root, 'out/runs'), 'utf8')).toBe('ran\n');
    await succeed(root, 'recheck', 'cart', '--all');
    expect(readFileSync(join(root, 'out/runs'), 'utf8')).toBe('ran\nran\n');
  });

  test('records nothing when it is canceled, on a dry run, or on a revision that has passed', async () => {
    const root = await repositoryWithGoal();
    const controller = new AbortController();
    const outcome = await runWhile(root, 'echo started; sleep 600', () => controller.abort(), controller.signal);
    expect(outcome.kind).toBe('canceled');
    await succeed(root, ...run('touch ran'), '--dry-run');
    expect((await command(root, [...run('touch ran'), '--expect-revision', '7'])).status).toBe(3);
    expect([(await goalIn(root)).revision, existsSync(join(root, 'ran'))]).toEqual([1, false]);
  });

  test('keeps three logs a criterion, and writes none through a link', async () => {
    const root = await repositoryWithGoal();
    await succeed(root, ...run('true', 'AC2'));
    for (let count = 0; count < 5; count++) await succeed(root, ...run('true'));
    expect(logsIn(root).map((name) => name.slice(0, 3))).toEqual(['AC1', 'AC1', 'AC1', 'AC2']);
    expect(existsSync(goalFile(root, (await criterionIn(root)).run.log))).toBe(true);

    await createGoal(root, { id: 'linked' });
    const elsewhere = join(dirname(root), 'elsewhere');
    mkdirSync(elsewhere);
    symlinkSync(elsewhere, join(root, 'work/goals/linked/runs'));
    expect((await command(root, ['verify', 'linked', 'AC1', '--run', 'true'])).stderr).toContain('is a link');
    expect(readdirSync(elsewhere)).toEqual([]);
  });

  test('works without git, and says what it then cannot see', async () => {
    const root = scratchWorkspace({ files });
    await createGoal(root);
    expect((await succeed(root, ...run('true'))).notices.join(' ')).toContain('A later change will not show');
    expect(await criterionIn(root)).toMatchObject({ grade: 'ran', freshness: 'unpinned' });
    await succeed(root, ...run('true'), '--covers', 'src');
    writeFiles(root, { 'src/cart.js': '' });
    expect(await freshnessIn(root)).toBe('stale');
  });

  test("runs in the worktree where the work is, and is judged by that one's files", async () => {
    const root = await repositoryWithGoal({ more: ['--run', 'grep -q "= 2" src/cart.js', 'none'] });
    commitAll(root);
    const tree = addWorktree(root, 'cart');
    writeFiles(tree, { 'src/cart.js': 'export const total = 2;\n' });
    await succeed(tree, 'note', 'cart', '--text', 'Started', ...agent);
    await succeed(root, 'recheck', 'cart');
    writeFiles(root, { 'README.md': '' });
    expect([await freshnessIn(root), logsIn(tree).length]).toEqual(['fresh', 1]);
    writeFiles(tree, { 'README.md': '' });
    expect(await freshnessIn(root)).toBe('stale');

    await succeed(root, 'verify', 'cart', 'AC2', '--evidence', 'Read it', '--covers', 'src/cart.js', 'docs');
    writeFiles(root, { 'docs/cart.md': '' });
    const pins = ['src/cart.js', 'docs/'].map((path) => ({ path, freshness: 'fresh' }));
    expect((await criterionIn(root, 1)).pins).toMatchObject(pins);
  });

  test('keeps the log beside the one record of a goal that git ignores', async () => {
    const root = await repositoryWithGoal();
    writeFiles(root, { '.gitignore': 'work/\n' });
    commitAll(root);
    const tree = addWorktree(root, 'cart');
    await succeed(tree, ...run('true'), ...agent);
    expect([logsIn(root).length, existsSync(join(tree, 'work'))]).toEqual([1, false]);
  });
});

describe("a criterion's command", () => {
  test.for([
    ['a first run that fails', (root) => createGoal(root).then(() => command(root, run('test -e done')))],
    ['create', (root) => createGoal(root, { more: ['--run', 'test -e done', 'none'] })],
    [
      'amend',
      (root) =>
        createGoal(root).then(() =>
          succeed(root, 'amend', 'cart', '--criterion', 'AC1', '--run', 'test -e done', ...asked),
        ),
    ],
  ])('binds an agent once it is set by %s', async ([, set]) => {
    const root = scratchWorkspace();
    await set(root);
    const withNote = ['verify', 'cart', 'AC1', '--evidence', 'It works', ...agent];
    for (const words of [withNote, [...run('touch ran'), ...agent]])
      expect(await refusedFor(root, ...words)).toEqual(['needs-user', 'has-command']);
    editGoal(root, /run: .*/, 'run: touch ran');
    expect((await command(root, ['recheck', 'cart', ...agent])).status).toBe(1);
    expect(existsSync(join(root, 'ran'))).toBe(false);

    editGoal(root, /status: \w+/, 'status: verified');
    expect(await freshnessIn(root)).toBe('stale');
    await succeed(root, ...withNote, ...asked);
    expect(await criterionIn(root)).toMatchObject({ grade: 'stated', freshness: 'unpinned' });
  });

  test('is changed or removed by the user, which takes back its verification', async () => {
    const root = await repositoryWithGoal();
    await succeed(root, ...run('true'));
    await succeed(root, ...run('test -d src'), ...asked);
    await succeed(root, 'amend', 'cart', '--criterion', 'AC1', '--check', 'It sums', ...asked);
    expect(await criterionIn(root)).toMatchObject({ status: 'pending', command: 'test -d src' });
    await succeed(root, 'recheck', 'cart', ...agent);
    await succeed(root, 'amend', 'cart', '--criterion', 'AC1', '--run', 'none', ...asked);
    const { status, command: left } = await criterionIn(root);
    expect([status, left]).toEqual(['pending', undefined]);
    await succeed(root, 'verify', 'cart', 'AC1', '--evidence', 'It works', ...agent);
  });

  test('must be one line, and create needs one for each criterion', async () => {
    const root = await repositoryWithGoal();
    for (const line of ['true\nrm -r src', 'none', ' ']) expect((await command(root, run(line))).status).toBe(2);
    await expect(createGoal(root, { id: 'other', more: ['--run', 'true'] })).rejects.toThrow('for each criterion');
  });

  test.for(['lab', 'shop-api'])('is kept in a hand-written record: %s', async (sample) => {
    const root = scratchWorkspace({ sample, local: true });
    const { id } = (await succeed(root, 'list')).find(({ state }) => state === 'active' || state === 'paused');
    const { criteria, approvals } = await goalIn(root, id);
    const criterion = criteria.find((each) => !approvals.some((approval) => approval.criteria.includes(each.id))).id;
    const line = `test "$(echo 'a|b' | tr -d '*_')" != \`pwd\` # <b>: [x]`;
    await succeed(root, 'verify', id, criterion, '--run', line);
    expect((await goalIn(root, id)).criteria.find((each) => each.id === criterion)).toMatchObject({
      command: line,
      grade: 'ran',
    });
  });
});

test('recheck runs what is not known to pass, goes on after a failure, and records nothing once satisfied', async () => {
  const root = await repositoryWithGoal({ more: ['--run', 'test -e out/fixed', 'true'] });
  const recheck = async (...more) => {
    const { status, json } = await commandJson(root, ['recheck', 'cart', ...more]);
    return [status, ...json.results.map(({ criterion, outcome }) => `${criterion} ${outcome}`)];
  };
  expect(await recheck()).toEqual([1, 'AC1 exit 1', 'AC2 exit 0']);
  writeFiles(root, { 'out/fixed': '' });
  expect(await recheck()).toEqual([0, 'AC1 exit 0']);
  expect(await recheck()).toEqual([0]);
  writeFiles(root, { 'src/cart.js': '' });
  expect(await recheck()).toEqual([0, 'AC1 exit 0', 'AC2 exit 0']);
  const { revision } = await succeed(root, 'satisfy', 'cart');
  git(root, 'clean', '-fdXq');
  expect(await recheck('--all')).toEqual([1, 'AC1 exit 1', 'AC2 exit 0']);
  expect((await goalIn(root)).revision).toBe(revision);
});

test('reading runs nothing, and neither does the MCP server, which gives the shell command', async () => {
  const root = await repositoryWithGoal({ more: ['--run', 'touch ran', 'none'] });
  for (const name of ['list', 'show', 'brief', 'check', 'may-work', 'review']) await command(root, [name]);
  const { call } = await connect(root);
  const verify = await call('goal_verify', { goal: 'cart', actor: 'agent-a', criterion: 'AC1', run: 'touch ran' });
  expect(verify.text).toMatch(/mosaic-goal .*verify cart AC1 --run 'touch ran' --as agent-a/);
  expect((await call('goal_recheck', { goal: 'cart', actor: 'agent-a' })).text).toMatch(
    /mosaic-goal .*recheck work\/goals\/cart/,
  );
  expect(existsSync(join(root, 'ran'))).toBe(false);

  writeFiles(root, { 'src/cart.js': '' });
  const { data } = await call('goal_review', { goal: 'cart' });
  expect(data.changes.files).toMatchObject([{ name: 'src/cart.js', status: 'modified', uncommitted: true }]);
});
