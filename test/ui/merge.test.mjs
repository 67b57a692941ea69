import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, git, initRepository, tryGit } from '../harness/git.mjs';
import { succeed } from '../unit/cli/support.mjs';
import { fileOf, retry, sharedEditor } from './support/index.mjs';

const editor = sharedEditor({ sample: 'demo', settings: { 'mosaicGoals.notifications': false } });

test('joins a conflict from the quick fix on its markers, asking about a clash and showing the result first', async () => {
  const { folder, page } = editor;
  const [id, file] = ['faster-checkout', fileOf('faster-checkout', 'GOAL')];
  async function work(objective, title) {
    await succeed(folder, 'amend', id, '--objective', objective, '--authorization', 'Change it');
    await succeed(folder, 'task', id, '--title', title);
    commitAll(folder);
  }
  initRepository(folder);
  git(folder, 'switch', '--quiet', '--create', 'topic');
  await work('Checkout answers in 300 ms.', 'Warm the cache');
  git(folder, 'switch', '--quiet', 'main');
  await work('Checkout answers in 350 ms.', 'Trim the payload');
  expect(tryGit(folder, 'merge', 'topic').status).toBe(1);
  await editor.openView();
  await editor.sideBar().getByText('Merge conflict').first().waitFor();

  await editor.openFile(file);
  await retry(async (soon) => {
    await page.keyboard.press('Escape');
    await page
      .locator('.view-line', { hasText: /^<{7}/ })
      .first()
      .click({ ...soon, position: { x: 20, y: 5 } });
    await page.keyboard.press('Control+.');
    await page.locator('.action-widget').getByText('Merge both sides of the goal').waitFor(soon);
  });
  await editor.screenshot('merge-quick-fix');
  await page.keyboard.press('Enter');
  await editor.question('Both sides changed the objective');
  await editor.screenshot('merge-clash');
  await editor.pick('Keep topic');
  await editor.question(`Merge ${id}: topic into main`);
  await page.locator('.multiDiffEditor').getByText('GOAL.md').first().waitFor();
  await editor.screenshot('merge-diff');
  expect(editor.read(file)).toContain('<<<<<<<');
  await editor.pick('Merge');

  expect(await editor.notification('Merged topic into main')).toContain('T7 of topic is now T8');
  expect(editor.read(file)).toContain('objective: Checkout answers in 300 ms.');
  expect(git(folder, 'diff', '--name-only', '--diff-filter=U')).toBe('');
  await expect.poll(() => editor.sideBar().innerText()).not.toMatch(/Merge conflict|History rewritten/);
});

test('archives a closed goal from its row, finds it in the archive, and brings it back', async () => {
  await editor.tidy();
  const id = 'isbn-search';
  const rows = async () => (await editor.rowLabels()).filter((label) => label === id);
  await editor.expand('Satisfied');
  await editor.clickRowMenu(id, 'Archive Goal');
  await editor.notification(`${id} is archived`);
  expect(existsSync(join(editor.folder, 'work/goals/archive', id, 'evidence/tests.txt'))).toBe(true);
  await expect.poll(rows).toEqual([]);

  await editor.runCommand('Goals: Go to Archived Goal');
  await editor.pick(id);
  await editor.webview().getByText('evidence/tests.txt').first().waitFor();
  await editor.expand('Satisfied');
  await editor.screenshot('archived-goal');
  await editor.clickRowMenu(id, 'Unarchive Goal');
  await editor.notification(`${id} is back in the list`);
  await editor.runCommand('Goals: Hide Archived Goals');
  await expect.poll(rows).toEqual([id]);
});
