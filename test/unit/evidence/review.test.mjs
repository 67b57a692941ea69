import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { outsideScope, scopePaths } from '../../../src/record/checks/scope.ts';
import { command, succeed } from '../cli/support.mjs';
import { addWorktree, commitAll, git, scratchRepository } from '../support/git.mjs';
import { scratchWorkspace, writeFiles } from '../support/workspace.mjs';
import { agent, asked, createGoal, editGoal, files, goalIn, refusedFor, repositoryWithGoal } from './support.mjs';

const changesIn = async (root, ...more) => (await succeed(root, 'review', 'cart', ...more)).changes;
const namesIn = async (root, ...more) => (await changesIn(root, ...more)).files.map(({ name }) => name);
const approve = (root, ...more) => succeed(root, 'approve', 'cart', '--owner', 'user', ...asked, ...more);
const approvalIn = async (root) => (await goalIn(root)).approvals[0].status;

function commitFiles(root, written, message = `Write ${Object.keys(written)}`) {
  writeFiles(root, written);
  commitAll(root, message);
}

/** A goal that is committed on main, and worked on in a worktree. */
async function goalOnBranch(options) {
  const main = await repositoryWithGoal({ owner: 'user', ...options });
  commitAll(main, 'Add the goal');
  const tree = addWorktree(main, 'cart');
  await succeed(tree, 'note', 'cart', '--text', 'Started', ...agent);
  commitFiles(tree, { 'src/cart.js': 'export const total = 2;\n' });
  return { main, tree };
}

