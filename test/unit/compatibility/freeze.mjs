// Usage: node test/unit/compatibility/freeze.mjs <built checkout of a release> <name>
// Writes test/fixtures/releases/<name>: what that release offers, and records that it wrote.
import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { makeScratch, makeWorkspace, removeScratch, writeFiles } from '../../harness/scratch.mjs';
import { root } from '../../harness/system.mjs';
import { files, meaningOf, shapeOf, steps } from './scenario.mjs';

const [release, name] = process.argv.slice(2);
const inRelease = (path) => resolve(release, path);
const record = createRequire(import.meta.url)(inRelease('dist/record.js'));
const { contributes } = JSON.parse(readFileSync(inRelease('package.json'), 'utf8'));
const folder = makeWorkspace(makeScratch(), { files });
const cli = (args) =>
  spawnSync(process.execPath, [inRelease('dist/cli.js'), ...args], { cwd: folder, encoding: 'utf8' });

const results = steps.map((args) => {
  const { status, stdout } = cli([...args, '--json']);
  const json = JSON.parse(stdout);
  const { kind, state, revision, subject, authority } = json;
  return { args, status, values: { kind, state, revision, subject, authority }, shape: shapeOf(json) };
});

/** The actions that need the editor, or a record that someone else wrote. */
async function repair() {
  const user = { channel: 'editor', direct: true };
  async function perform(goal, action, input = {}, actor = user) {
    const outcome = await record.perform(record.placeOf(folder, goal), { action, input, actor });
    if (!outcome.ok) throw new Error(`${action}: ${outcome.message}`);
  }
  const yaml = [
    'id: repaired',
    'revision: 1',
    'context: workspace /elsewhere/shop',
    'objective: Tidy up',
    'state: active',
  ];
  writeFiles(join(folder, 'work/goals/repaired'), {
    'GOAL.md': `${[...yaml, 'acceptance:', '  - AC1: It is tidy'].join('\n')}\n`,
    'TASKS.md': '- T1 (ready): Sweep\n',
    'HISTORY.md': '- 2026-12-01T10:00:00Z · rev 1 · created\n',
  });
  await perform('repaired', 'adopt');
  await perform('repaired', 'convert');
  await perform('repaired', 'pause');
  await perform('repaired', 'resume', { authorization: 'Go on' }, { channel: 'cli', direct: false });
  await perform('repaired', 'confirm');
  appendFileSync(join(folder, 'work/goals/repaired/HISTORY.md'), '\n- 2026-12-02T10:00:00Z · rev 7 · a stray entry\n');
  await perform('repaired', 'reconcile', { choice: 'discarded', reason: 'Not ours' });
}
await repair();

const client = new Client({ name: 'freeze', version: '1.0.0' });
await client.connect(new StdioClientTransport({ command: process.execPath, args: [inRelease('dist/cli.js'), 'mcp'] }));
const { tools } = await client.listTools();
await client.close();

const commands = [...cli(['--help']).stdout.matchAll(/^ {2}([a-z][a-z-]*) {2}/gm)].map(([, command]) => command);
const flagsOf = (command) => cli([command, '--help']).stdout.match(/(?<=^ {2}(?:-\w, )?)-[\w-]+/gm);
const typesOf = (properties) => Object.fromEntries(Object.entries(properties).map(([key, { type }]) => [key, type]));
const goals = JSON.parse(cli(['list', '--json']).stdout).map(({ id }) => id);

const frozen = {
  flags: Object.fromEntries(commands.filter((each) => each !== 'help').map((each) => [each, flagsOf(each)])),
  tools: tools.map(({ name, inputSchema: { properties, required = [] }, outputSchema }) => ({
    name,
    inputs: typesOf(properties),
    required,
    outputs: Object.keys(outputSchema.properties),
  })),
  commandIds: contributes.commands.map(({ command }) => command),
  settings: typesOf(contributes.configuration.properties),
  diagnosticCodes: Object.keys(record.problemSeverities),
  exports: Object.keys(record),
  results,
  meanings: goals.map((goal) => meaningOf(JSON.parse(cli(['show', goal, '--json']).stdout))),
};

const target = join(root, 'test/fixtures/releases', name);
const portable = (text) => text.replaceAll(folder, '/path/to/release');
cpSync(folder, join(target, 'workspace'), { recursive: true });
for (const path of goals.flatMap((goal) => ['GOAL', 'HISTORY'].map((file) => `work/goals/${goal}/${file}.md`))) {
  writeFileSync(join(target, 'workspace', path), portable(readFileSync(join(folder, path), 'utf8')));
}
writeFileSync(join(target, 'frozen.json'), portable(`${JSON.stringify(frozen, null, 1)}\n`));
removeScratch(folder);
