import { beforeEach, expect, test } from 'vitest';
import { commandJson, succeed } from '../unit/cli/support.mjs';
import { fileOf, sharedEditor } from './support/index.mjs';
import { openPanel } from './support/panel.mjs';

const editor = sharedEditor({ sample: 'demo', settings: { 'mosaicGoals.notifications': false } });
beforeEach(() => editor.tidy());

const asAgent = (...words) => succeed(editor.folder, ...words, '--as', 'docs-agent');

test('an approval that an agent relayed is shown as that, until the person confirms it', async () => {
  editor.addGoal('relayed', 'returns-policy');
  await asAgent('approve', 'relayed', '--owner', 'user', '--satisfy', '--authorization', 'Looks good to me');
  const panel = await openPanel(editor, 'relayed');
  await panel.hasState('Satisfied');
  await panel.section('Acceptance').getByText('Relayed by docs-agent').waitFor();
  await panel.entries.first().getByText('Relayed by docs-agent').waitFor();
  await editor.openView();
  await expect.poll(() => editor.rowTooltip('relayed')).toContain('Approval relayed by docs-agent');
  await editor.screenshot('relayed-approval');

  await panel.button('Confirm the approval').click();
  await panel.section('Acceptance').getByText('Direct').waitFor();
  expect((await succeed(editor.folder, 'show', 'relayed')).attention).toEqual([]);
});

test('a rejection hands the goal back, and the rework can be approved and satisfied in one step', async () => {
  editor.addGoal('reworked', 'returns-policy');
  const panel = await openPanel(editor, 'reworked');
  await panel.button('Reject').click();
  await editor.answer('Say who pays the postage', { prompt: 'What has to change?' });
  await panel.hasState('Active');
  await panel.section('Acceptance').getByText('Say who pays the postage').waitFor();
  expect((await commandJson(editor.folder, ['may-work', 'reworked'])).json.allowed).toBe(true);

  await asAgent('task', 'reworked', 'T4', '--status', 'done');
  await panel.view.getByText('The rework is ready for another look').waitFor();
  await editor.screenshot('reworked');
  await panel.button('Approve as user').click();
  await editor.answerDialog('Approve and Satisfy');
  await expect.poll(() => editor.read(fileOf('reworked'))).toContain('state: satisfied');
});

test('an amendment that an older GOAL.md overwrote is restored from the panel', async () => {
  editor.addGoal('amended', 'returns-policy');
  const older = editor.read(fileOf('amended'));
  const { revision } = await succeed(
    editor.folder,
    'amend',
    'amended',
    '--add',
    'It names the address.',
    '--authorization',
    'Add it',
  );
  editor.append(fileOf('amended', 'HISTORY'), `\n## 2027-01-05T10:00:00Z · rev ${revision}\n\nWent on.\n`);
  editor.write(fileOf('amended'), older.replace(/^revision: \d+/m, `revision: ${revision}`));
  const panel = await openPanel(editor, 'amended');
  await panel.button('Restore what was lost').click();
  await editor.pick('Restore it');
  await panel.row('Acceptance', 'It names the address.').waitFor();
});
