import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, inject, test } from 'vitest';
import { userFolders } from '../harness/code-server.mjs';
import { afterCommand, fireHook } from '../harness/hooks.mjs';
import { cliPath, filesUnder } from '../unit/cli/support.mjs';
import { connect } from '../unit/mcp/support.mjs';
import { openEditor, sharedEditor } from './support/index.mjs';
import { openPanel } from './support/panel.mjs';
import { retry } from './support/retry.mjs';

/** The editor hides its MCP commands while its AI features are off. */
const settings = { 'chat.disableAIFeatures': false, 'mosaicGoals.notifications': false };

describe('agents in the editor', () => {
  const files = {
    'run.log': '12 pages rendered',
    'AGENTS.md': '# House rules\n\nRun the tests.\n',
    '.cursor/mcp.json': '{\n  // Shared with the team\n  "mcpServers": {\n    "db": { "command": "db" }\n  }\n}\n',
  };
  const editor = sharedEditor({ sample: 'demo', files, settings });
  const env = { ...process.env, ...userFolders(inject('codeServer').home) };
  const rowText = (id) => editor.row(id).last().innerText();

  async function startSetUp() {
    await editor.clearNotifications();
    await editor.runCommand('Goals: Set Up Agents');
    await editor.question('Choose what to set up');
    await editor.pickMany([]);
  }

  async function withServer(action) {
    await editor.runCommand('MCP: List Servers');
    await editor.pick('Mosaic Goals');
    await editor.pick(action);
  }

  test('the MCP server is registered, and starts', async () => {
    await editor.openView();
    await editor.row('faster-checkout').waitFor();
    await withServer('Start Server');
    await editor.page.locator('.output-view').waitFor();
    // The editor opens its output once the server runs, at times before it has a channel for it.
    await retry(async (soon) => {
      await withServer('Show Output');
      await editor.page
        .getByText(/Discovered\s\d+\stools/)
        .first()
        .waitFor(soon);
    });
    await editor.runCommand('View: Toggle Panel Visibility');
  });

  test('Set Up Agents shows the changes, and writes nothing without consent', async () => {
    const before = filesUnder(editor.folder);
    await startSetUp();
    await editor.question('Write the changes');
    await editor.page.locator('.editor-instance').getByText('b/.mcp.json').waitFor();
    await editor.screenshot('set-up-agents');
    await editor.pick('Cancel');
    await editor.page.locator('.tab', { hasText: 'Set Up Agents' }).waitFor({ state: 'hidden' });
    expect(filesUnder(editor.folder)).toEqual(before);
  });

  test('with consent it adds to the files, and a second run has nothing to write', async () => {
    await startSetUp();
    await editor.pick('Write These Changes');
    await editor.answerNotification('Restart your agents', 'Show What Is Left');
    expect(await editor.answerDialog('OK')).toContain('/hooks');
    expect(editor.read('AGENTS.md')).toMatch(/^# House rules\n\nRun the tests\.\n[^]*goal_brief/);
    expect(editor.read('.cursor/mcp.json')).toMatch(/Shared with the team[^]*"db"/);

    const { command, args } = parseJson(editor.read('.vscode/mcp.json')).servers['mosaic-goals'];
    const launch = { command, env, args: args.map((arg) => arg.replace('${workspaceFolder}', editor.folder)) };
    const { call } = await connect(env.HOME, { launch });
    expect((await call('goal_list')).text).toContain('faster-checkout');
    expect(parseToml(editor.read('.codex/config.toml')).mcp_servers['mosaic-goals'].command).toBe(command);

    const before = filesUnder(editor.folder);
    await startSetUp();
    await editor.notification('Nothing had to be written');
    expect(filesUnder(editor.folder)).toEqual(before);
  });

  test('the person watches an agent work, pauses it, and sees when the pause has reached it', async () => {
    await editor.clearNotifications();
    const { call } = await connect(editor.folder);
    const act = (action, input) => call(`goal_${action}`, { goal: 'report', actor: 'agent-a', ...input });
    const criterion = ['Every page renders', 'The report is published'];
    await act('create', {
      objective: 'Publish the report',
      authorization: 'Please',
      scope: 'docs',
      owner: 'user',
      criterion,
    });
    const panel = await openPanel(editor, 'report');
    const shown = () => panel.view.locator('body').innerText();

    await act('task', { id: 'T1', status: 'in-flight' });
    await act('verify', { criterion: 'AC1', evidence: 'run.log' });
    await act('checkpoint', { text: 'All twelve pages render' });
    await expect.poll(shown).toContain('All twelve pages render');
    fireHook(editor.folder, env, afterCommand('brief report'));
    await expect.poll(shown).toMatch(/claude-code, seen (?:just now|\d+ min ago)/);
    await expect.poll(() => rowText('report')).toMatch(/1\/2.*claude-code/);

    await panel.button('Pause').click();
    await editor.answer('The figures are wrong', { prompt: 'Why pause?' });
    await expect.poll(shown).toContain('No agent has seen this pause yet');
    await expect.poll(() => rowText('report')).toContain('No agent has seen this pause yet');
    await editor.screenshot('agent-not-reached');

    const before = filesUnder(join(editor.folder, 'work'));
    expect(fireHook(editor.folder, env).stdout).toMatch(/"deny".*The figures are wrong/);
    await expect.poll(shown).toMatch(/Reached claude-code after \d+ (?:s|min)/);
    await expect.poll(() => rowText('report')).toContain('Reached claude-code');
    const refused = await act('intent', { text: 'Upload the report' });
    expect(refused).toMatchObject({ isError: true, text: expect.stringContaining('The figures are wrong') });
    expect((await act('resume')).data.unmet).toMatchObject([{ code: 'needs-user' }]);
    expect((await call('goal_brief', { goal: 'report' })).data).toMatchObject({ allowed: false, state: 'paused' });
    expect(filesUnder(join(editor.folder, 'work'))).toEqual(before);
    await editor.setTheme('light');
    await editor.screenshot('agent-reached');
  });

  test('Check Agent Set-Up says what works, and mends what does not', async () => {
    rmSync(join(editor.folder, '.codex/hooks.json'));
    await editor.runCommand('Goals: Check Agent Set-Up');
    await editor.quickInput().getByText('.codex/hooks.json is missing').waitFor({ timeout: 120_000 });
    expect(await editor.quickInput().innerText()).toMatch(/\.mcp\.json starts, with \d tools[^]*fired/);
    await editor.screenshot('check-agents');
    await editor.pick(/Codex: hooks/);
    await editor.pick('Write These Changes');
    await expect.poll(() => existsSync(join(editor.folder, '.codex/hooks.json'))).toBe(true);
  });

  test('Remove Agent Set-Up leaves the files as they were', async () => {
    await editor.runCommand('Goals: Remove Agent Set-Up');
    await editor.question('Choose what to remove');
    await editor.pickMany([]);
    await editor.pick('Write These Changes');
    await expect.poll(() => existsSync(join(editor.folder, '.github'))).toBe(false);
    for (const [file, text] of Object.entries(files)) expect(editor.read(file)).toBe(text);
  });

  test("the copy that agents start follows the extension's updates", async ({ skip }) => {
    const script = join(env.HOME, '.local/share/mosaic-goals/bin/cli.js');
    skip(!existsSync(script), 'mosaic-goal is on PATH, so no copy is made');
    writeFileSync(script, '// An earlier version');
    await editor.reload();
    await expect.poll(() => readFileSync(script).equals(readFileSync(cliPath))).toBe(true);
  });
});

test('Restricted Mode offers agents no server', async () => {
  const editor = await openEditor({ sample: 'demo', trusted: false, settings });
  await editor.openView();
  await editor.row('faster-checkout').waitFor();
  await editor.runCommand('MCP: List Servers');
  await expect.poll(editor.pickItems).toContain('Add Server');
  expect(await editor.pickItems()).not.toContain('Mosaic Goals');
});
