import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { succeed } from '../unit/cli/support.mjs';
import { fileOf, sharedEditor } from './support/index.mjs';
import { openPanel } from './support/panel.mjs';

const editor = sharedEditor({ sample: 'demo', settings: { 'mosaicGoals.notifications': false } });
beforeEach(() => editor.tidy());

const entry = (revision) => `\n## 2026-12-18T12:00:00Z · rev ${revision} · note\n\nLooked again.\n`;
const type = (text) => editor.page.keyboard.type(text);

describe('a note', () => {
  test('keeps the focus while an agent is between two writes, and while the folder is missing', async () => {
    editor.addGoal('typing', 'faster-checkout');
    const panel = await openPanel(editor, 'typing');
    await panel.note.click();
    editor.append(fileOf('typing', 'HISTORY'), entry(7));
    await panel.section('Needs you').getByText('Needs reconciling').waitFor();
    await type('One');
    await editor.page.keyboard.press('Control+Enter');
    expect(await panel.view.getByRole('alert').innerText()).toMatch(/not added[^]*revision/);
    editor.edit(fileOf('typing'), 'revision: 6', 'revision: 7');
    await panel.header.getByText('revision 7').waitFor();
    await type(' two');

    const [here, away] = ['work/goals/typing', 'away'].map((each) => join(editor.folder, each));
    renameSync(here, away);
    await panel.view.getByText('typing is no longer here').waitFor();
    await type(' three');
    await editor.screenshot('panel-gone');
    renameSync(away, here);
    await panel.hasState('Active');
    await type(' four');
    await expect.poll(() => panel.note.inputValue()).toBe('One two three four');
  });

  test('outlives its tab, and leaves the box for good once it is sent', async () => {
    let panel = await openPanel(editor, 'returns-policy');
    await panel.note.fill('For later');
    await editor.tidy();
    panel = await openPanel(editor, 'returns-policy');
    expect(await panel.note.inputValue()).toBe('For later');
    await panel.note.press('Control+Enter');
    await editor.tidy();
    await expect.poll(() => editor.read(fileOf('returns-policy', 'HISTORY'))).toContain('For later');
    panel = await openPanel(editor, 'returns-policy');
    await expect.poll(() => panel.note.inputValue()).toBe('');
  });
});

describe('Save and Continue', () => {
  /** Types at the end of a line of GOAL.md, then lets an agent spend, which keeps the file's size. */
  async function editWhileAgentSpends(id, line, text) {
    editor.addGoal(id, 'faster-checkout');
    const spend = () => succeed(editor.folder, 'spend', id, '--amount', '1');
    await spend();
    await editor.openFile(fileOf(id));
    await editor.page.locator('.codelens-decoration a', { hasText: 'Pause' }).waitFor();
    await editor.page.keyboard.press('Control+g');
    await editor.field().fill(`:${editor.read(fileOf(id)).split('\n').findIndex(line) + 1}`);
    await editor
      .quickInput()
      .getByText(/go to line/i)
      .first()
      .waitFor();
    await editor.field().press('Enter');
    await editor.page.keyboard.press('End');
    await editor.page.keyboard.insertText(text);
    await editor.page.locator('.tab.active.dirty').waitFor();
    const before = editor.read(fileOf(id));
    await spend();
    expect(editor.read(fileOf(id))).toHaveLength(before.length);
    await editor.runCommand('Goals: Add Note');
    await editor.answerDialog('Save and Continue');
  }

  test('keeps both the edits and what an agent wrote meanwhile', async () => {
    await editWhileAgentSpends('apart', (line) => line.startsWith('# Goal'), ', soon');
    await editor.answer('After saving', { prompt: 'Add Note: apart' });
    await expect.poll(() => editor.read(fileOf('apart', 'HISTORY'))).toContain('After saving');
    expect(editor.read(fileOf('apart'))).toMatch(/400 ms, soon\n[^]*consumed: 7/);
  });

  test('saves nothing when both changed one line, and offers to compare', async () => {
    await editWhileAgentSpends('overlap', (line) => line.includes('consumed:'), ' # or so');
    expect(await editor.answerDialog('Compare')).toContain('was not saved');
    await editor.page.locator('.monaco-diff-editor').waitFor();
    expect(editor.read(fileOf('overlap'))).toMatch(/consumed: 7\n/);
  });
});

describe('a pause', () => {
  const names = ['GOAL', 'TASKS', 'HISTORY'];

  /** Pauses a new goal, and returns a way to copy its earlier files back. */
  async function pauseNewGoal(id) {
    editor.addGoal(id, 'faster-checkout');
    const earlier = new Map(names.map((name) => [name, editor.read(fileOf(id, name))]));
    const panel = await openPanel(editor, id);
    await panel.button('Pause').click();
    await editor.answer('Hands off', { prompt: 'Why pause?' });
    await panel.hasState('Paused');
    return [panel, (some) => some.forEach((name) => editor.write(fileOf(id, name), earlier.get(name)))];
  }

  test('that is gone with the files can be left so', async () => {
    const [panel, putBack] = await pauseNewGoal('left');
    putBack(names);
    await panel.button('Leave It Active').click();
    await panel.section('Needs you').waitFor({ state: 'detached' });
    expect(await panel.state()).toBe('Active');
  });

  test('that is gone with the files is missed across a reload, until it is restored', async () => {
    editor.configure({ 'mosaicGoals.notifications': true });
    const [panel, putBack] = await pauseNewGoal('stashed');
    putBack(names);
    await panel.section('Needs you').getByText('Your pause is gone').waitFor();
    await editor.reload();
    expect(await editor.notification('Your pause is gone')).toMatch(/^stashed: [^]*Hands off/);
    await panel.button('Restore Pause').waitFor();
    await editor.screenshot('pause-gone');
    expect(await editor.notifications()).toHaveLength(1);

    await panel.button('Restore Pause').click();
    await panel.hasState('Paused');
    expect(editor.read(fileOf('stashed'))).toContain('state_reason: Hands off');
    await expect.poll(async () => (await editor.notifications()).join()).not.toContain('Your pause is gone');
    expect(await panel.section('Needs you').count()).toBe(0);
  });
});
