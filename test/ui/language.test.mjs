import { expect, test } from 'vitest';
import { openEditor } from './support/index.mjs';

const file = 'work/goals/faster-checkout/GOAL.md';
const viewport = { width: 1400, height: 1200 };

const partsOf = ({ page }) => ({
  line: (text) => page.locator('.view-line', { hasText: text }),
  lenses: page.locator('.codelens-decoration a'),
  errors: page.locator('.squiggly-error'),
  suggestions: page.locator('.suggest-widget.visible .monaco-list-row .label-name'),
});

test('helps to repair a state in GOAL.md, and pauses the goal from there', async () => {
  const editor = await openEditor({ sample: 'demo', viewport });
  const { keyboard } = editor.page;
  const { line, lenses, errors, suggestions } = partsOf(editor);
  await editor.openFile(file);
  await lenses.filter({ hasText: 'Pause' }).waitFor();

  await line(/^state:\sactive/).click();
  await keyboard.press('End');
  await keyboard.press('Backspace');
  await errors.waitFor({ state: 'attached' });
  await editor.runCommand('Show or Focus Hover');
  await editor.page.locator('.monaco-hover:visible', { hasText: 'state-unknown' }).getByText('Quick Fix').waitFor();
  await editor.screenshot('language-problem');
  await keyboard.press('Escape');
  await keyboard.press('Control+.');
  await editor.page.locator('.action-widget').getByText('Change to "active"').waitFor();
  await keyboard.press('Enter');
  await errors.waitFor({ state: 'detached' });

  await keyboard.press('End');
  for (let count = ' active'.length; count > 0; count--) await keyboard.press('Backspace');
  await keyboard.type(' ');
  await expect.poll(() => suggestions.allTextContents()).toContain('satisfied');
  await editor.screenshot('language-completion');
  await keyboard.press('Enter');
  await line(/^state:\sactive/).waitFor();
  await keyboard.press('Control+s');
  await editor.page.locator('.tab.dirty').waitFor({ state: 'detached' });

  await line('next_action')
    .getByText('T4')
    .hover({ position: { x: 12, y: 8 } });
  await editor.page.locator('.monaco-hover:visible', { hasText: 'Cache tax rates by region' }).waitFor();
  await editor.screenshot('language-hover');

  await lenses.filter({ hasText: 'Pause' }).click();
  await editor.answer('Staging is needed');
  await line(/^state:\spaused/).waitFor();
  await lenses.filter({ hasText: 'Resume' }).waitFor();
  expect(editor.read(file)).toContain('Staging is needed');
});
