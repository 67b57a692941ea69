import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { installExtension, startCodeServer } from '../harness/code-server.mjs';
import { makeScratch, removeScratch } from '../harness/scratch.mjs';
import { openEditor } from '../ui/support/index.mjs';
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

test('installed into a clean editor, it pauses a goal', async () => {
  const server = await startCodeServer({ home });
  onTestFinished(server.stop);
  const editor = await openEditor({ server, sample: 'shop-api', extension: null });

  await editor.runCommand('Goals: Pause Goal');
  await editor.pick(/search-p95/);
  await editor.answer('Back on Monday');

  await expect.poll(() => editor.read('work/goals/search-p95/GOAL.md')).toMatch(/^state: paused$/m);
  expect(editor.read('work/goals/search-p95/HISTORY.md')).toContain('Back on Monday');
});
