import { expect, test } from 'vitest';
import { seriousViolations } from './support/axe.mjs';
import { sharedEditor } from './support/index.mjs';
import { openPanel, writeAsAgent } from './support/panel.mjs';

const editor = sharedEditor({ sample: 'demo', settings: { 'mosaicGoals.notifications': false } });
const themes = {
  dark: 'vscode-dark',
  light: 'vscode-light',
  'high-contrast': 'vscode-high-contrast',
  'high-contrast-light': 'vscode-high-contrast-light',
};

test.each(['returns-policy', 'supplier-feed', 'cover-thumbnails'])(
  'axe-core finds no serious violation on %s in any theme',
  async (id) => {
    const panel = await openPanel(editor, id);
    const revision = writeAsAgent(editor, id, 'Looked again.');
    await panel.header.getByText(`revision ${revision}`).waitFor();
    for (const [theme, name] of Object.entries(themes)) {
      await editor.setTheme(theme);
      await panel.view.locator(`body[data-vscode-theme-kind="${name}"]`).waitFor();
      expect(await seriousViolations(panel), theme).toEqual([]);
      await editor.screenshot(`panel-${id}-${theme}`);
    }
    await panel.button('More actions').click();
    expect(await seriousViolations(panel), 'with the menu open').toEqual([]);
  },
);

test('works by keyboard alone', async () => {
  const panel = await openPanel(editor, 'faster-checkout');
  const { keyboard } = editor.page;
  const focused = () => panel.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.innerText);
  async function tabTo(name) {
    for (let presses = 0; presses < 60 && (await focused()) !== name; presses++) await keyboard.press('Tab');
    expect(await focused()).toBe(name);
  }
  await expect.poll(() => panel.evaluate(() => document.hasFocus())).toBe(true);

  await tabTo('More actions');
  await keyboard.press('Enter');
  await panel.view.getByRole('menu').waitFor();
  await keyboard.press('End');
  expect(await focused()).toBe('Open HISTORY.md');
  await keyboard.press('Escape');
  expect(await focused()).toBe('More actions');

  await tabTo('AC3 verified');
  await keyboard.press('Space');
  await editor.question('Evidence for AC3');
  await editor.dismiss();
  await expect.poll(() => panel.evaluate(() => document.hasFocus())).toBe(true);
  expect(await panel.checkbox('AC3').isChecked()).toBe(false);

  await tabTo('Actions for T6');
  await keyboard.press('Enter');
  await expect.poll(focused).toBe('Start');
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await panel.row('Tasks', 'T6').getByRole('img', { name: 'Done' }).waitFor();
  expect(await focused()).toBe('Actions for T6');
});

test('fits a width of 400 pixels, with Pause in sight at the foot of the page', async () => {
  await editor.setTheme('dark');
  const panel = await openPanel(editor, 'returns-policy');
  await editor.runCommand('View: Toggle Primary Side Bar Visibility');
  await editor.page.setViewportSize({ width: 448, height: 900 });
  await expect.poll(() => panel.evaluate(() => innerWidth)).toBeLessThanOrEqual(400);
  await panel.view.locator('aside').waitFor({ state: 'detached' });
  const overflow = () => document.documentElement.scrollWidth - document.documentElement.clientWidth;
  expect(await panel.evaluate(overflow)).toBe(0);
  expect(await seriousViolations(panel)).toEqual([]);
  await editor.screenshot('panel-narrow');

  await panel.section('Details').scrollIntoViewIfNeeded();
  const top = await panel.button('Pause').evaluate((button) => button.getBoundingClientRect().top);
  expect(top).toBeGreaterThanOrEqual(0);
});
