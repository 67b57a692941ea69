import { afterEach, expect, inject, test } from 'vitest';
import { userFolders } from '../harness/code-server.mjs';
import { cli, command, succeed } from '../unit/cli/support.mjs';
import { seriousViolations } from './support/axe.mjs';
import { fileOf, sharedEditor } from './support/index.mjs';
import { newGoalForm } from './support/new-goal.mjs';
import { openPanel } from './support/panel.mjs';

const editor = sharedEditor({ settings: { 'mosaicGoals.quietAfter': '1d' } });
afterEach(() => editor.tidy());

const agent = (...args) => succeed(editor.folder, ...args, '--as', 'agent-a');
const shown = (id) => succeed(editor.folder, 'show', id);
/** A snooze is kept in the state folder of the editor's user. */
const inbox = () => JSON.parse(cli(editor.folder, ['inbox', '--json'], userFolders(inject('codeServer').home)).stdout);
const lastEntry = async (id) => (await shown(id)).history.at(-1);
const answered = (id, reason) =>
  expect.poll(() => lastEntry(id)).toMatchObject({ reason, own: { action: 'answer', authority: 'direct' } });

const create = (id, objective = `Ship ${id}`) =>
  agent(
    'create',
    id,
    '--objective',
    objective,
    '--owner',
    'user',
    '--authorization',
    'Please',
    '--scope',
    'docs',
    '--criterion',
    'It renders',
    'It is right',
    '--limit',
    '10',
    '--unit',
    'runs',
  );
const ask = (id, question) => agent('ask', id, '--question', question, '--option', 'eu', 'us', '--task', 'T1');

async function openOverview() {
  await editor.runCommand('Goals: Overview');
  await editor.activeTab().filter({ hasText: 'Goals Overview' }).waitFor();
  const view = await editor.onlyWebview();
  await view.getByRole('table').waitFor();
  return {
    view,
    need: (id) => view.getByRole('listitem', { name: new RegExp(`^${id}:`) }),
    row: (id) => view.getByRole('row').filter({ has: view.getByRole('button', { name: id, exact: true }) }),
    changes: view.getByRole('region', { name: 'Changed since you last looked' }),
    evaluate: (callback) => view.locator('body').evaluate(callback),
  };
}

test('a question is answered from the notification, the row and the panel', async () => {
  await create('region');
  await editor.openView();
  await editor.row('region').waitFor();

  await ask('region', 'Which region is first?');
  await editor.answerNotification('Which region is first?', 'us');
  await answered('region', 'us');

  await ask('region', 'Which is second?');
  await expect.poll(() => editor.row('region').innerText()).toContain('Which is second?');
  await editor.clickRowAction('region', 'Resolve What Needs You');
  await editor.answer('Neither: use Asia', { prompt: 'Which is second?' });
  await answered('region', 'Neither: use Asia');

  await ask('region', 'Which is last?');
  const panel = await openPanel(editor, 'region');
  await editor.clearNotifications();
  await panel.section('Needs you').getByRole('textbox').fill('The rest');
  await panel.section('Needs you').getByRole('textbox').press('Enter');
  await answered('region', 'The rest');
  await panel.hasState('Active');
});

test('the Overview is live, keeps a half-typed answer, and is worked by keyboard from the top', async () => {
  editor.configure({ 'mosaicGoals.notifications': false });
  const markup = '</script><img src=x> & <b>bold</b>';
  for (const id of ['alpha', 'beta']) await create(id, markup);
  await ask('alpha', `Where? ${markup}`);
  await ask('beta', 'Where else?');
  await editor.row('beta').filter({ hasText: 'Where else?' }).waitFor();
  const page = await openOverview();
  expect(await page.need('alpha').innerText()).toContain(markup);

  await page.need('beta').getByRole('textbox').fill('Some');
  await page.view.getByRole('button', { name: 'Mark as seen' }).click();
  await page.changes.waitFor({ state: 'detached' });
  await page.need('beta').getByRole('textbox').click();
  await agent('verify', 'beta', 'AC1', '--evidence', 'seen');
  await agent('spend', 'beta', '--amount', '4');
  await expect.poll(() => page.row('beta').innerText()).toMatch(/1 of 2 · stated[^]*4 of 10 runs/);
  expect(await page.changes.innerText()).toContain('Verified AC1. Spent 4 runs.');
  await command(editor.folder, ['verify', 'beta', 'AC2', '--run', 'exit 1', '--as', 'agent-a']);
  await expect.poll(() => page.row('beta').innerText()).toContain('1 of 2 · 1 stated, 1 failed');
  const { keyboard } = editor.page;
  await keyboard.type('where cold');

  await page.need('alpha').focus();
  for (const key of ['Tab', 'Tab', 'Enter']) await keyboard.press(key);
  await answered('alpha', 'eu');
  await expect.poll(() => page.evaluate(() => document.activeElement.ariaLabel)).toBe('beta: Question');
  for (const key of ['Enter', 'Tab', 'Tab', 'Tab', 'Tab', 'Enter']) await keyboard.press(key);
  await answered('beta', 'Somewhere cold');
  await page.view.getByRole('heading', { name: 'Nothing needs you' }).waitFor();
});

