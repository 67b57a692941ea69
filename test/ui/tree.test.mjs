import { describe, expect, test } from 'vitest';
import { sharedEditor } from './support/index.mjs';
import { newGoalForm } from './support/new-goal.mjs';

const checkout = 'work/goals/faster-checkout/GOAL.md';
const editor = sharedEditor({ sample: 'demo' });

describe('the tree of the demo', () => {
  const selected = () => editor.sideBar().locator('[aria-selected="true"] .label-name').allInnerTexts();

  test('groups the goals, with the closed ones collapsed', async () => {
    await editor.openView();
    await expect
      .poll(editor.rowLabels)
      .toEqual([
        ...['Needs You', 'cover-thumbnails', 'returns-policy', 'supplier-feed'],
        ...['Active', 'faster-checkout', 'Waiting', 'returns-policy', 'Blocked', 'supplier-feed'],
        ...['Paused', 'cover-thumbnails', 'Satisfied', 'Canceled'],
      ]);
    expect(await editor.row('faster-checkout').innerText()).toContain('2/4');
    expect(await editor.rowActions('faster-checkout')).toEqual(['Pause Goal']);
  });

  test('shows record text in a tooltip as text', async () => {
    const text = '[go](command:mosaicGoals.cancel) ![x](https://example.com/x.png) $(bug) **bold** <b>tag</b>';
    editor.write(
      checkout,
      editor.read(checkout).replace(/^objective: .*/m, () => `objective: '${text}'`),
    );
    const tooltip = async () => (await editor.rowTooltip('faster-checkout')).replaceAll('\u200b', '');
    await expect.poll(tooltip).toContain(text);
    expect(await tooltip()).toContain('Next action: T4 - cache tax rates');
    expect(
      await editor.page.locator('.monaco-hover:visible .hover-contents').locator('a, img, b, .codicon').count(),
    ).toBe(0);
  });

  test('jumps to a task’s line and keeps that row selected through an outside write', async () => {
    await editor.expand('faster-checkout');
    await editor.clickRow(/^T4 /);
    await expect.poll(() => editor.activeTab().innerText()).toContain('TASKS.md');
    await expect.poll(() => editor.statusBar().innerText()).toContain('Ln 8,');
    editor.write(checkout, editor.read(checkout).replace('A profile names', 'A trace names'));
    await editor.row(/^AC1 A trace/).waitFor();
    expect(await selected()).toEqual(['T4 Cache tax rates by region']);
  });

  test('changes a task from its context menu', async () => {
    await editor.clickRowMenu(/^T6 /, 'Add or Change Task');
    await editor.pick('Mark done');
    await expect.poll(() => editor.row(/^T6 /).getAttribute('aria-label')).toMatch(/, done/);
  });

  test('verifies a criterion from its context menu, with a file picked as evidence', async () => {
    await editor.clickRowMenu(/^AC4 /, 'Verify Criterion');
    await editor.pick('Verify');
    await expect.poll(editor.pickItems).toContain('docs/returns.md');
    const offered = await editor.pickItems();
    expect(offered[0]).toContain('faster-checkout/evidence/');
    expect(offered.filter((path) => path.endsWith('GOAL.md'))).toEqual([]);
    await editor.pick('docs/returns.md');
    await editor.question('optional');
    await editor.pickMany([]);
    await expect.poll(() => editor.row(/^AC4 /).getAttribute('aria-label')).toMatch(/, verified/);
    editor.write('docs/returns.md', 'Changed afterwards.');
    await expect.poll(() => editor.row(/^AC4 /).getAttribute('aria-label')).toMatch(/, evidence stale/);
  });

  test('follows the open file, into a collapsed group', async () => {
    await editor.openFile('isbn-search/GOAL.md');
    await expect.poll(selected).toEqual(['isbn-search']);
  });

  test('filters by text and by state', async () => {
    await editor.runCommand('Goals: Filter by Text');
    await editor.answer('gift');
    await expect.poll(editor.rowLabels).toEqual(['Canceled', 'gift-card-ledger']);
    await expect.poll(() => editor.sideBar().innerText()).toContain('1 of 6 goals: “gift”');
    await editor.runCommand('Goals: Clear Filter');
    await editor.runCommand('Goals: Filter by State');
    await editor.pickMany(['Blocked']);
    await expect.poll(editor.rowLabels).toEqual(['Needs You', 'supplier-feed', 'Blocked', 'supplier-feed']);
  });
});

test('a goal stays expanded and selected when it is paused and resumed from its row', async () => {
  await editor.runCommand('Goals: Clear Filter');
  await editor.collapse('Needs You');
  await editor.collapse('faster-checkout');
  editor.addGoal('by-row', 'faster-checkout');
  const row = () => editor.row('by-row');
  await row().click();
  await editor.expand('by-row');
  await editor.row('Acceptance').waitFor();
  await editor.clickRowAction('by-row', 'Pause Goal');
  await editor.answer('Staging is needed', { prompt: 'Why pause?' });
  await expect.poll(() => row().getAttribute('aria-label')).toContain('Paused');
  await expect.poll(() => row().getAttribute('aria-expanded')).toBe('true');
  await expect.poll(() => row().getAttribute('aria-selected')).toBe('true');

  await editor.clickRowAction('by-row', 'Resume Goal');
  expect(await editor.answerDialog('Resume')).toContain('Staging is needed');
  await expect.poll(() => row().getAttribute('aria-label')).toContain('Active');
});

test('an empty workspace is welcomed, and leads to a first goal', async () => {
  await editor.replaceWorkspace({});
  await editor.sideBar().locator('.welcome-view').getByRole('button', { name: 'New Goal' }).click();
  const form = await newGoalForm(editor);
  await form.fill({
    Objective: 'Ship the beta',
    Id: '../outside',
    Scope: 'src only',
    'Check AC1': 'Tests pass, twice',
  });
  await form.field('Check AC1').press('Enter');
  await form.fill({ 'Check AC2': 'Notes are written' });
  await form.view.getByText('leads outside').waitFor();
  await form.fill({ Id: 'ship-beta' });
  await form.button('Create Goal').click();

  await form.view.getByText('work/goals/ship-beta. No agent was started').waitFor();
  await expect.poll(() => editor.row('ship-beta').innerText()).toContain('0/2');
  expect(editor.read('work/goals/ship-beta/GOAL.md')).toContain('Tests pass, twice');

  await form.button('Create Another').click();
  await form.fill({ Objective: 'Ship the beta!' });
  await form.view.getByRole('region', { name: 'Similar goals' }).getByRole('button', { name: 'ship-beta' }).waitFor();
});
