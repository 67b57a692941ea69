import { expect, test } from 'vitest';
import { openEditor } from './support/index.mjs';
import { newGoalForm } from './support/new-goal.mjs';
import { panelOf } from './support/panel.mjs';

const folder = 'work/goals/report';

test('a goal lives its whole life without a file being opened', { timeout: 360_000 }, async () => {
  const editor = await openEditor({
    files: { 'report.md': 'First draft\n' },
    settings: { 'mosaicGoals.notifications': false },
  });
  const panel = panelOf(editor);
  const record = () => ['GOAL', 'TASKS', 'HISTORY'].map((name) => editor.read(`${folder}/${name}.md`));
  const type = (prompt, text) => editor.answer(text, { prompt });
  const pick = async (prompt, label) => {
    await editor.question(prompt);
    await editor.pick(label);
  };

  // Create.
  await editor.runCommand('Goals: New Goal');
  const form = await newGoalForm(editor);
  await form.fill({
    Objective: 'Write the quarterly report',
    'Check AC1': 'The report covers the quarter',
    Scope: 'The report alone',
    'Signed off by': 'reviewer',
    Id: 'report',
  });
  await form.button('Create Goal').click();
  await form.button('Open Goal').click();
  await editor.activeTab().filter({ hasText: 'report' }).waitFor();
  await editor.onlyWebview();
  await panel.hasState('Active');
  await panel.section('Before it is satisfied').getByText('2 to go').waitFor();

  // Work.
  await panel.choose('Actions for T1', 'Start');
  await panel.row('Tasks', 'In flight').waitFor();

  // Pause and resume.
  await panel.button('Pause').click();
  await type('Why pause', 'Figures are late');
  await panel.hasState('Paused');
  await panel.button('Resume').click();
  expect(await editor.answerDialog('Resume')).toContain('Figures are late');
  await panel.hasState('Active');
  await editor.clearNotifications();

  // Wait and wake.
  await panel.choose('Actions for T1', 'Mark done');
  await panel.row('Tasks', 'Done').waitFor();
  await panel.choose('More actions', 'Wait for an Answer or Event');
  await type('What ends the wait', 'Finance sends the totals');
  await type('Who is it waiting on', 'finance');
  await type('By when', '2020-01-31');
  await type('if the deadline passes', '');
  expect(await editor.answerDialog('Edit Answers')).toContain('has passed already');
  await type('What ends the wait');
  await type('Who is it waiting on');
  await type('By when', '');
  await panel.hasState('Waiting');
  await panel.button('Wake').click();
  await type('What happened', 'The totals arrived');
  await type('A new task', 'Add the totals');
  await type('1 added', '');
  await panel.hasState('Active');
  await panel.row('Tasks', 'Add the totals').waitFor();
  expect(await panel.section('Wait').count()).toBe(0);
  await editor.clearNotifications();

  // Verify, then change the file.
  await panel.checkbox('AC1').click();
  await pick('Evidence for AC1', 'report.md');
  await editor.question('Which delivered files');
  await editor.pickMany([]);
  await panel.row('Acceptance', /Pinned/).waitFor();
  expect(await panel.checkbox('AC1').isChecked()).toBe(true);
  editor.write('report.md', 'Second draft\n');
  await panel.row('Acceptance', 'Stale').waitFor();

  // Be refused.
  const before = record();
  await panel.choose('More actions', 'Mark Goal Satisfied');
  const refusal = await editor.answerDialog('Cancel');
  expect(refusal).toContain('report.md');
  expect(refusal).toContain('reviewer');
  expect(record()).toEqual(before);

  // Verify again, approve, satisfy.
  await panel.button('Verify AC1').click();
  await type('Evidence for AC1', 'report.md');
  await editor.question('Which delivered files');
  await editor.pickMany([]);
  await panel.row('Acceptance', /Pinned/).waitFor();
  await panel.button('Approve as reviewer').click();
  await editor.answerDialog('Approve');
  await panel.row('Acceptance', /reviewer\s*Approved\s*Direct/).waitFor();
  await panel.button('Mark satisfied').click();
  await panel.hasState('Satisfied');
  await editor.clearNotifications();

  // Reopen.
  await panel.choose('More actions', 'Reopen Goal');
  await pick('Which criterion no longer holds', /^AC1/);
  await type('Why reopen', 'March is missing');
  await panel.hasState('Active');
  await panel.row('Acceptance', 'Failed').waitFor();
  await panel.row('Acceptance', 'Approval is stale').waitFor();
  await editor.screenshot('whole-life');

  await panel.view.getByLabel('Filter by kind').selectOption('Transitions');
  await expect
    .poll(() => panel.entries.locator('b', { hasText: '→' }).allInnerTexts())
    .toEqual([
      'Satisfied → Active',
      'Active → Satisfied',
      'Waiting → Active',
      'Active → Waiting',
      'Paused → Active',
      'Active → Paused',
    ]);
  expect(record()[0]).toMatch(/^revision: 12$/m);
  expect(await panel.section('Changed since you last looked').count()).toBe(0);
});
