import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { allowGit, attentionOf, Contents, countByGrade, placeOf } from '../../../src/record/index.ts';
import { globMatcher } from '../../../src/record/model/covers.ts';
import { hashFile } from '../../../src/record/store/content/file-hash.ts';
import { succeed } from '../cli/support.mjs';
import { addWorktree, commitAll, git, initRepository, scratchRepository } from '../support/git.mjs';
import { scratchWorkspace, writeFiles } from '../support/workspace.mjs';
import {
  createGoal,
  criterionIn,
  editGoal,
  files,
  freshnessIn,
  goalIn,
  refusedFor,
  repositoryWithGoal,
  stampsUnder,
} from './support.mjs';

const digestIn = (root, path = '(checkout)') => new Contents().digest(placeOf(root, 'cart'), path);
const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const verify = (evidence, ...more) => ['verify', 'cart', 'AC1', '--evidence', evidence, ...more];

describe('the content id of a checkout', () => {
  test('follows every kind of change, and is the same staged and committed', async () => {
    const root = scratchRepository({ files });
    const changes = [
      () => writeFiles(root, { 'src/cart.js': 'export const total = 2;\n' }),
      () => writeFiles(root, { 'src/new "é"\n.js': '', 'a.js': '', 'zz.js': '' }),
      () => rmSync(join(root, 'src/tax.js')),
      () => renameSync(join(root, 'docs'), join(root, 'manual')),
      () => symlinkSync('nowhere', join(root, 'link')),
      () => (rmSync(join(root, 'README.md')), writeFiles(root, { 'README.md/inside': '' })),
    ];
    const seen = [await digestIn(root)];
    for (const change of changes) {
      change();
      const digest = await digestIn(root);
      expect(seen).not.toContain(digest);
      seen.push(digest);
      git(root, 'add', '--all');
      expect(await digestIn(root)).toBe(digest);
      commitAll(root);
      expect(await digestIn(root)).toBe(digest);
    }
  });

  test('leaves out ignored files, goal folders, nested worktrees and file modes', async () => {
    const root = scratchRepository({ files });
    const digest = await digestIn(root);
    writeFiles(root, { 'out/a.txt': '', 'work/goals/other/notes.txt': '', 'app/work/goals/x/GOAL.md': '' });
    writeFiles(root, { 'plans/y/GOAL.md': '', 'plans/y/HISTORY.md': '' });
    chmodSync(join(root, 'src/cart.js'), 0o755);
    expect(await digestIn(root)).toBe(digest);
    commitAll(root);
    addWorktree(root, 'nested', join(root, 'trees/nested'));
    expect(await digestIn(root)).toBe(digest);
  });

  test('sees a file that git was told to assume unchanged, and a change inside a submodule', async () => {
    const root = scratchRepository({ files });
    writeFiles(root, { 'lib/a.js': '1' });
    initRepository(join(root, 'lib'));
    commitAll(root);
    const digest = await digestIn(root);
    writeFiles(root, { 'lib/a.js': '2' });
    expect(await digestIn(root)).not.toBe(digest);
    writeFiles(root, { 'lib/a.js': '1' });
    git(root, 'update-index', '--assume-unchanged', 'README.md');
    expect(await digestIn(root)).toBe(digest);
    writeFiles(root, { 'README.md': 'Another shop.\n' });
    expect(await digestIn(root)).not.toBe(digest);
  });

  test('is judged without a write to the index, the objects or the files', async () => {
    const root = await repositoryWithGoal();
    await succeed(root, 'verify', 'cart', 'AC1', '--run', 'true');
    writeFiles(root, { 'src/cart.js': 'changed', 'src/new.js': 'new' });
    // An index whose times are out of date is one that `git status` would rewrite.
    utimesSync(join(root, 'README.md'), 1000, 1000);
    const before = stampsUnder(root);
    expect(await freshnessIn(root)).toBe('stale');
    await succeed(root, 'review', 'cart', '--patch');
    expect(stampsUnder(root)).toEqual(before);
  });
});

