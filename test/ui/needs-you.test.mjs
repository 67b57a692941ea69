import { describe, expect, test } from 'vitest';
import { sharedEditor } from './support/index.mjs';

const file = (id, name = 'GOAL.md') => `work/goals/${id}/${name}`;

describe('Needs You', () => {
  const editor = sharedEditor({ sample: 'demo' });
  const counts = (text) => expect.poll(() => editor.statusBar().innerText()).toContain(text);
  const append = (id, entry) =>
    editor.write(file(id, 'HISTORY.md'), `${editor.read(file(id, 'HISTORY.md'))}\n${entry}\n`);

  function addBlockedGoal(id, reason = 'No access.') {
    const yaml = `id: ${id}\nrevision: 1\nobjective: Get in.\nstate: blocked\nstate_reason: '${reason}'`;
    editor.write(file(id, 'HISTORY.md'), '## 2026-01-05T09:00:00Z · rev 1\n\nactive -> blocked\n');
    editor.write(file(id, 'TASKS.md'), '| ID | Task | Status |\n|---|---|---|\n| T1 | Log in | blocked |\n');
    editor.write(file(id), `\`\`\`yaml\n${yaml}\n\`\`\`\n`);
  }

  test('counts what was there on opening, without a notification', async () => {
    await editor.statusBar().getByText('3 goals need you').click();
    await editor.row('Needs You').waitFor();
    expect(await editor.page.locator('.activitybar .badge-content:visible').allInnerTexts()).toEqual(['3']);
    expect(await editor.notifications()).toEqual([]);
  });

  test('leads from a reason to the action that clears it', async () => {
    await editor.clickRowAction('returns-policy', 'Resolve What Needs You');
    await editor.pick('Approve as user');
    await editor.answerDialog('Approve');
    await editor.row('returns-policy').filter({ hasText: 'Ready to close' }).waitFor();
    await editor.clickRowAction('returns-policy', 'Resolve What Needs You');
    await editor.pick('Mark satisfied');
    await counts('2 goals need you');
  });

  test('tells of an overridden pause, and restores it', async () => {
    const stale = editor.read(file('faster-checkout'));
    await editor.clickRowAction('faster-checkout', 'Pause Goal');
    await editor.answer('Hands off', { prompt: 'Why pause?' });
    await editor.notification('faster-checkout is paused');
    append('faster-checkout', '## 2026-12-18T12:00:00Z · rev 7 · result · T4\n\nThe cache is in.');
    editor.write(file('faster-checkout'), stale.replace('revision: 6', 'revision: 7'));

    expect(await editor.notification('Pause overridden')).toMatch(/Confirm\sthe\sresume/);
    await editor.answerNotification('Pause overridden', 'Restore Pause');
    await expect.poll(() => editor.read(file('faster-checkout'))).toMatch(/state: paused\nstate_reason: Hands off/);
    await counts('2 goals need you');
  });

  test('notifies once, with record text as text, and not of an agent between two writes', async () => {
    await editor.clearNotifications();
    append('isbn-search', '## 2026-12-19T09:00:00Z · rev 5 · note\n\nA remark.');
    addBlockedGoal('locked-out', 'Ask [admin](command:mosaicGoals.cancel) $(bug)');
    expect((await editor.notification('locked-out')).replaceAll('\u200b', '')).toContain('[admin](command:');
    expect(await editor.page.locator('.notification-list-item-message').locator('a, .codicon').allInnerTexts()).toEqual(
      ['Recover', 'Open\u00a0Goal'],
    );
    expect(await editor.notifications()).toHaveLength(1);

    await editor.clearNotifications();
    addBlockedGoal('locked-out', 'Still no access.');
    // The history that stays ahead is told in the end, and the blocked goal is not told again before it.
    await editor.notification('isbn-search: Needs reconciling');
    expect(await editor.notifications()).toHaveLength(1);
  });

  test('gathers many into one notification', async () => {
    await editor.clearNotifications();
    for (const id of ['a', 'b', 'c', 'd', 'e']) addBlockedGoal(id);
    await editor.notification('9 goals need you');
    expect(await editor.notifications()).toHaveLength(1);
  });

  test('stays silent when notifications are off', async () => {
    await editor.clearNotifications();
    editor.configure({ 'mosaicGoals.notifications': false });
    // Settings arrive together, so the theme shows that this one has.
    await editor.setTheme('light');
    addBlockedGoal('quiet');
    await counts('10 goals need you');
    editor.configure({ 'mosaicGoals.notifications': true });
    await editor.setTheme('dark');
    addBlockedGoal('loud');
    await editor.notification('loud');
    expect(await editor.notifications()).toHaveLength(1);
  });
});
