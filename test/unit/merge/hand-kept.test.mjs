import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../harness/system.mjs';
import { commitAll, tryGit } from '../support/git.mjs';
import { branches, checkout, consumedOf, faultsOf, inConflict, repository } from './support.mjs';

const files = {
  'work/goals/report/GOAL.md': `# Ship the report

- **ID:** report
- **Revision:** 1
- **State:** active
- **Objective:** Ship the report
- **Authorization:** The user asked for it
- **Budget:** limit: 20; consumed: 2
- **Risks:** none yet

## Acceptance

- [ ] AC1: The report exists

## Notes

Keep it short.
`,
  'work/goals/report/TASKS.md': '# Tasks\n\n## T1: Outline\n\n- Status: ready\n',
  'work/goals/report/HISTORY.md': '# History\n\n- 2026-12-01T09:00Z r1 Created.\n',
};

const byHand = (title, consumed, more) => (side) => {
  side.append('HISTORY.md', `- 2026-12-01T10:0${consumed}Z r2 Added T2 to ${title}.\n`);
  side.append('TASKS.md', `\n## T2: ${title}\n\n- Status: ready\n\nA remark on how to ${title}.\n`);
  side.edit('GOAL.md', /Revision:\*\* 1/, 'Revision:** 2');
  side.edit('GOAL.md', /consumed: 2/, `consumed: ${consumed}`);
  more?.(side);
};

test('joins what was written by hand, with every remark where it stood', async () => {
  const main = await inConflict(
    byHand('draw', 5, (side) => side.append('GOAL.md', 'Use the new logo.\n')),
    byHand('write', 6, (side) => {
      side.append('GOAL.md', 'Print it on both sides.\n');
      side.edit('GOAL.md', /none yet/, 'the printer is slow');
      side.edit('GOAL.md', /active/, 'paused');
    }),
    { files },
  );
  const { goal } = await main.merge();
  const [snapshot, tasks, history] = main.files();
  expect([goal.state, consumedOf(goal), faultsOf(goal)]).toEqual(['paused', 9, []]);
  expect(snapshot).toContain('- **Risks:** the printer is slow\n');
  expect(snapshot).toContain('Keep it short.\nUse the new logo.\nPrint it on both sides.\n');
  expect(tasks).toMatch(
    /## T2: draw\n\n- Status: ready\n\nA remark on how to draw.\n\n## T3: write\n\n- Status: ready\n\nA remark on how to write.\n$/,
  );
  expect(history).toMatch(/r1 Created.\n.* Added T2 to draw.\n.* Added T3 to write.\n.*merge/);
});

test('puts a field of their own that both sides changed to the person', async () => {
  const risk = (text) => (side) => side.edit('GOAL.md', /none yet/, text);
  const main = await inConflict(byHand('draw', 5, risk('ink')), byHand('write', 6, risk('paper')), { files });
  expect((await main.tryMerge()).unmet).toMatchObject([
    { code: 'clash', message: expect.stringMatching(/Risks.*ink\n.*Risks.*paper/) },
  ]);
  await main.merge({ keep: { 'GOAL.md': 'theirs' } });
  expect(main.read('GOAL.md')).toContain('**Risks:** paper\n');
  expect(main.read('HISTORY.md')).toContain('ink');
});

test('refuses a side whose files disagree, with the cause, and changes nothing', async () => {
  const ahead = (side) => side.append('HISTORY.md', '- 2026-12-01T11:00Z r3 Went on.\n');
  const main = await inConflict(byHand('draw', 5), byHand('write', 6, ahead), { files });
  const before = main.files();
  expect((await main.tryMerge()).unmet[0].message).toBe('On topic, the history and GOAL.md disagree.');
  expect(main.files()).toEqual(before);
});

const samples = join(root, 'test/fixtures/samples');

test.each(
  readdirSync(samples, { withFileTypes: true })
    .filter((each) => each.isDirectory())
    .map(({ name }) => name),
)('merges every goal of the sample %s in its own layout', { timeout: 120_000 }, async (sample) => {
  const ids = readdirSync(join(samples, sample, 'work/goals'));
  const repo = await repository({ sample, id: ids[0] });
  const sides = new Map(ids.map((id) => [id, []]));
  const work = (name, steps) => async () => {
    for (const id of ids) {
      const goal = checkout(repo.root, id);
      const noted = await goal.attempt('note', { text: `Noted on ${name}` });
      if (!noted.ok) continue;
      let after = noted.goal;
      for (const step of steps) after = (await goal.attempt(...step)).goal ?? after;
      sides.get(id).push(after);
    }
  };
  const before = new Map(await Promise.all(ids.map(async (id) => [id, await checkout(repo.root, id).load()])));
  await branches(
    repo,
    work('main', [['task', { title: 'Draw' }]]),
    work('topic', [['task', { title: 'Write' }], ['pause']]),
  );
  expect(tryGit(repo.root, 'merge', 'topic').status).toBe(1);
  for (const [id, [theirs, ours]] of [...sides].filter(([, both]) => both.length === 2)) {
    const { goal } = await checkout(repo.root, id).merge();
    const gained = (list) => ours[list].length + theirs[list].length - before.get(id)[list].length;
    expect([id, goal.state, goal.history.length, goal.tasks.length]).toEqual([
      id,
      theirs.state,
      gained('history') + 1,
      gained('tasks'),
    ]);
    expect(faultsOf(goal).length).toBeLessThanOrEqual(faultsOf(theirs).length);
  }
  expect(repo.git('diff', '--name-only', '--diff-filter=U')).toBe('');
  commitAll(repo.root);
});