test.for([
  ['*.js', ['a.js', '.a.js'], ['b/a.js', 'a.jsx', 'aajs']],
  ['**/*.{js,ts}', ['a.js', 'b/c/a.ts'], ['a.md']],
  ['*/src/', ['a/src/b/c'], ['src/a', 'a/srcs/b']],
  ['[id]/(a)?.js', ['[id]/(a)1.js'], ['i/a1.js', '[id]/(a)/.js']],
])('the glob %s', ([glob, matched, others]) => {
  expect([...matched, ...others].filter(globMatcher(glob))).toEqual(matched);
});

describe.for([
  ['in a repository', () => scratchRepository({ files })],
  ['without git', () => scratchWorkspace({ files })],
])('%s', ([, workspace]) => {
  test('a covered folder or glob goes stale with any file in it, and with no other', async () => {
    const root = workspace();
    await createGoal(root);
    await succeed(root, ...verify('Read it', '--covers', './src', 'docs/**/*.md'));
    expect(await criterionIn(root)).toMatchObject({
      grade: 'pinned',
      pins: [{ path: 'src/' }, { path: 'docs/**/*.md' }],
    });
    writeFiles(root, { 'README.md': '', 'docs/a.txt': '', 'src2/a.js': '' });
    expect(await freshnessIn(root)).toBe('fresh');
    for (const path of ['src/deep/new.js', 'docs/deep/new.md']) {
      writeFiles(root, { [path]: '' });
      expect(await freshnessIn(root)).toBe('stale');
      rmSync(join(root, path));
    }
    rmSync(join(root, 'src'), { recursive: true });
    expect(await freshnessIn(root)).toBe('missing');
  });

  test('a cover that holds nothing, or lies outside, is refused', async () => {
    const root = workspace();
    await createGoal(root);
    mkdirSync(join(root, 'empty'));
    symlinkSync(dirname(root), join(root, 'up'));
    for (const cover of ['empty', 'src/*.py', '..', '../*', 'up/*', 'work/goals'])
      expect(await refusedFor(root, ...verify('Read it', '--covers', cover)), cover).toEqual(['file-refused']);
  });
});

test('pins hold in a clone that changes line endings, and so do those of the first release', async () => {
  const root = await repositoryWithGoal();
  await succeed(root, ...verify('docs/cart.md', '--covers', 'src', 'README.md'));
  await succeed(root, 'verify', 'cart', 'AC2', '--run', 'true');
  // The first release hashed the bytes, which on Windows end in CRLF.
  editGoal(root, sha256(files['README.md']), sha256('A shop.\r\n'));
  commitAll(root);
  const clone = join(dirname(root), 'clone');
  git(root, 'clone', '--quiet', '--config', 'core.autocrlf=true', root, clone);
  writeFiles(clone, { 'src/tax.js': 'export const rate = 7;\r\n' });
  for (const checkout of [root, clone])
    expect((await goalIn(checkout)).criteria.map(({ freshness }) => freshness)).toEqual(['fresh', 'fresh']);
});

test('a long text has one hash for both line endings, wherever its chunks end', async () => {
  const text = `${'a'.repeat(256 * 1024 - 1)}\nb\n`;
  const root = scratchWorkspace({ files: { 'crlf.txt': text.replaceAll('\n', '\r\n'), 'data.bin': '\0\r\n' } });
  expect((await hashFile(join(root, 'crlf.txt')))[0]).toBe(sha256(text));
  expect(await hashFile(join(root, 'data.bin'))).toEqual([sha256('\0\r\n')]);
});

