import { execFileSync, spawn } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { afterCommand, fireHook } from '../harness/hooks.mjs';
import { makeScratch, makeWorkspace, removeScratch, writeFiles } from '../harness/scratch.mjs';
import { root } from '../harness/system.mjs';
import { copyBuildableSource, copySource, output } from './support.mjs';

async function tarball(scratch) {
  const source = await copyBuildableSource(join(scratch, 'source'));
  await output(source, 'npm', 'pack', '--pack-destination', scratch);
  const name = readdirSync(scratch).find((file) => file.endsWith('.tgz'));
  return join(scratch, name);
}

async function gitUrl(scratch) {
  const source = await copySource(join(scratch, 'source'));
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
  const git = (...args) => output(source, 'git', ...settings.flatMap((setting) => ['-c', setting]), ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '--no-verify', '--quiet', '--message=Source');
  return `git+${pathToFileURL(source)}`;
}

function startMcp(command, workspace) {
  const server = spawn(command, ['-C', workspace, 'mcp'], { cwd: workspace, stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => void server.kill());
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  async function request(id, method, params) {
    send({ id, method, params });
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const message = JSON.parse(line.value);
      if (message.id === id) return message;
    }
    throw new Error(`The server ended without answering ${method}.`);
  }
  return { send, request };
}

describe.each([
  ['a tarball', tarball],
  ['a git URL', gitUrl],
])('the command line, installed from %s', (_name, makePackage) => {
  let scratch, modules, command;
  const sampleCopy = (name) => makeWorkspace(join(scratch, name), { sample: 'shop-api' });
  const cli = (workspace, ...args) => output(scratch, command, '-C', workspace, ...args);

  beforeAll(async () => {
    scratch = makeScratch();
    const project = makeWorkspace(join(scratch, 'project'), { files: { 'package.json': '{}' } });
    await output(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', await makePackage(scratch));
    removeScratch(join(scratch, 'source'));
    modules = join(project, 'node_modules');
    command = join(modules, '.bin/mosaic-goal');
  });
  afterAll(() => removeScratch(scratch));

  test('holds its bundles and notices, and needs no other package', () => {
    const list = (folder) => readdirSync(join(modules, folder)).filter((name) => !name.startsWith('.'));
    expect(list('.')).toEqual(['mosaic-goals']);
    expect(list('mosaic-goals').filter((name) => name !== 'README.md')).toEqual(['dist', 'package.json']);
    expect(list('mosaic-goals/dist')).toEqual([
      'THIRD-PARTY-NOTICES',
      'cli-main.js',
      'cli.js',
      'mcp.js',
      'record.js',
      'types',
    ]);
  });

  test("runs the manual's example of the record module, whose types are real", async () => {
    const project = join(modules, '..');
    const [, example] = /```js\n([^`]+)```/.exec(readFileSync(join(root, 'docs/library.md'), 'utf8'));
    writeFiles(project, {
      'example.mjs': example,
      'wrong.mjs': example.replace('goal.state !==', 'goal.revision ==='),
    });
    const workspace = sampleCopy('library');
    expect(await output(workspace, process.execPath, join(project, 'example.mjs'))).toBe('soft-deletes is paused\n');

    const flags = ['--noEmit', '--checkJs', '--strict', '--skipLibCheck', '--module', 'node16', '--types', 'node'];
    const tsc = [
      join(root, 'node_modules/typescript/bin/tsc'),
      ...flags,
      '--typeRoots',
      join(root, 'node_modules/@types'),
    ];
    const { stdout } = await output(project, process.execPath, ...tsc, 'example.mjs', 'wrong.mjs').catch(
      (error) => error,
    );
    expect(stdout.match(/^\S+\.mjs(?=\(.*error)/gm)).toEqual(['wrong.mjs']);
  });

  test('lists goals', async () => {
    const goals = JSON.parse(await cli(sampleCopy('list'), 'list', '--json'));
    expect(goals).toHaveLength(4);
    expect(goals).toContainEqual(expect.objectContaining({ id: 'search-p95', state: 'waiting', revision: 2 }));
  });

  test('pauses a goal', async () => {
    const workspace = sampleCopy('pause');
    await cli(workspace, 'pause', 'search-p95', '--reason', 'Back on Monday');
    const read = (file) => readFileSync(join(workspace, 'work/goals/search-p95', file), 'utf8');
    expect(read('GOAL.md')).toMatch(/^state: paused$/m);
    expect(read('HISTORY.md')).toContain('Back on Monday');
  });

  test('sets up a hook that stops a paused agent, in a shell that does not have the package on its PATH', async () => {
    const workspace = makeWorkspace(join(scratch, 'hooks'), { sample: 'demo' });
    const env = { ...process.env, HOME: join(scratch, 'home') };
    execFileSync(command, ['init', '--client', 'claude-code'], { cwd: workspace, env });
    expect(fireHook(workspace, env, afterCommand('brief faster-checkout')).stdout).toBe('');
    await cli(workspace, 'pause', 'faster-checkout', '--reason', 'Back on Monday');
    expect(fireHook(workspace, env).stdout).toMatch(/"deny".*Back on Monday/);
  });

  test('serves MCP', { timeout: 60_000 }, async () => {
    const { send, request } = startMcp(command, sampleCopy('mcp'));
    const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
    expect(await request(1, 'initialize', hello)).toHaveProperty('result.capabilities.tools');
    send({ method: 'notifications/initialized' });
    const { result } = await request(2, 'tools/list', {});
    expect(result.tools.map(({ name }) => name)).toContainEqual(expect.stringContaining('pause'));
  });
});
