import { beforeEach, describe, expect, test } from 'vitest';
import { commandJson, succeed } from '../unit/cli/support.mjs';
import { fileOf, sharedEditor } from './support/index.mjs';
import { openPanel } from './support/panel.mjs';

const editor = sharedEditor({ sample: 'demo', settings: { 'mosaicGoals.notifications': false } });
beforeEach(() => editor.tidy());

const show = (id) => succeed(editor.folder, 'show', id);
const asAgent = (name, ...args) => succeed(editor.folder, ...args, '--as', name);

async function panelOfNew(id, demoGoal) {
  editor.addGoal(id, demoGoal);
  return openPanel(editor, id);
}

describe('a sign-off', () => {
  test('goes back to the agent with the objection, returns after the rework, and closes in one step', async () => {
    const panel = await panelOfNew('rework', 'returns-policy');
    const needsYou = panel.section('Needs you');
    await panel.button('Reject').click();
    await editor.answer('Say who pays the postage', { prompt: 'What has to change?' });
    await panel.hasState('Active');
    expect(await needsYou.count()).toBe(0);
    await panel.section('Acceptance').getByText('Say who pays the postage').waitFor();
    await editor.screenshot('rejected');
    expect((await commandJson(editor.folder, ['may-work', 'rework'])).status).toBe(0);

    const { id } = (await show('rework')).tasks.find(({ status }) => status === 'ready');
    await asAgent('docs-agent', 'task', 'rework', id, '--status', 'done');
    await asAgent('docs-agent', 'verify', 'rework', 'AC1', '--evidence', 'Read it through again');
    await asAgent('docs-agent', 'wait', 'rework', '--condition', 'Another look', '--owner', 'user');
    await needsYou.getByText('Sign-off awaited').waitFor();
    expect(await panel.section('Acceptance').innerText()).not.toContain('stale');

    await panel.button('Approve as user').click();
    await editor.answerDialog('Approve and Satisfy');
    await panel.hasState('Satisfied');
  });
});

describe('the task list', () => {
  const tasksOf = async (id) => Object.fromEntries((await show(id)).tasks.map((task) => [task.id, task]));

  test('gives a new task its id when it is written, and opens a list with its items ticked', async () => {
    const panel = await panelOfNew('tasks', 'faster-checkout');
    await panel.button('Add a task').click();
    await editor.question('What is the task?');
    await asAgent('backend-agent', 'task', 'tasks', '--title', 'The agent’s');
    await editor.answer('Mine', { prompt: 'What is the task?' });
    await editor.answer(undefined, { prompt: 'Which criteria' });
    await editor.answer(undefined, { prompt: 'Which tasks come first' });
    await panel.row('Tasks', 'Mine').waitFor();
    expect(await tasksOf('tasks')).toMatchObject({ T7: { title: 'The agent’s' }, T8: { title: 'Mine' } });

    async function change(list, prompt, ticked) {
      await panel.choose('Actions for T4', 'Change');
      await editor.pick(list);
      await editor.question(prompt);
      await expect.poll(async () => (await editor.tickedItems()).map((label) => label.split(/\W/)[0])).toEqual(ticked);
    }
    await change('Dependencies', 'Which tasks come first', ['T1', 'T3']);
    await editor.pickMany([/^T2/]);
    await panel.row('Tasks', /T4[^]*Needs\W*T1, T2, T3|T4[^]*Needs\W*T1, T3, T2/).waitFor();
    await change('Criteria', 'Which criteria', ['AC2', 'AC3']);
    for (const label of [/^AC2/, /^AC3/]) await editor.untick(label);
    await editor.field().press('Enter');
    await expect.poll(async () => (await tasksOf('tasks')).T4.criteria).toEqual([]);
  });

  test('warns of a task that is finished before what it needs', async () => {
    const panel = await panelOfNew('early', 'faster-checkout');
    await panel.choose('Actions for T5', 'Mark done');
    expect(await editor.notification('T5')).toContain('T4');
  });
});

describe('what the panel shows', () => {
  test('does not count stale evidence', async () => {
    const panel = await panelOfNew('counted', 'faster-checkout');
    editor.write('counted.txt', 'passed');
    await asAgent('backend-agent', 'verify', 'counted', 'AC4', '--evidence', 'counted.txt');
    await panel.section('Acceptance').getByText('3 of 4 verified').waitFor();
    editor.write('counted.txt', 'failed');
    await panel.section('Acceptance').getByText('2 of 4 verified, 1 stale').waitFor();
    expect((await panel.view.locator('body').innerText()).match(/Since AC4 was verified/g)).toHaveLength(1);
    await editor.openView();
    await editor
      .sideBar()
      .getByRole('treeitem', { name: /^counted, .*2 of 4 verified, 1 stale/ })
      .last()
      .waitFor();
  });

  test('says what it could not read, as the tree does, with a way to set it', async () => {
    editor.addGoal('blurred', 'faster-checkout');
    editor.edit(fileOf('blurred'), 'status: pending', 'status: so-so');
    editor.edit(fileOf('blurred', 'TASKS'), '| ready |', '| whenever |');
    const panel = await openPanel(editor, 'blurred');
    await panel.section('Acceptance').getByText('2 of 4 verified, 1 not read').waitFor();
    await panel.section('Tasks').getByText('3 of 6 finished, 1 not read').waitFor();
    await editor.openView();
    await editor.expand('blurred');
    await editor.screenshot('not-read');
    await panel.button('Mark pending: AC3').click();
    await panel.section('Acceptance').getByText('Not read').first().waitFor({ state: 'detached' });
    await editor.clickRowAction(/^T6 /, 'Set Status');
    await editor.pick('done');
    await panel.section('Tasks').getByText('4 of 6 finished').waitFor();
    await editor.collapse('blurred');
  });

  test('has no negative budget, and no word of a used-up one after its limit is raised', async () => {
    const panel = await panelOfNew('spent', 'faster-checkout');
    await asAgent('backend-agent', 'spend', 'spent', '--amount', '12.5');
    await panel.section('Budget').getByText('17.5 of 12').waitFor();
    expect(await panel.view.locator('body').innerText()).not.toMatch(/-5\.5/);
    await panel.button('Set limit').click();
    await editor.answer('30');
    await panel.section('Budget').getByText('12.5 left').waitFor();
    await editor.screenshot('limit-raised');
    expect((await panel.view.locator('.reason, .notice').allInnerTexts()).join().match(/was raised/g)).toHaveLength(1);
    const above = [panel.header, panel.view.locator('.reason'), panel.section('Needs you')];
    expect((await Promise.all(above.map((part) => part.allInnerTexts()))).join()).not.toMatch(/is used up/i);
  });

  test('offers to restore a pause that an older GOAL.md has replaced', async () => {
    const panel = await panelOfNew('older', 'faster-checkout');
    const older = editor.read(fileOf('older'));
    await succeed(editor.folder, 'pause', 'older', '--reason', 'Hands off');
    await panel.hasState('Paused');
    editor.write(fileOf('older'), older);
    await panel.button('Restore Pause').waitFor();
    expect(await panel.section('Needs you').innerText()).not.toContain('Needs reconciling');
    await panel.button('Restore Pause').click();
    await panel.section('Needs you').waitFor({ state: 'detached' });
    expect(editor.read(fileOf('older'))).toContain('state: paused');
  });
});