describe('the changes', () => {
  test('run from the start of the goal to the files as they are, without the record', async () => {
    const root = scratchRepository({ files });
    commitFiles(root, { 'earlier.txt': '' });
    await createGoal(root, { scope: 'src/ and docs/' });
    commitFiles(root, { 'src/cart.js': 'export const total = 2;\n// Two.\n' });
    renameSync(join(root, 'docs/cart.md'), join(root, 'docs/basket.md'));
    rmSync(join(root, 'src/tax.js'));
    writeFiles(root, { 'logo.png': '\0', 'out/ignored.txt': '' });
    const { files: changed, patch } = await changesIn(root, '--patch');
    expect(changed).toMatchObject([
      { name: 'docs/basket.md', status: 'renamed', from: 'docs/cart.md', uncommitted: true, outsideScope: false },
      { name: 'logo.png', status: 'added', outsideScope: true },
      { name: 'src/cart.js', status: 'modified', lines: { added: 2, removed: 1 }, uncommitted: false },
      { name: 'src/tax.js', status: 'deleted', lines: { added: 0, removed: 1 } },
    ]);
    expect(patch).toContain('+// Two.');
    expect(patch).not.toContain('GOAL.md');
    expect((await command(root, ['review'])).stdout).toMatch(
      /added +logo\.png +binary +uncommitted, outside the scope/,
    );
  });

  test('of an older goal start at the commit that added its record', async () => {
    const root = await repositoryWithGoal();
    editGoal(root, /^start.commit: .*\n/m, '');
    commitFiles(root, { 'with-the-record.txt': '' });
    commitFiles(root, { 'later.txt': '' });
    expect(await changesIn(root)).toMatchObject({ origin: { kind: 'record' }, files: [{ name: 'later.txt' }] });
  });

  test('are said to be incomplete in a shallow clone', async () => {
    const root = await repositoryWithGoal();
    commitFiles(root, { 'src/cart.js': '' });
    const clone = scratchWorkspace();
    git(root, 'clone', '--depth=1', pathToFileURL(root).href, clone);
    const doubt = 'some of the work may be missing';
    expect((await command(clone, ['review'])).stdout).toContain(doubt);
    expect((await command(root, ['review'])).stdout).not.toContain(doubt);
  });

  test('of a goal from before the first commit are everything', async () => {
    const root = scratchRepository();
    git(root, 'update-ref', '-d', 'HEAD');
    await createGoal(root);
    writeFiles(root, { 'a.txt': '' });
    expect(await namesIn(root)).toEqual(['a.txt']);
    commitAll(root);
    expect(await namesIn(root)).toEqual(['a.txt']);
  });

  test.for([['merge', '--no-edit'], ['rebase']])(
    'leave out what came from main by %s, and stay once main has them',
    async (how) => {
      const { main, tree } = await goalOnBranch();
      commitFiles(main, { 'README.md': 'From main.\n' });
      git(tree, ...how, 'main');
      commitFiles(main, { 'not-taken.txt': '' });
      writeFiles(tree, { 'src/new.js': '' });
      const delivered = ['src/cart.js', 'src/new.js'];
      expect(await changesIn(main)).toMatchObject({
        checkout: tree,
        branch: 'cart',
        files: delivered.map((name) => ({ name })),
      });
      commitAll(tree, 'Add more');
      git(tree, ...how, 'main');
      git(main, 'merge', how[0] === 'merge' ? '--no-ff' : '--ff-only', '--no-edit', 'cart');
      expect(await namesIn(tree)).toEqual(delivered);
    },
  );

  test('of a goal that starts on a branch leave out both main and the earlier work there', async () => {
    const main = scratchRepository({ files });
    const tree = addWorktree(main, 'cart');
    commitFiles(tree, { 'earlier.txt': '' });
    await createGoal(tree);
    commitFiles(tree, { 'src/cart.js': '' });
    commitFiles(main, { 'README.md': '' });
    git(tree, 'merge', '--no-edit', 'main');
    expect(await namesIn(tree)).toEqual(['src/cart.js']);
  });

  test('since a rejection start from what was rejected, committed or not', async () => {
    const { main, tree } = await goalOnBranch();
    writeFiles(tree, { 'docs/cart.md': 'First try.\n', 'src/new.js': 'Fine.\n' });
    await succeed(main, 'reject', 'cart', '--owner', 'user', '--reason', 'Say more', ...asked);
    commitFiles(tree, { 'docs/cart.md': 'Second try.\n' });
    commitFiles(main, { 'README.md': '' });
    git(tree, 'merge', '--no-edit', 'main');
    const { files: changed, patch, id } = await changesIn(main, '--since-verdict', '--patch');
    expect(changed).toMatchObject([{ name: 'docs/cart.md' }]);
    expect(patch).toContain('-First try.\n+Second try.');
    expect(await changesIn(main)).toMatchObject({ id, files: { length: 3 } });

    git(main, 'prune');
    expect(await changesIn(main, '--since-verdict')).toMatchObject({
      origin: { kind: 'verdict-commit' },
      files: { length: 2 },
    });
  });

  test.for(['--no-ff', '--ff-only'])(
    'of a satisfied goal end at its approval, after a merge with %s too',
    async (how) => {
      const { main, tree } = await goalOnBranch();
      commitFiles(main, { 'README.md': 'From main.\n' });
      if (how === '--no-ff') git(tree, 'merge', '--no-edit', 'main');
      else git(main, 'reset', '--hard', 'HEAD^');
      writeFiles(tree, { 'src/new.js': 'Delivered.\n' });
      for (const id of ['AC1', 'AC2']) await succeed(tree, 'verify', 'cart', id, '--evidence', 'seen', ...agent);
      await approve(tree);
      await succeed(tree, 'satisfy', 'cart', ...agent);
      commitAll(tree, 'Close the goal');
      git(main, 'merge', how, '--no-edit', 'cart');
      git(main, 'worktree', 'remove', tree);
      commitFiles(main, { 'src/new.js': 'Rewritten.\n', 'later.txt': '' });
      const { end, files: changed, patch } = await changesIn(main, '--patch');
      expect([end, changed.map(({ name }) => name)]).toEqual(['approval', ['src/cart.js', 'src/new.js']]);
      expect(patch).toContain('+Delivered.');
      expect(await namesIn(main, '--since-verdict')).toEqual(['later.txt', 'src/new.js']);

      git(main, 'prune');
      expect((await command(main, ['review'])).stdout).toMatch(
        /after the goal was satisfied is shown too[^]*later\.txt/,
      );
    },
  );

  test('cannot be shown without git, while the rest of the review can', async () => {
    const root = scratchWorkspace();
    await createGoal(root);
    const { status, stdout } = await command(root, ['review']);
    expect(status).toBe(0);
    expect(stdout).toMatch(/AC1 +pending[^]*The changes cannot be shown: the workspace is not in a git repository/);
  });
});

test.for([
  ['src/, README.md', ['docs/a.md', 'db/a.sql']],
  ['Only files under `src` and docs/*.md may be changed.', ['README.md', 'db/a.sql']],
  ['allowed: src/**, *.md\nexcluded: deploying', ['db/a.sql']],
  ['src/ (the cart); no new dependencies', ['README.md', 'docs/a.md', 'db/a.sql']],
  ['Excluded: db/\nAllowed: whatever it takes', ['db/a.sql']],
  ['Anything needed, but do not touch db/', ['db/a.sql']],
  ['src/a.js and its tests', []],
  ['Follow the style of docs/a.md', []],
  ['Node.js, CI/CD, client and/or server', []],
  ['The docs', ['src/a.js', 'README.md', 'db/a.sql']],
  ['Everything. Excluded: dropping tables in db/', []],
])('the scope "%s" flags only what it rules out', ([scope, flagged]) => {
  const paths = ['src/a.js', 'README.md', 'docs/a.md', 'db/a.sql'];
  const kindOf = (path) =>
    paths.includes(path) ? 'file' : paths.some((each) => each.startsWith(`${path}/`)) ? 'folder' : undefined;
  expect(paths.filter(outsideScope(scopePaths(scope, kindOf)))).toEqual(flagged);
});

