import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { succeed } from '../unit/cli/support.mjs';
import { fileOf, sharedEditor } from './support/index.mjs';
import { openPanel } from './support/panel.mjs';

const editor = sharedEditor({
  sample: 'demo',
  repository: true,
  theme: 'light',
  settings: { 'terminal.integrated.gpuAcceleration': 'off', 'git.enabled': false },
});

const terminalText = async () =>
  (await editor.page.locator('.xterm-rows').last().innerText()).replaceAll('\u00a0', ' ');
const diffText = async () => (await editor.page.locator('.multiDiffEditor').innerText()).replace(/\s+/g, ' ');
const diffFiles = () => editor.page.locator('.multiDiffEditor .header .title.modified .label-name').allInnerTexts();
const rowText = (panel, id) => () => panel.row('Acceptance', id).innerText();

test('shows a command before it runs, runs it in a terminal, and follows the files afterwards', async () => {
  const panel = await openPanel(editor, 'faster-checkout');
  const row = rowText(panel, 'AC4');
  await expect.poll(row).toMatch(/Failed[^]*node checks\/runbook\.mjs[^]*exit 1[^]*at [\da-f]{7}[^]*Log/);

  editor.append('docs/runbook.md', '\n## Turn the tax cache off\n\nSet TAX_CACHE=0 and restart.\n');
  await panel.button('Run AC4', panel.row('Acceptance', 'AC4')).click();
  expect(await editor.answerDialog('Run')).toContain('node checks/runbook.mjs');
  await expect.poll(terminalText).toMatch(/has a section on the tax cache[^]*AC4 passed: exit 0/);
  await expect.poll(row).toMatch(/Ran[^]*exit 0/);
  expect(await row()).not.toContain('Stale');
  await editor.screenshot('evidence-run-light');

  editor.write('docs/new-page.md', 'A new file in the covered folder.\n');
  await expect.poll(row).toMatch(/Stale[^]*docs\/\s+changed/);
  await panel.button('Recheck All').click();
  await editor.notification('1 of 1 passed');
  await expect.poll(row).not.toContain('Stale');
});

test('shows a changed command again, and ends it on request', async () => {
  const panel = await openPanel(editor, 'faster-checkout');
  const goal = fileOf('faster-checkout');
  editor.edit(goal, 'run: node checks/runbook.mjs', 'run: touch started && sleep 600');
  await expect.poll(rowText(panel, 'AC4')).toContain('sleep 600');
  const run = panel.button('Run AC4', panel.row('Acceptance', 'AC4'));
  await run.click();
  expect(await editor.answerDialog('Run')).toMatch(/changed since you last ran it[^]*touch started && sleep 600/);
  await expect.poll(() => existsSync(join(editor.folder, 'started'))).toBe(true);
  const before = editor.read(goal);
  await editor.answerNotification('running AC4', 'Cancel');
  await expect.poll(terminalText).toContain('The run of AC4 was canceled');
  expect(editor.read(goal)).toBe(before);
  await editor.tidy();
});

test('leads an approval through the diff, and binds it to what was shown', async () => {
  let panel = await openPanel(editor, 'returns-policy');
  await editor.setTheme('dark');
  await editor.runCommand('Goals: Record Approval');
  await editor.pick('user');
  expect(await editor.notification('Review before you approve')).toContain('outside the scope (docs/new-page.md');
  await expect.poll(diffText).toMatch(/docs\/shipping\.md \+2 -0 uncommitted, outside the scope/);
  await expect.poll(diffFiles).toContain('Summary.md');
  await editor.screenshot('evidence-review-dark');

  editor.append('docs/shipping.md', '\nSlipped in after the review.\n');
  await editor.answerNotification('Review before you approve', 'Approve…');
  await editor.answerNotification('The work changed after you looked', 'Approve…');
  await editor.answerDialog('Approve');
  panel = await openPanel(editor, 'returns-policy');
  await expect.poll(() => panel.section('Acceptance').innerText()).toContain('Approved');

  editor.append('docs/shipping.md', '\nSlipped in after the approval.\n');
  await expect.poll(() => panel.section('Acceptance').innerText()).toContain('Approval is stale');
  await editor.screenshot('evidence-stale-dark');
});

test('offers what changed since a rejection', async () => {
  await editor.runCommand('Goals: Record Rejection');
  await editor.pick('user');
  await editor.answer('Name the e-book formats', { prompt: 'What has to change?' });
  await expect.poll(() => editor.read(fileOf('returns-policy', 'HISTORY'))).toContain('Name the e-book formats');
  editor.append('docs/returns.md', '\nThat holds for EPUB and PDF.\n');
  await editor.runCommand('Goals: Review Goal');
  await editor.pick('What changed since the rejection');
  await expect.poll(diffText).toContain('1 file changed, +2 -0');
  await expect.poll(diffFiles).toEqual(['Summary.md', 'returns.md']);
});

test("a satisfied goal's review stays as it was approved, and a later change is only remarked on", async () => {
  await editor.tidy();
  const act = (action, ...words) => succeed(editor.folder, action, 'returns-policy', ...words);
  await act('recheck');
  await act('approve', '--owner', 'user', '--authorization', 'It reads well');
  await act('satisfy');
  editor.write('docs/returns.md', 'Replaced afterwards.\n');
  const panel = await openPanel(editor, 'returns-policy');
  await panel.hasState('Satisfied');
  await expect.poll(rowText(panel, 'AC2')).toContain('changed since the goal was satisfied');
  expect(await panel.section('Needs you').or(panel.section('Problems')).count()).toBe(0);

  await editor.runCommand('Goals: Review Goal');
  await expect.poll(diffText).toContain('the files as they were approved');
  await editor.runCommand('Collapse All Diffs');
  await editor.page.locator('.multiDiffEditor .header', { hasText: 'returns.md' }).locator('.collapse-button').click();
  await expect.poll(diffText).toContain('You can return a printed book');
  expect(await diffText()).not.toContain('Replaced afterwards');
});
