import { spawnSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyPatch } from 'diff';
import { describe, expect, test } from 'vitest';
import { diffsOf } from '../../../src/report/diff';
import { actionNames, parametersOf } from '../../../src/record';
import { createProgram } from '../../../src/cli/program';
import { scratchWorkspace } from '../support/workspace.mjs';
import { cli, cliPath, command, commandJson, filesUnder, newGoal, plainEnv, succeed } from './support.mjs';

const demo = () => scratchWorkspace({ sample: 'demo' });

test('a goal goes from creation to satisfied', async () => {
  const folder = scratchWorkspace({ files: { 'run.log': 'ok', 'a.txt': 'a', 'b.txt': 'b' } });
  const agent = (...args) => succeed(folder, '--as', 'agent-a', ...args);
  const more = ['--criterion', 'Second', 'Third', '--limit', '10', '--unit', 'runs'];
  expect(await newGoal(folder, 'report', { owner: 'reviewer', more })).toMatchObject({ state: 'active', revision: 1 });

  expect((await agent('task', 'report', '--title', 'Publish', '--depends-on', 'T1')).subject).toBe('T2');
  await agent('task', 'report', 'T1', '--status', 'done', '--evidence', 'run.log');
  await agent('spend', 'report', '--amount', '2.5');
  expect((await agent('wait', 'report', '--condition', 'Review', '--owner', 'reviewer')).state).toBe('waiting');
  expect((await succeed(folder, 'pause', 'report', '--reason', 'Holiday')).state).toBe('paused');
  const resumed = await command(folder, ['resume', 'report', '--authorization', 'Carry on']);
  expect(resumed.stdout).toMatch(/Holiday[^]*relayed.* is waiting[^]*No agent was started/);
  expect((await agent('wake', 'report', '--event', 'Reviewed', '--ready', 'T2')).state).toBe('active');
  for (const id of ['AC1', 'AC2', 'AC3'])
    await agent('verify', 'report', id, '--evidence', 'run.log', '--covers', 'a.txt', 'b.txt');
  expect((await agent('approve', 'report', '--owner', 'reviewer', '--authorization', 'Fine')).authority).toBe(
    'relayed',
  );
  expect((await agent('satisfy', 'report')).state).toBe('satisfied');

  const { criteria, budget, history, revision } = await succeed(folder, 'show', 'report');
  expect(criteria.map(({ check }) => check)).toEqual(['It renders', 'Second', 'Third']);
  expect(criteria[0].pins.map(({ path }) => path)).toEqual(['run.log', 'a.txt', 'b.txt']);
  expect(budget.meters).toEqual([{ unit: 'runs', limit: 10, consumed: 2.5, remaining: 7.5 }]);
  expect(history).toHaveLength(revision);
  expect(history.at(-1).own).toMatchObject({ actor: 'agent-a', channel: 'cli' });
});

test.each(actionNames)('the help of %s explains every parameter', async (name) => {
  const declared = createProgram([name], process).commands.find((each) => each.name() === name);
  const help = declared.helpInformation().replace(/\s+/g, ' ');
  expect(help).toContain('--dry-run');
  for (const { flag, positional, description } of parametersOf(name)) {
    expect(help).toContain(positional ? ` ${flag} ` : `--${flag} `);
    expect(help).toContain(description);
  }
});

