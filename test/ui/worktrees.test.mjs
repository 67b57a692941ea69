import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addWorktree, git, initRepository } from '../harness/git.mjs';
import { writeFiles } from '../harness/scratch.mjs';
import { fileOf, sharedEditor } from './support/index.mjs';
import { openPanel, writeAsAgent } from './support/panel.mjs';

const id = 'faster-checkout';
const editor = sharedEditor({ sample: 'demo', settings: { 'mosaicGoals.notifications': false } });
const rowText = (name = id) => editor.row(name).last().innerText();
let worktree;

/** Stands in for the editor, so that the same helpers write in another checkout. */
const filesIn = (folder) => ({
  read: (path) => readFileSync(join(folder, path), 'utf8'),
  write: (path, text) => writeFiles(folder, { [path]: text }),
});

test('the tree and the panel follow an agent in a worktree that is added while the window is open', async () => {
  await editor.openView();
  const panel = await openPanel(editor, id);
  worktree = addWorktree(initRepository(editor.folder), 'speed-up');
  writeAsAgent(filesIn(worktree), id, 'Profiled the cart in the worktree.');

  await expect.poll(rowText).toContain('on speed-up');
  await panel.entries.filter({ hasText: 'Profiled the cart in the worktree.' }).waitFor();
  await panel.view.getByText(`In the worktree ${worktree} (speed-up)`).waitFor();
  await editor.screenshot('worktrees-panel');
});

test("a pause is written where the agent reads, and the main checkout's files stay as they were", async () => {
  await editor.clickRowAction(id, 'Pause');
  await editor.answer('Back on Monday');
  await expect.poll(() => filesIn(worktree).read(fileOf(id))).toContain('state: paused');
  expect(git(editor.folder, 'status', '--porcelain')).toBe('');
});

test('a file that is behind leads to the newest copy, which shows its problems', async () => {
  const path = join(worktree, fileOf(id));
  const sound = readFileSync(path, 'utf8');
  await editor.openFile(fileOf(id));
  await editor.page.locator('.codelens-decoration a', { hasText: /behind.speed-up/ }).click();
  await editor.page
    .locator('.view-line', { hasText: /state:.paused/ })
    .first()
    .waitFor();
  writeFileSync(path, sound.replace('state: paused', 'state: sleeping'));
  await editor.page.locator('.squiggly-error').first().waitFor({ state: 'attached' });
  writeFileSync(path, sound);
  await editor.page.locator('.squiggly-error').first().waitFor({ state: 'detached' });
});

test('Open Worktree asks the editor for a window on that checkout', async () => {
  // A second workbench would take as long to start as the first, so only its address is taken.
  await editor.page.evaluate(() => void (window.open = (address) => ((window.opened = String(address)), {})));
  await editor.clickRowMenu(id, 'Open Worktree');
  await expect
    .poll(async () => decodeURIComponent(await editor.page.evaluate(() => window.opened)))
    .toContain(worktree);
});

test('copies that diverge need the person, until the worktree is removed', async () => {
  await editor.tidy();
  writeAsAgent(editor, id, 'Also changed in the main checkout.');
  await expect.poll(() => editor.row(id).first().innerText()).toContain('Copies diverged');
  const panel = await openPanel(editor, id);
  await panel.hasState('Paused');
  await panel.view.getByText('changed separately').first().waitFor();
  await panel.view.getByText('Back on Monday').first().waitFor();
  await panel.view.getByRole('button', { name: 'Merge', exact: true }).waitFor();
  await editor.setTheme('light');
  await editor.screenshot('worktrees-diverged');

  git(editor.folder, 'worktree', 'remove', '--force', worktree);
  await panel.hasState('Active');
  await expect.poll(rowText).not.toMatch(/speed-up|diverged/);
});

test('Merge in the panel joins diverged copies, after showing the result', async () => {
  await editor.tidy();
  const other = filesIn(addWorktree(editor.folder, 'other'));
  writeAsAgent(other, id, 'Measured the tax lookups.');
  const panel = await openPanel(editor, id);
  await panel.view.getByRole('button', { name: 'Merge', exact: true }).click();
  await editor.question(`Merge ${id}: other into main`);
  await editor.pick('Merge');
  await editor.notification('Merged other into main');
  for (const { read } of [editor, other])
    expect(read(fileOf(id, 'HISTORY'))).toMatch(/Also changed in the main checkout[^]*Measured the tax lookups/);
  await expect.poll(() => editor.sideBar().innerText()).not.toMatch(/diverged|rewritten/);
});
