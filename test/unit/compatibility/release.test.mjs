import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import * as record from '../../../src/record';
import { root } from '../../harness/system.mjs';
import { command, commandJson, filesUnder, succeed } from '../cli/support.mjs';
import { connect } from '../mcp/support.mjs';
import { scratchWorkspace, writeFiles } from '../support/workspace.mjs';
import { files, meaningOf, shapeOf } from './scenario.mjs';

const releases = join(root, 'test/fixtures/releases');
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const missingFrom = (now, released) => released.filter((each) => !now.includes(each));

describe.each(readdirSync(releases))('release %s', (name) => {
  const frozen = readJson(join(releases, name, 'frozen.json'));

  test('its command ids, settings, diagnostic codes and exports are still there', () => {
    const { contributes } = readJson(join(root, 'package.json'));
    const commandIds = contributes.commands.map((each) => each.command);
    expect(missingFrom(commandIds, frozen.commandIds)).toEqual([]);
    for (const [setting, type] of Object.entries(frozen.settings)) {
      expect(contributes.configuration.properties[setting]?.type, setting).toBe(type);
    }
    expect(missingFrom(Object.keys(record.problemSeverities), frozen.diagnosticCodes)).toEqual([]);
    expect(missingFrom(Object.keys(record), frozen.exports)).toEqual([]);
  });

  test.each(Object.entries(frozen.flags))('%s takes the same flags', async (released, flags) => {
    const { stdout } = await command(root, [released, '--help']);
    expect(stdout).toContain(`mosaic-goal ${released} `);
    expect(missingFrom(stdout.match(/(?<=^ {2}(?:-\w, )?)-[\w-]+/gm), flags)).toEqual([]);
  });

  test('its MCP tools take the same input, require no more, and give no less', async () => {
    const { tools } = await connect(scratchWorkspace());
    for (const { name: tool, inputs, required, outputs } of frozen.tools) {
      const { inputSchema, outputSchema } = tools.find((each) => each.name === tool);
      for (const [key, type] of Object.entries(inputs)) {
        expect(inputSchema.properties[key]?.type, `${tool} ${key}`).toBe(type);
      }
      expect(missingFrom(required, inputSchema.required ?? []), tool).toEqual([]);
      expect(missingFrom(Object.keys(outputSchema.properties), outputs), tool).toEqual([]);
    }
  });

  test('its command lines end the same way, with every JSON key', async () => {
    const folder = scratchWorkspace({ files });
    for (const { args, status, values, shape } of frozen.results) {
      const now = await commandJson(folder, args);
      const step = `${args.join(' ')}: ${now.json.message}`;
      expect({ status: now.status, ...now.json }, step).toMatchObject({ status, ...values });
      expect.soft(missingFrom(shapeOf(now.json), shape), step).toEqual([]);
    }
  });

  test('its records use every action that it had', () => {
    const used = frozen.meanings.flatMap(({ history }) => history.map(({ own }) => `goal_${own?.action}`));
    const released = frozen.tools.filter(({ required }) => required.includes('actor')).map((tool) => tool.name);
    expect(missingFrom(used, released)).toEqual([]);
  });

  test.each(frozen.meanings)('its record $id opens whole, and work on it goes on', async ({ id }) => {
    const folder = scratchWorkspace();
    const here = (text) => text.replaceAll('/path/to/release', folder);
    const stored = Object.entries(filesUnder(join(releases, name, 'workspace')));
    writeFiles(folder, Object.fromEntries(stored.map(([path, text]) => [path, here(text)])));
    const released = frozen.meanings.find((each) => each.id === id);
    const meaning = JSON.parse(JSON.stringify(released), (_key, value) =>
      typeof value === 'string' ? here(value) : value,
    );

    const goal = await succeed(folder, 'show', id);
    expect(meaningOf(goal)).toMatchObject(meaning);
    expect(goal.problems.filter(({ severity }) => severity === 'error')).toEqual([]);

    const history = () => readFileSync(join(folder, goal.files.history), 'utf8');
    const before = history();
    await succeed(folder, 'budget', id, '--limit', '50', '--unit', 'pages', '--authorization', 'Fine');
    expect(history().startsWith(before)).toBe(true);
    const { state, criteria, approvals, tasks, revision } = meaning;
    const after = await succeed(folder, 'show', id);
    expect(meaningOf(after)).toMatchObject({ state, criteria, approvals, tasks, revision: revision + 1 });
    expect(after.problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  });
});
