import { beforeAll, describe, expect, test } from 'vitest';
import { sharedEditor } from './support/index.mjs';

const file = (id, name = 'GOAL.md') => `work/goals/${id}/${name}`;
const editor = sharedEditor({ sample: 'shop-api', settings: { 'mosaicGoals.notifications': false } });

describe('the palette on hand-kept records', () => {
  test('offers only the actions that apply to some goal', async () => {
    await expect.poll(() => editor.commands('Goals: Re')).not.toContain('Goals: Restart Goal');
    const offered = await editor.commands('Goals: Re');
    expect(offered).toContain('Goals: Resume Goal');
    expect(offered).not.toContain('Goals: Recover Blocked Goal');
  });

  test('asks which goal, among those that can be paused', async () => {
    await editor.runCommand('Goals: Pause Goal');
    await expect.poll(editor.pickItems).toEqual(['soft-deletes', 'search-p95']);
    await editor.pick('search-p95');
    await editor.answer('Back on Monday', { prompt: 'Why pause?' });
    await expect.poll(() => editor.read(file('search-p95'))).toContain('Back on Monday');
  });

  test('shows entries beside what they name before reconciling, and records no more than it checked', async () => {
    await editor.runCommand('Goals: Reconcile Goal');
    await editor.pick('soft-deletes');
    expect(await editor.answerDialog('Reconcile')).toMatch(/T2 canceled[^]*The record now: [^]*T2 is ready/);
    await editor.pick('Applied');
    await expect.poll(() => editor.read(file('soft-deletes', 'HISTORY.md'))).toMatch(/was not checked[^]*T2 is ready/);
  });

  test('adopts and resumes in one step, and offers the prompt for an agent', async () => {
    await editor.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await editor.runCommand('Goals: Resume Goal');
    await editor.pick('remove-v1-endpoints');
    const said = await editor.answerDialog('Adopt and resume');
    expect(said).toContain('/Users/dev/code/shop-api');
    expect(said).toContain('It was paused');
    expect(await editor.notification('remove-v1-endpoints is active')).toContain('No agent was started');
    await editor.answerNotification('remove-v1-endpoints is active', 'Copy Resume Prompt');
    const clipboard = () => editor.page.evaluate(() => navigator.clipboard.readText());
    await expect.poll(clipboard).toContain('work/goals/remove-v1-endpoints');
  });
});

test('shows a diff before converting, and then carries on with what was typed', async () => {
  await editor.replaceWorkspace({ sample: 'platform', files: { 'report.txt': 'No failure in 200 runs.' } });
  const before = editor.read(file('flaky-tests'));
  await editor.runCommand('Goals: Verify Criterion');
  await editor.pick('flaky-tests');
  await editor.pick(/^C1/);
  await editor.answer('See report.txt', { prompt: 'Evidence for' });
  await editor.question('optional');
  await editor.pickMany([]);
  await editor.answerDialog('Convert to Standard Layout');
  await editor.question('Scroll the preview');
  await editor.page.locator('.multiDiffEditor').getByText('completion_owner').first().waitFor();
  expect(editor.read(file('flaky-tests'))).toBe(before);
  await editor.pick('Convert');
  await expect.poll(() => editor.read(file('flaky-tests'))).toMatch(/See report\.txt[^]*sha256/);
  expect(await editor.page.locator('.tab').count()).toBe(0);
});

