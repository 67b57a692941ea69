import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { succeed } from '../unit/cli/support.mjs';
import { fileOf, sharedEditor } from './support/index.mjs';
import { openPanel } from './support/panel.mjs';

const files = {
  'docs/runbook.md': `# Runbook\n${'\nA line.\n'.repeat(5)}\n## Step 2: Roll back\n`,
  'src/cache.js': '',
};
const settings = { 'mosaicGoals.notifications': false, 'workbench.quickOpen.closeOnFocusLost': true };
const editor = sharedEditor({ sample: 'demo', files, settings });
beforeEach(() => editor.tidy());

const press = (key) => editor.page.keyboard.press(key);
const show = (id) => succeed(editor.folder, 'show', id);

describe('a picker', () => {
  const pinned = async () => (await show('picking')).criteria.at(-1).pins.map(({ path }) => path);

  test('takes the highlighted file on Enter, as evidence and as a covered file', async () => {
    editor.addGoal('picking', 'faster-checkout');
    const panel = await openPanel(editor, 'picking');
    await panel.checkbox('AC4').click();
    await expect.poll(editor.pickItems).toContain('README.md');
    await editor.field().fill('runbook');
    await expect.poll(editor.pickItems).toEqual(['docs/runbook.md', 'Use the text as typed']);
    await expect.poll(editor.highlightedItems).toEqual(['docs/runbook.md']);
    await press('Enter');
    await editor.question('optional');
    await editor.field().fill('cache');
    await expect.poll(editor.pickItems).toEqual(['src/cache.js', 'Use the text as typed']);
    await press('ArrowDown');
    await expect.poll(editor.highlightedItems).toEqual(['src/cache.js']);
    await press('Enter');
    await expect.poll(pinned).toEqual(['docs/runbook.md', 'src/cache.js']);
  });

  test('opens with the covered files ticked, so that they can be changed', async () => {
    const panel = await openPanel(editor, 'picking');
    await panel.choose('Actions for AC4', 'Verify again');
    await editor.answer(undefined, { prompt: 'Evidence for AC4' });
    await editor.question('optional');
    await expect.poll(editor.pickItems).toContain('README.md');
    await expect.poll(editor.tickedItems).toEqual(['src/cache.js']);
    await editor.untick('src/cache.js');
    await editor.field().fill('README');
    await editor.pickMany(['README.md']);
    await expect.poll(pinned).toEqual(['docs/runbook.md', 'README.md']);
  });
});

describe('a verdict', () => {
  test('is offered once, is not given by a checkbox, and never satisfies by a second Enter', async () => {
    editor.addGoal('sign-off', 'returns-policy');
    const panel = await openPanel(editor, 'sign-off');
    const approve = panel.view.getByRole('button', { name: /^Approve/ });
    expect(await approve.count()).toBe(1);
    const sentence = await panel.section('Needs you').locator('.text').innerText();
    expect((await panel.view.locator('main').innerText()).split(sentence)).toHaveLength(2);
    expect(await panel.checkbox('AC3').isDisabled()).toBe(true);
    await editor.screenshot('sign-off');

    await approve.press('Enter');
    expect(await editor.dialogText()).toContain('The user has read the page');
    await editor.screenshot('sign-off-confirm');
    expect((await show('sign-off')).approvals).toMatchObject([{ status: 'absent' }]);
    await press('Enter');
    await panel.row('Acceptance', /Approved\s*Direct/).waitFor();

    // The keyboard keeps a place on the page, and that place is no button.
    const focused = () => panel.evaluate(() => (document.hasFocus() ? document.activeElement.tagName : 'elsewhere'));
    await expect.poll(focused).toMatch(/^(?:LI|UL|DIV|SECTION|P)$/);
    expect((await show('sign-off')).state).toBe('waiting');
    expect(await panel.view.locator('.reason').innerText()).toBe('Approved by user, and not closed yet.');
    expect(await panel.view.getByRole('button', { name: 'Mark satisfied' }).count()).toBe(1);
  });
});

describe('the filter', () => {
  async function filterBy(text) {
    await editor.openView();
    await editor.runCommand('Goals: Filter by Text');
    await (await editor.inputBox('Words in the id')).fill(text);
    await editor.sideBar().getByText(`“${text}”`).waitFor();
  }

  test('stays when a match is clicked, and goes back on Escape', async () => {
    await filterBy('supplier');
    await editor.clickRow('supplier-feed');
    await editor.activeTab().filter({ hasText: 'supplier-feed' }).waitFor();
    await editor.quickInput().waitFor({ state: 'hidden' });
    await filterBy('gift');
    await editor.dismiss();
    await expect.poll(editor.rowLabels).toEqual(['Needs You', 'supplier-feed', 'Blocked', 'supplier-feed']);
  });

  test('is ignored by Pause All, which decides once it is confirmed and names what it left', async () => {
    editor.addGoal('no-history', 'faster-checkout');
    rmSync(join(editor.folder, fileOf('no-history', 'HISTORY')));
    editor.addGoal('no-revision', 'faster-checkout');
    editor.edit(fileOf('no-revision'), /^revision: \d+/m, 'revision: soon');
    await editor.runCommand('Goals: Pause All Active Goals');
    expect(await editor.dialogText()).toContain('The filter is ignored');
    await succeed(editor.folder, 'wake', 'returns-policy', '--event', 'A reply', '--add-task', 'Revise the page');
    await editor.answerDialog('Pause All');
    const report = await editor.dismissDialog();
    expect(report).toMatch(/could not be paused[^]*no-revision: [^]*supplier-feed: It is blocked/);
    const isPaused = (id) => editor.read(fileOf(id)).includes('state: paused');
    expect(['returns-policy', 'faster-checkout'].map(isPaused)).toEqual([true, true]);
    for (const id of ['no-history', 'no-revision']) expect(report.includes(`• ${id}: `), id).toBe(!isPaused(id));
    await editor.runCommand('Goals: Clear Filter');
  });
});

describe('the panel', () => {
  test('opens evidence at its heading, and shows an obligation’s id once', async () => {
    editor.addGoal('linked', 'faster-checkout');
    editor.edit(fileOf('linked'), 'evidence: evidence/profile.txt', 'evidence: docs/runbook.md#step-2-roll-back');
    editor.edit(fileOf('linked'), 'obligations: none', 'obligations: [REQ-2]');
    const panel = await openPanel(editor, 'linked');
    expect((await panel.section('Obligations').innerText()).match(/REQ-2/g)).toHaveLength(1);
    await panel.row('Acceptance', 'AC1').getByRole('link', { name: 'docs/runbook.md' }).first().click();
    await editor.activeTab().filter({ hasText: 'runbook.md' }).waitFor();
    await editor.statusBar().getByText('Ln 13,').waitFor();
  });

  test('shows the last item of its menu in a small window', async () => {
    const panel = await openPanel(editor, 'sign-off');
    await editor.runCommand('View: Toggle Primary Side Bar Visibility');
    await editor.page.setViewportSize({ width: 448, height: 400 });
    await expect.poll(() => panel.evaluate(() => innerWidth)).toBeLessThanOrEqual(400);
    await panel.button('More actions').click();
    await panel.view.getByRole('menu').press('End');
    const overhang = (item) => Math.max(0, item.getBoundingClientRect().bottom - innerHeight);
    await expect.poll(() => panel.view.getByRole('menuitem').last().evaluate(overhang)).toBe(0);
    await editor.screenshot('menu-narrow');
  });
});