test('a quiet goal needs you until it is snoozed, for the inbox too', async () => {
  editor.addGoal('forgotten', 'faster-checkout');
  for (const file of ['HISTORY', 'GOAL']) editor.edit(fileOf('forgotten', file), /\b20\d\d(?=-\d\d-\d\d)/g, '2020');
  await editor.row('forgotten').filter({ hasText: 'Quiet' }).waitFor();
  expect(inbox()).toMatchObject([{ goal: 'forgotten', kind: 'quiet' }]);

  const page = await openOverview();
  await page.need('forgotten').getByRole('button', { name: 'Copy Resume Prompt' }).click();
  await editor.statusBar().getByText('Copied the prompt for forgotten').waitFor();
  await page.need('forgotten').getByRole('button', { name: 'Snooze' }).click();
  await editor.pick('For a day');
  await page.need('forgotten').waitFor({ state: 'detached' });
  expect(inbox()).toEqual([]);
});

test('New Goal is one form that keeps what was typed, and ends with a prompt for an agent', async () => {
  await editor.runCommand('Goals: New Goal');
  let form = await newGoalForm(editor);
  await form.fill({ Objective: 'Ship region', 'Check AC1': 'The tests pass', 'Command for AC1': 'npm test' });
  await form.button('Add Criterion').click();
  await form.fill({ 'Check AC2': 'The notes read well', 'Budget limit': '1,000', Id: 'region' });
  await form.view.getByText('work/goals/region exists already.').waitFor();
  await form.view.getByRole('region', { name: 'Similar goals' }).getByRole('button', { name: 'region' }).waitFor();
  await editor.page.keyboard.press('Escape');
  await editor.tidy();

  await editor.runCommand('Goals: New Goal');
  form = await newGoalForm(editor);
  await form.button('Create Goal').click();
  await form.view.getByText('Say what may be changed.').waitFor();
  await form.view.getByText('Give a number, such as 40 or 2.5.').waitFor();
  expect(await seriousViolations(form)).toEqual([]);
  await editor.screenshot('new-goal');
  await form.fill({ Scope: 'src only', 'Budget limit': '40', 'What it counts': 'runs', Id: '' });
  await form.button('Create Goal').click();
  await form.button('Copy Prompt for Agent').click();
  await form.view.getByRole('status').filter({ hasText: 'Copied.' }).waitFor();
  expect(await form.view.locator('pre').innerText()).toMatch(/^Continue the goal in .*ship-region/);
  expect(await shown('ship-region')).toMatchObject({
    scope: expect.stringContaining('src only'),
    criteria: [{ check: 'The tests pass', command: 'npm test' }, { check: 'The notes read well' }],
    budget: { meters: [{ limit: 40, unit: 'runs' }] },
  });
});

test('the Overview has no serious axe finding in any theme, and fits 400 pixels', async () => {
  await create('omega');
  await ask('omega', 'Which region?');
  const page = await openOverview();
  await page.need('omega').waitFor();
  await expect.poll(() => page.evaluate(() => [...document.fonts].map(({ status }) => status))).toEqual(['loaded']);
  for (const theme of ['light', 'high-contrast', 'dark']) {
    await editor.setTheme(theme);
    await page.view.locator(`body[data-vscode-theme-kind="vscode-${theme}"]`).waitFor();
    expect(await seriousViolations(page), theme).toEqual([]);
  }
  await editor.runCommand('View: Toggle Primary Side Bar Visibility');
  await editor.page.setViewportSize({ width: 448, height: 900 });
  await expect.poll(() => page.evaluate(() => innerWidth)).toBeLessThanOrEqual(400);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth)).toBe(
    0,
  );
  expect(await seriousViolations(page)).toEqual([]);
});