describe('the palette on the demo', () => {
  beforeAll(() => editor.replaceWorkspace({ sample: 'demo' }));
  const history = () => editor.read(file('faster-checkout', 'HISTORY.md'));

  async function typeInOpenFile(text) {
    await editor.page.locator('.editor-instance .view-lines').click();
    await editor.page.keyboard.press('Control+End');
    await editor.page.keyboard.insertText(text);
    await editor.page.locator('.tab.active.dirty').waitFor();
  }

  test('takes the goal in view, and lists every unmet condition with its step', async () => {
    await editor.openFile(file('faster-checkout'));
    await editor.runCommand('Goals: Mark Goal Satisfied');
    expect(await editor.answerDialog('Verify AC4')).toMatch(/AC3[^]*AC4/);
    await editor.question('Verify Criterion: faster-checkout');
    await editor.dismiss();
  });

  test('adds a note although the goal changes meanwhile', async () => {
    await editor.runCommand('Goals: Add Note');
    await editor.inputBox('Add Note: faster-checkout');
    editor.edit(file('faster-checkout'), '400 ms at 50', '350 ms at 50');
    await editor.answer('A remark meanwhile');
    await expect.poll(history).toContain('A remark meanwhile');
  });

  test('keeps what was typed when a change depends on what changed meanwhile', async () => {
    await editor.runCommand('Goals: Unverify Criterion');
    await editor.question('Unverify Criterion: faster-checkout');
    editor.edit(file('faster-checkout'), '350 ms at 50', '300 ms at 50');
    await editor.pick(/^AC2/);
    await editor.answer('Typed meanwhile');
    await editor.dialog().waitFor();
    expect(history()).not.toContain('Typed meanwhile');
    expect(await editor.answerDialog('Try Again')).toContain('has changed since you saw it');
    await expect.poll(history).toContain('Typed meanwhile');
  });

  test('saves unsaved edits first', async () => {
    await editor.tidy();
    await editor.openFile(file('faster-checkout'));
    await expect.poll(() => editor.page.locator('.editor-instance .view-lines').innerText()).toMatch(/revision:\s8/);
    await typeInOpenFile('A remark of mine.');
    await editor.runCommand('Goals: Add Note');
    await editor.answerDialog('Save and Continue');
    await editor.answer('After saving');
    await expect.poll(history).toContain('After saving');
    expect(editor.read(file('faster-checkout'))).toContain('A remark of mine.');
  });

  test('lets a mistyped answer be corrected, and several files be ticked while searching', async () => {
    await editor.runCommand('Goals: Verify Criterion');
    await editor.pick(/^AC3/);
    await editor.answer('docs/nope.md', { prompt: 'Evidence for' });
    await editor.question('optional');
    await editor.pickMany([]);
    expect(await editor.answerDialog('Edit Answers')).toContain('no file "docs/nope.md"');

    await editor.pick(/^AC3/);
    await editor.question('Evidence for');
    await expect.poll(() => editor.field().inputValue()).toBe('docs/nope.md');
    await editor.field().fill('commit abc1234');
    await editor.field().press('Enter');
    await editor.question('optional');
    for (const path of ['docs/returns.md', 'README.md']) {
      await editor.field().fill(path.slice(0, -3));
      await expect.poll(editor.pickItems).toEqual([path, 'Use the text as typed']);
      await editor.tick(path);
    }
    await editor.pickMany([]);
    const criterion = () => /id: AC3[^]*id: AC4/.exec(editor.read(file('faster-checkout')))[0];
    await expect.poll(criterion).toContain('commit abc1234');
    for (const path of ['README.md', 'docs/returns.md']) expect(criterion()).toContain(path);
  });

  test('raises a used-up budget and resumes, keeping what was consumed', async () => {
    await editor.runCommand('Goals: Resume Goal');
    await editor.pick('cover-thumbnails');
    expect(await editor.answerDialog('Raise the limit and resume')).toContain('budget is used up');
    await editor.answer('lots');
    await editor.answer('26', { prompt: 'must be a number' });
    await expect.poll(() => editor.read(file('cover-thumbnails'))).toMatch(/state: active[^]*limit: 26\s+consumed: 20/);
    await editor.notification('cover-thumbnails is active');
    expect(await editor.statusBar().innerText()).not.toContain('recorded for');
  });

  test('pauses without saving, and the edits stay', async () => {
    await editor.openFile(file('returns-policy'));
    await typeInOpenFile('Not saved.');
    await editor.runCommand('Goals: Pause Goal');
    await editor.answerDialog('Pause Without Saving');
    await editor.answer(undefined, { prompt: 'Why pause?' });
    await expect.poll(() => editor.read(file('returns-policy'))).toContain('state: paused');
    expect(editor.read(file('returns-policy'))).not.toContain('Not saved.');
    expect(await editor.activeTab().getAttribute('class')).toContain('dirty');
  });

  test('pauses all active goals after one confirmation', async () => {
    await editor.runCommand('Goals: Pause All Active Goals');
    expect(await editor.answerDialog('Pause All')).toContain('Pause 2 active goals?');
    await editor.notification('Paused 2 goals');
    for (const id of ['faster-checkout', 'cover-thumbnails']) expect(editor.read(file(id))).toContain('state: paused');
    expect(editor.read(file('supplier-feed'))).toContain('state: blocked');
  });

  test('goes to a goal', async () => {
    await editor.runCommand('Goals: Go to Goal');
    await editor.pick('isbn-search');
    await expect.poll(() => editor.activeTab().innerText()).toContain('isbn-search');
  });
});
