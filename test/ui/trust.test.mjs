import { expect, test } from 'vitest';
import { sharedEditor } from './support/index.mjs';
import { openPanel } from './support/panel.mjs';

const editor = sharedEditor({ sample: 'demo', trusted: false, viewport: { width: 1400, height: 1200 } });

test('Restricted Mode shows the goals and offers no change', async () => {
  await editor.openView();
  await editor.row('faster-checkout').waitFor();
  expect(await editor.rowActions('faster-checkout')).toEqual([]);
  const offered = await editor.commands('Goals: ');
  expect(offered).toContain('Goals: Go to Goal');
  expect(offered.filter((title) => /^Goals: (Pause|New|Resume|Add)/.test(title))).toEqual([]);
});

test('a hidden command is refused when it is run from the walkthrough', async () => {
  const before = editor.read('work/goals/faster-checkout/GOAL.md');
  await editor.runCommand('Welcome: Open Walkthrough...');
  await editor.pick('Get Started with Mosaic Goals');
  await editor.page.getByText('Pause and resume', { exact: true }).click();
  await editor.page.getByRole('button', { name: 'Pause a Goal', exact: true }).click();
  await editor.notification('read-only in Restricted Mode');
  expect(editor.read('work/goals/faster-checkout/GOAL.md')).toBe(before);
});

test('the panel is read-only in Restricted Mode', async () => {
  const panel = await openPanel(editor, 'returns-policy');
  await panel.view.getByText('Read-only in Restricted Mode').waitFor();
  expect(await panel.view.locator('.button, textarea').count()).toBe(0);
  expect(await panel.checkbox('AC3').isDisabled()).toBe(true);
  await panel.button('More actions').click();
  const items = await panel.view.getByRole('menuitem').allInnerTexts();
  expect(items).toEqual(['Copy Resume Prompt', 'Open GOAL.md', 'Open TASKS.md', 'Open HISTORY.md']);
});

test('a record shows its problems but no transitions', async () => {
  await editor.replaceWorkspace({ sample: 'shop-api' });
  await editor.statusBar().getByText('Restricted Mode').waitFor();
  await editor.openFile('work/goals/soft-deletes/GOAL.md');
  await editor.page.locator('.squiggly-error').first().waitFor({ state: 'attached' });
  await editor.runCommand('Go to Next Problem (Error, Warning, Info)');
  await editor.page.locator('.marker-widget').waitFor();
  await editor.page.locator('.detected-link').first().waitFor();
  await editor.screenshot('language-restricted');
  expect(await editor.page.locator('.codelens-decoration a').count()).toBe(0);
});