test('a commit that the repository lacks is refused, and other hex digits are let be', async () => {
  const root = await repositoryWithGoal();
  for (const evidence of ['deadbee', 'Fixed in commit 1234567', `See ${'ab12'.repeat(10)}.`])
    expect(await refusedFor(root, ...verify(evidence)), evidence).toEqual(['unknown-commit']);
  const head = git(root, 'rev-parse', '--short', 'HEAD');
  for (const evidence of [
    `commit ${head}`,
    '20261229',
    'Build 9f86d081 is green',
    'https://example.com/commit/deadbee',
  ])
    await succeed(root, ...verify(evidence));
  expect(countByGrade(await goalIn(root))).toEqual({ ran: 0, pinned: 0, stated: 1 });
});

test('a file that git ignores is pinned with a notice', async () => {
  const root = await repositoryWithGoal();
  writeFiles(root, { 'out/test.log': 'passed' });
  const { notices } = await succeed(root, ...verify('out/test.log', '--covers', 'src/cart.js'));
  expect(notices).toEqual(['Git ignores out/test.log, so in any other checkout this evidence will be missing.']);
});

test('old evidence vouches for changed files only with a reason, however it is cited', async () => {
  const root = await repositoryWithGoal();
  writeFiles(root, { 'test.log': 'passed', 'copy.log': 'passed' });
  await succeed(root, ...verify('test.log', '--covers', 'src'));
  await succeed(root, ...verify('test.log', '--covers', 'src', 'README.md'));
  writeFiles(root, { 'src/cart.js': '// A comment.\n' });
  const tries = [verify('test.log'), verify('Still fine, see copy.log'), verify('test.log', '--covers', 'docs')];
  for (const words of tries) expect(await refusedFor(root, ...words)).toEqual(['evidence-unchanged']);
  await succeed(root, 'unverify', 'cart', 'AC1');
  expect(await refusedFor(root, ...verify('test.log'))).toEqual(['evidence-unchanged']);

  await succeed(root, ...verify('test.log', '--covers', 'src', '--reason', 'Only a comment changed'));
  expect(await criterionIn(root)).toMatchObject({ freshness: 'fresh', stillHolds: 'Only a comment changed' });
  writeFiles(root, { 'src/cart.js': '', 'test.log': 'passed again' });
  await succeed(root, ...verify('test.log'));
  expect((await criterionIn(root)).stillHolds).toBeUndefined();
});

test('where git may not run, a run is neither called stale nor enough to satisfy', async () => {
  const root = await repositoryWithGoal();
  await succeed(root, 'verify', 'cart', 'AC1', '--run', 'true');
  await succeed(root, 'verify', 'cart', 'AC2', '--evidence', 'docs/cart.md');
  allowGit(false);
  onTestFinished(() => allowGit(true));
  const goal = await goalIn(root);
  expect(goal.criteria.map(({ freshness }) => freshness)).toEqual(['unchecked', 'fresh']);
  expect([...goal.problems, ...attentionOf(goal, new Date())]).toEqual([]);
  expect(await refusedFor(root, 'satisfy', 'cart')).toEqual(['evidence-unchecked']);
});

test('satisfy freezes the evidence and the approval, and reopening thaws them', async () => {
  const root = await repositoryWithGoal({ owner: 'user' });
  await succeed(root, 'verify', 'cart', 'AC1', '--run', 'true');
  await succeed(root, 'verify', 'cart', 'AC2', '--evidence', 'docs/cart.md');
  await succeed(root, 'approve', 'cart', '--owner', 'user', '--authorization', 'It is fine');
  await succeed(root, 'satisfy', 'cart');
  writeFiles(root, { 'docs/cart.md': 'Rewritten.' });
  const goal = await goalIn(root);
  expect(goal.approvals).toMatchObject([{ status: 'approved' }]);
  expect(goal.criteria).toMatchObject(Array(2).fill({ freshness: 'fresh', pins: [{ freshness: 'stale' }] }));
  expect([...goal.problems, ...attentionOf(goal, new Date())]).toEqual([]);
  await succeed(root, 'reopen', 'cart', '--reason', 'More to do', '--authorization', 'Go on');
  expect(await freshnessIn(root)).toBe('stale');
});