test('help and the version go to standard output', async () => {
  const folder = scratchWorkspace();
  const { status, stdout } = await command(folder, ['--help']);
  expect(status).toBe(0);
  for (const name of actionNames) expect(stdout).toContain(`\n  ${name} `);
  expect((await command(folder, ['help', 'verify'])).stdout).toContain('--covers');
  expect((await command(folder, ['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test.each(['-Change of plan', '--as someone', '--json', '-V', '--help', '007'])(
  'the text %j stays text',
  async (text) => {
    const folder = demo();
    expect((await command(folder, ['pause', 'faster-checkout', '--reason', text])).status).toBe(0);
    expect((await succeed(folder, 'show', 'faster-checkout')).stateReason).toBe(text);
  },
);

test.each([
  [[], /Name a command/],
  [['paus'], /Did you mean pause/],
  [['pause', 'no-such-goal'], /No goal is called "no-such-goal"/],
  [['pause', '../../elsewhere'], /outside the workspace/],
  [['pause', 'faster-checkout', 'stray'], /Too many arguments/],
  [['pause', 'faster-checkout', '--reasn', 'x'], /Did you mean --reason/],
  [['pause', 'faster-checkout', '--reason', 'a', '--reason', 'b'], /takes one value/],
  [['--as', 'a', 'pause', 'faster-checkout', '--as', 'b'], /--as is given twice/],
  [['--as', '', 'pause', 'faster-checkout'], /must not be empty/],
  [['note', 'faster-checkout'], /--text/],
  [['note', 'faster-checkout', '--text', ' '], /blank/],
  [['note', 'faster-checkout', '--text', 'x', '--expect-revision', 'six'], /whole number/],
  [['spend', 'faster-checkout', '--amount', '1,5'], /plain number/],
  [['spend', 'faster-checkout', '--amount', ''], /plain number/],
  [['task', 'faster-checkout', 'T4', '--status', 'finished'], /must be one of ready/],
  [['-C', 'nowhere', 'list'], /not a folder/],
])('%j is a usage error', async (args, message) => {
  const folder = demo();
  const before = filesUnder(folder);
  expect(await commandJson(folder, args)).toMatchObject({
    status: 2,
    json: { ok: false, kind: 'invalid', message: expect.stringMatching(message) },
  });
  expect(filesUnder(folder)).toEqual(before);
});

test('a stale revision is a conflict, except for pause', async () => {
  const folder = demo();
  const note = (revision) =>
    commandJson(folder, ['note', 'faster-checkout', '--text', 'x', '--expect-revision', revision]);
  expect(await note('5')).toMatchObject({ status: 3, json: { kind: 'conflict' } });
  expect(await note('6')).toMatchObject({ status: 0, json: { revision: 7 } });
  expect((await succeed(folder, '--expect-revision', '1', 'pause', 'faster-checkout')).state).toBe('paused');
});

describe('a refusal', () => {
  test('lists each condition once, with its command', async () => {
    const { status, stdout, stderr } = await command(demo(), ['satisfy', 'faster-checkout']);
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toMatch(/^Refused satisfy on "faster-checkout"\.\n- /);
    expect(stderr.match(/AC3 is not verified/g)).toHaveLength(1);
    for (const id of ['AC3', 'AC4'])
      expect(stderr).toContain(`mosaic-goal verify faster-checkout ${id} --evidence <text>`);
  });

  test.skipIf(process.platform === 'win32')('gives a command that a shell runs as it stands', async () => {
    const folder = demo();
    const reason = `-it's "$HOME" \`now\``;
    const { json } = await commandJson(join(folder, '..'), [
      '-C',
      folder,
      'resume',
      'cover-thumbnails',
      '--reason',
      reason,
    ]);
    const { command: remedy } = json.unmet.find(({ code }) => code === 'budget-used-up');
    const filled = remedy.replace('mosaic-goal', '"$0" "$1"').replace('<n>', '30').replace('<text>', 'Yes');
    const { status, stderr } = spawnSync('sh', ['-c', filled, process.execPath, cliPath], { env: plainEnv });
    expect([status, String(stderr)]).toEqual([0, '']);
    expect(await succeed(folder, 'show', 'cover-thumbnails')).toMatchObject({ state: 'active', stateReason: reason });
  });

  test("to reconcile shows another writer's entry and the choices", async () => {
    const folder = demo();
    const entry = '\n## 2026-12-19T10:00:00Z · rev 7 · note\n\nChose the smaller cache.\n';
    appendFileSync(join(folder, 'work/goals/faster-checkout/HISTORY.md'), entry);
    const { status, stderr } = await command(folder, ['reconcile', 'faster-checkout']);
    expect(status).toBe(1);
    expect(stderr).toContain('Chose the smaller cache.');
    expect(stderr).toContain('mosaic-goal reconcile faster-checkout --choice <applied|discarded>');
    expect((await succeed(folder, 'reconcile', 'faster-checkout', '--choice', 'applied')).revision).toBe(8);
  });
});

describe('--dry-run', () => {
  test('shows the conversion that then happens, and writes nothing', async () => {
    const folder = scratchWorkspace({ sample: 'platform', local: true });
    const before = filesUnder(folder);
    expect((await command(folder, ['convert', 'flaky-tests', '--dry-run'])).stdout).toMatch(
      /^--- a\/work\/goals\/flaky-tests\//,
    );
    const { files } = await succeed(folder, 'convert', 'flaky-tests', '--dry-run');
    expect(filesUnder(folder)).toEqual(before);

    await succeed(folder, 'convert', 'flaky-tests');
    const after = filesUnder(folder);
    const timeless = (text) => text.replace(/\d\d:\d\d:\d\dZ|entry link: \w+/g, '');
    expect(files.map(({ file }) => file).sort()).toEqual(
      Object.keys(after)
        .filter((f) => after[f] !== before[f])
        .sort(),
    );
    for (const { file, diff } of files) expect(timeless(applyPatch(before[file], diff))).toBe(timeless(after[file]));
  });

  test('is refused as the action would be', async () => {
    expect((await command(demo(), ['satisfy', 'faster-checkout', '--dry-run'])).status).toBe(1);
  });

  test('shows a file with thousands of changed lines as replaced', async () => {
    const [before, after] = ['old', 'new'].map((word) =>
      Array.from({ length: 3000 }, (_, n) => `${word} ${n}\n`).join(''),
    );
    expect(applyPatch(before, diffsOf([{ file: 'TASKS.md', before, after }])[0].diff)).toBe(after);
  });
});

test('the shell completes commands, options and goals', () => {
  const folder = demo();
  const offers = (...words) => cli(folder, ['complete', '--', ...words]).stdout;
  expect(offers('pau')).toMatch(/^pause\t/m);
  expect(offers('pause', '--rea')).toMatch(/^--reason\t/m);
  expect(offers('pause', 'faster')).toMatch(/^faster-checkout\t/m);
  expect(cli(folder, ['completion', 'bash']).stdout).toContain('mosaic-goal complete --');
});