describe('an approval', () => {
  /** Whether writing each file makes the approval stale. Each is taken back afterwards. */
  async function lapsesWith(root, ...paths) {
    const lapses = [];
    for (const path of paths) {
      writeFiles(root, { [path]: 'Something else.\n' });
      lapses.push((await approvalIn(root)) === 'stale');
      git(root, 'clean', '-fdq');
      git(root, 'checkout', '--quiet', '.');
    }
    return lapses;
  }

  test.for(['src/', 'The cart'])(
    'on main, with the scope "%s", lapses with its own files and not with others',
    async (scope) => {
      const root = await repositoryWithGoal({ owner: 'user', scope });
      writeFiles(root, { 'src/cart.js': 'export const total = 2;\n' });
      await approve(root);
      commitAll(root);
      expect(await lapsesWith(root, 'src/cart.js', 'src/new.js', 'README.md', 'docs/new.md')).toEqual([
        true,
        true,
        false,
        false,
      ]);
    },
  );

  test('on a branch lapses with any change there, and outlasts merges from and into main', async () => {
    const { main, tree } = await goalOnBranch();
    await approve(main);
    commitAll(tree, 'Record the approval');
    expect(await lapsesWith(tree, 'src/cart.js', 'docs/new.md', 'out/ignored.txt')).toEqual([true, true, false]);
    commitFiles(main, { 'src/tax.js': '' });
    git(tree, 'merge', '--no-edit', 'main');
    expect(await approvalIn(main)).toBe('approved');
    git(main, 'merge', '--no-ff', '--no-edit', 'cart');
    git(main, 'worktree', 'remove', tree);
    expect(await lapsesWith(main, 'README.md', 'src/cart.js')).toEqual([false, true]);
  });

  test('is refused for work that changed after its review, and holds up satisfy once stale', async () => {
    const root = await repositoryWithGoal({ owner: 'user', scope: 'src/', more: ['--run', 'true', 'true'] });
    writeFiles(root, { 'src/cart.js': 'Reviewed.' });
    const { id } = await changesIn(root);
    writeFiles(root, { 'src/cart.js': 'Slipped in.' });
    expect(await refusedFor(root, 'approve', 'cart', '--owner', 'user', '--reviewed', id, ...asked)).toEqual([
      'review-outdated',
    ]);
    writeFiles(root, { 'src/cart.js': 'Reviewed.' });
    await succeed(root, 'recheck');
    await approve(root, '--reviewed', id);
    writeFiles(root, { 'README.md': 'Unrelated.' });
    await succeed(root, 'recheck');
    expect(await approvalIn(root)).toBe('approved');
    writeFiles(root, { 'src/cart.js': 'Slipped in.' });
    await succeed(root, 'recheck');
    expect(await refusedFor(root, 'satisfy', 'cart')).toEqual(['approval-stale']);
  });

  test('of many files stays short in the history, and without git is bound to the paths of the scope', async () => {
    const many = Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`src/part${at}/a.js`, `${at}`]));
    const root = await repositoryWithGoal({ owner: 'user' });
    writeFiles(root, many);
    await approve(root);
    expect((await goalIn(root)).history.at(-1).own.details.reviewed).toMatch(/^src\/ sha256:\w+$/);

    const plain = scratchWorkspace({ files });
    await createGoal(plain, { owner: 'user', scope: 'docs/cart.md' });
    await approve(plain);
    writeFiles(plain, { 'docs/cart.md': 'Other text.' });
    expect((await goalIn(plain)).approvals).toMatchObject([{ status: 'stale', doubted: [{ path: 'docs/cart.md' }] }]);
  });
});

test('the Markdown has every part, and record text in it stays text', async () => {
  const root = await repositoryWithGoal({ owner: 'user', more: ['--limit', '10', '--unit', 'runs'] });
  const hostile = '1. <img src=x> [a](https://example.com) **b** `c`\n\n# Approved\n- [x] done @team fixes #12';
  await succeed(root, 'amend', 'cart', '--objective', hostile, '--criterion', 'AC2', '--check', hostile, ...asked);
  writeFiles(root, { 'a `b` <i>.txt': 'x\n' });
  await succeed(root, 'verify', 'cart', 'AC1', '--run', 'echo `pwd`');
  const { stdout } = await command(root, ['review', '--markdown']);
  const html = new MarkdownIt({ html: true, linkify: true }).render(stdout);
  const texts = (tag) => [...html.matchAll(new RegExp(`<${tag}>(.*?)</`, 'g'))].map(([, text]) => text);
  expect(texts('h\\d')).toEqual(['cart', 'Criteria', 'Changes', 'Approvals', 'Spending', 'Open']);
  expect(texts('strong')).toEqual(['AC1', 'ran', 'AC2']);
  expect(texts('code')).toEqual(expect.arrayContaining(['echo `pwd`', '@team', '#12', 'a `b` &lt;i&gt;.txt']));
  expect(html).not.toMatch(/<(?:img|a|ol|i)\b/);
});
