import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { installExtension, startCodeServer, userFolders } from '../harness/code-server.mjs';
import { afterCommand, fireHook } from '../harness/hooks.mjs';
import { makeScratch, removeScratch } from '../harness/scratch.mjs';
import { openEditor } from '../ui/support/index.mjs';
import { connect } from '../unit/mcp/support.mjs';
import { copyBuildableSource, output } from './support.mjs';

let home, source, vsix, installed;

beforeAll(async () => {
  home = makeScratch();
  source = await copyBuildableSource(join(home, 'source'));
  await output(source, 'npm', 'run', 'package');
  vsix = join(source, 'mosaic-goals.vsix');
  installExtension(home, vsix);
  const folder = readdirSync(join(home, 'extensions')).find((name) => name.startsWith('mosaic-goals.'));
  installed = join(home, 'extensions', folder);
});
afterAll(() => removeScratch(home));

const stringsIn = (value) => (typeof value === 'string' ? [value] : Object.values(Object(value)).flatMap(stringsIn));

test('the package is under 1.5 MB and holds only what runs', () => {
  expect(statSync(vsix).size).toBeLessThan(1_500_000);
  expect(readdirSync(installed).filter((name) => !/^(\.|readme\.md$)/i.test(name))).toEqual([
    'dist',
    'media',
    'package.json',
  ]);
  const built = readdirSync(join(source, 'dist'));
  expect(readdirSync(join(installed, 'dist'))).toEqual(built.filter((name) => name !== 'record.js'));
});

test('the package holds every file that its manifest names', () => {
  const { main, icon, contributes } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  const isFile = (text) => /^[\w./-]+\.\w+$/.test(text) && existsSync(join(source, text));
  const named = [main, icon, ...stringsIn(contributes).filter(isFile)];
  expect(named.filter((path) => !existsSync(join(installed, path)))).toEqual([]);
});

test('the package carries the licences of what it bundles', () => {
  const notices = readFileSync(join(installed, 'dist/THIRD-PARTY-NOTICES'), 'utf8');
  for (const name of ['yaml', 'zod', 'chokidar', 'commander', 'preact']) {
    expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'));
  }
  expect(notices).toContain('Permission is hereby granted');
});

test('installed into a clean editor, it pauses a goal, and sets up agents that work on once the editor is gone', async () => {
  const server = await startCodeServer({ home });
  onTestFinished(server.stop);
  const editor = await openEditor({ server, sample: 'shop-api', extension: null });

  await editor.runCommand('Goals: Pause Goal');
  await editor.pick(/search-p95/);
  await editor.answer('Back on Monday');

  await expect.poll(() => editor.read('work/goals/search-p95/GOAL.md')).toMatch(/^state: paused$/m);
  expect(editor.read('work/goals/search-p95/HISTORY.md')).toContain('Back on Monday');

  await editor.runCommand('Goals: Set Up Agents');
  await editor.question('Choose what to set up');
  await editor.pickMany([]);
  await editor.pick('Write These Changes');
  await editor.notification('Restart your agents');
  await server.stop();
  for (const folder of ['data', 'extensions']) removeScratch(join(home, folder));

  const env = { ...process.env, ...userFolders(home) };
  const entry = JSON.parse(editor.read('.mcp.json')).mcpServers['mosaic-goals'];
  const { call } = await connect(editor.folder, { launch: { ...entry, env } });
  expect((await call('goal_brief', { goal: 'search-p95' })).text).toContain('Back on Monday');
  fireHook(editor.folder, env, afterCommand('note search-p95 --text Stopped'));
  expect(fireHook(editor.folder, env).stdout).toMatch(/"deny".*Back on Monday/);
});
