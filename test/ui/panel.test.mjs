import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { generateLongGoal } from '../bench/long-goal.mjs';
import { fileOf, sharedEditor } from './support/index.mjs';
import { openPanel, writeAsAgent } from './support/panel.mjs';

const settings = { 'mosaicGoals.notifications': false };

describe('the goal panel', () => {
  const editor = sharedEditor({ sample: 'demo', settings });

  test('shows a goal, its budget, its dependencies and a timeline that can be filtered', async () => {
    const panel = await openPanel(editor, 'faster-checkout');
    expect(await panel.state()).toBe('Active');
    expect(await panel.section('Overview').innerText()).toContain('Checkout answers in under 400 ms');
    const ticks = await Promise.all(['AC1', 'AC2', 'AC3', 'AC4'].map((id) => panel.checkbox(id).isChecked()));
    expect(ticks).toEqual([true, true, false, false]);
    expect(await panel.view.getByRole('meter').getAttribute('aria-valuetext')).toBe('5 of 12 load test runs');
    expect((await panel.view.locator('.node b').allInnerTexts()).sort()).toEqual(['T1', 'T2', 'T3', 'T4', 'T5']);
    expect(await panel.view.locator('.picture path').count()).toBe(5);
    expect(await panel.view.locator('.legend').innerText()).toMatch(/Paused\s+22 h 18 min/);

    const revisions = async () => (await panel.view.locator('.when').allInnerTexts()).map((text) => +text.at(-1));
    expect(await revisions()).toEqual([6, 5, 4, 3, 2, 1]);
    await panel.view.getByLabel('Filter by task').selectOption('T3');
    await expect.poll(revisions).toEqual([5]);
    await panel.view.getByLabel('Filter by task').selectOption('All tasks');
    await panel.view.getByLabel('Filter by kind').selectOption('Transitions');
    await expect.poll(revisions).toEqual([4, 3]);
    await panel.view.getByLabel('Filter by kind').selectOption('All kinds');
  });

  test('opens an item at its line and evidence in its file, and keeps its place meanwhile', async () => {
    let panel = await openPanel(editor, 'faster-checkout');
    const link = panel.section('Tasks').getByRole('link', { name: 'T4' });
    await link.evaluate((element) => {
      element.scrollIntoView({ block: 'center' });
      return new Promise((resolve) => addEventListener('scrollend', resolve));
    });
    const scroll = await panel.evaluate(() => scrollY);
    await link.click();
    await editor.activeTab().filter({ hasText: 'TASKS.md' }).waitFor();
    await editor.statusBar().getByText('Ln 8,').waitFor();
    panel = await openPanel(editor, 'faster-checkout');
    await expect.poll(() => panel.evaluate(() => scrollY)).toBe(scroll);
    await panel.row('Acceptance', 'AC1').getByRole('link', { name: 'evidence/profile.txt' }).click();
    await editor.activeTab().filter({ hasText: 'profile.txt' }).waitFor();
  });

  test('an outside write keeps scroll, focus and half-typed text, and is listed as a change', async () => {
    const panel = await openPanel(editor, 'faster-checkout');
    await panel.note.click();
    await editor.page.keyboard.type('Half a th');
    const top = () => panel.note.evaluate((box) => Math.round(box.getBoundingClientRect().top));
    const before = await top();
    expect(await panel.evaluate(() => scrollY)).toBeGreaterThan(0);

    editor.edit(fileOf('faster-checkout', 'TASKS'), 'in-flight', 'done');
    writeAsAgent(editor, 'faster-checkout', 'The cache is in.');
    const changes = panel.section('Changed since you last looked');
    await expect
      .poll(() => changes.getByRole('listitem').allInnerTexts())
      .toEqual(['T4: in-flight → done', '1 new history entry']);
    await panel.header.getByText('revision 7').waitFor();
    await expect.poll(async () => Math.abs((await top()) - before)).toBeLessThan(2);
    expect(await panel.entries.first().innerText()).toMatch(/New[^]*The cache is in/);

    await editor.page.keyboard.type('ought');
    expect(await panel.note.inputValue()).toBe('Half a thought');
    await panel.button('Mark as seen').click();
    await changes.waitFor({ state: 'detached' });
  });

  test('comes back after a reload with its note, and says what changed meanwhile', async () => {
    const panel = await openPanel(editor, 'faster-checkout');
    await panel.note.fill('Keep this');
    await openPanel(editor, 'isbn-search');
    writeAsAgent(editor, 'faster-checkout', 'A second run.');
    await editor.reload();
    await panel.view.getByRole('heading', { name: 'isbn-search' }).waitFor();
    await editor.page.locator('.tab', { hasText: 'faster-checkout' }).click();
    await panel.section('Changed since you last looked').getByText('1 new history entry').waitFor();
    expect(await panel.note.inputValue()).toBe('Keep this');

    await panel.note.press('Control+Enter');
    await expect.poll(() => panel.note.inputValue()).toBe('');
    expect(editor.read(fileOf('faster-checkout', 'HISTORY')).match(/Keep this/g)).toHaveLength(1);
  });

  test('a button acts on the revision that was on screen', async () => {
    const panel = await openPanel(editor, 'faster-checkout');
    await panel.choose('More actions', 'Cancel Goal');
    await editor.question('Why cancel');
    const revision = writeAsAgent(editor, 'faster-checkout', 'Nearly there.');
    await panel.header.getByText(`revision ${revision}`).waitFor();
    await editor.answer('Too slow');
    expect(await editor.answerDialog('Cancel')).toContain('has changed since you saw it');
    expect(editor.read(fileOf('faster-checkout', 'GOAL'))).toContain('state: active');
  });

  test('pairs an intent with its result', async () => {
    const panel = await openPanel(editor, 'supplier-feed');
    const intent = panel.view.locator('.entry.intent');
    expect(await intent.innerText()).toContain('No result');
    expect(await panel.section('Unknown outcomes').innerText()).toContain('ACT-1');
    writeAsAgent(editor, 'supplier-feed', 'Result of ACT-1: one subscription exists.');
    await intent.getByText('Result in revision 5').waitFor();
  });

  test('a wait turns overdue by itself, and otherwise an idle panel is sent nothing', async () => {
    const panel = await openPanel(editor, 'returns-policy');
    const path = fileOf('returns-policy', 'GOAL');
    await panel.evaluate(() => {
      window.overdue = [];
      addEventListener('message', ({ data }) => window.overdue.push(data.view?.wait.overdue));
    });
    editor.edit(path, /deadline: .*/, `deadline: ${new Date(Date.now() + 5000).toISOString()}`);
    const written = editor.read(path);
    await panel.section('Wait').getByText('Overdue').waitFor();
    // On a very slow machine the edit itself arrives overdue.
    expect(String(await panel.evaluate(() => window.overdue))).toMatch(/^(?:false,)?true$/);
    expect(editor.read(path)).toBe(written);
  });

  test('an approval that an agent reports is shown as relayed until it is confirmed', async () => {
    const panel = await openPanel(editor, 'returns-policy');
    editor.edit(
      fileOf('returns-policy', 'GOAL'),
      /status: pending\n(\s+)evidence: none/,
      'status: verified\n$1evidence: chat',
    );
    await panel.row('Acceptance', /Approved\s*Relayed/).waitFor();
    await panel.choose('Actions for the sign-off by user', 'Confirm approval');
    await editor.answerDialog('Approve');
    await panel.row('Acceptance', /Approved\s*Direct/).waitFor();
  });

  test('record text stays text', async () => {
    const hostile = [
      '<img src=x onerror=document.title=1><script>document.title=1</script>',
      '[run](command:workbench.action.closeWindow) [js](javascript:void) [out](../../../../outside.md)',
      '![pixel](https://example.invalid/pixel.png) $& $(bug)',
    ].join(' ');
    editor.write('../outside.md', 'Not in the workspace\n');
    const panel = await openPanel(editor, 'cover-thumbnails');
    writeAsAgent(editor, 'cover-thumbnails', hostile, (snapshot) =>
      snapshot.replace(/^(objective|state_reason|next_action): .*/gm, (_, name) => `${name}: '${hostile}'`),
    );
    const objective = panel.section('Overview').locator('dd').first();
    await objective.getByText('<img src=x onerror=document.title=1><script>').waitFor();
    expect(await objective.innerText()).toContain('[run](command:workbench.action.closeWindow)');
    const links = await objective.getByRole('link').evaluateAll((all) => all.map(({ title }) => title));
    expect(links).toEqual(['https://example.invalid/pixel.png']);
    expect(await panel.view.locator('main').locator('img, script, [href], [onerror]').count()).toBe(0);
    const inlineScriptRuns = await panel.evaluate((body) => {
      body.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
      return window.ran ?? false;
    });
    expect(inlineScriptRuns).toBe(false);
  });

  test('follows a goal that is damaged, removed and restored', async () => {
    const panel = await openPanel(editor, 'gift-card-ledger');
    const path = fileOf('gift-card-ledger', 'GOAL');
    const sound = editor.read(path);
    editor.write(path, 'Nothing of a goal is left.\n');
    await panel.section('Needs you').getByText('Needs recovery').waitFor();
    expect(await panel.header.locator('.button').count()).toBe(0);
    await panel.section('Needs you').getByRole('link', { name: 'Show in file' }).waitFor();
    editor.write(path, sound);

    const [here, away] = ['work/goals/gift-card-ledger', 'away'].map((each) => join(editor.folder, each));
    renameSync(here, away);
    await panel.view.getByText('gift-card-ledger is no longer here').waitFor();
    renameSync(away, here);
    await panel.hasState('Canceled');
  });

  test('pages through 10,000 entries and 1,000 tasks', async () => {
    generateLongGoal(editor.folder, 'long', { tasks: 1000, entries: 10_000 });
    await editor.openView();
    await editor.row('long').waitFor();
    const panel = await openPanel(editor, 'long');
    expect(await panel.entries.count()).toBe(50);
    expect(await panel.entries.first().innerText()).toContain('rev 10000');
    await panel.button('Last entries').click();
    await panel.entries
      .last()
      .getByText(/rev 1$/)
      .waitFor();
    await panel.view.getByLabel('Hide finished').click();
    await panel.section('Tasks').getByText('1–25 of 500').waitFor();
    await panel.button('Last tasks').click();
    await panel.row('Tasks', 'T1000').waitFor();
    await editor.screenshot('panel-long');
  });
});
