import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exitStatuses } from '../../../src/report/failure';
import { withInstructions } from '../../../src/extension/agents/instructions';
import { targets } from '../../../src/extension/agents/targets';
import { root } from '../../harness/system.mjs';
import { connect } from '../mcp/support.mjs';
import { scratchWorkspace } from '../support/workspace.mjs';
import { cliPath, done } from './support.mjs';

const manual = readFileSync(join(root, 'docs/agents.md'), 'utf8');
const code = (text) => `\`${text}\``;

/** The cells of the first table under a heading. */
function tableUnder(heading) {
  const [table] = /(?:^\|.*\n)+/m.exec(manual.slice(manual.indexOf(`# ${heading}\n`)));
  const rows = table.trim().split('\n').slice(2);
  return rows.map((row) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}

test('the manual lists the exit statuses and the files', () => {
  const column = (heading, index = 0) => tableUnder(heading).map((row) => row[index]);
  for (const [kind, status] of Object.entries(exitStatuses))
    expect(column('Exit status', 1)[status]).toContain(code(kind));
  expect(column('Set up', 1)).toEqual(targets.map(({ file }) => code(file)));
});

test('every tool that the manual or an agent is told of exists', async () => {
  const { client, tools } = await connect(scratchWorkspace());
  const named = [manual, withInstructions(''), client.getInstructions()].join('\n').match(/\bgoal_[a-z]+/g);
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(named));
});

test.skipIf(process.platform === 'win32')("the manual's examples run", () => {
  const cwd = scratchWorkspace({ files: { 'logs/render.txt': 'ok', 'docs/report.md': '# Report' } });
  const run = (script) =>
    spawnSync('sh', ['-ec', script.replaceAll('mosaic-goal ', '"$0" "$1" '), process.execPath, cliPath], { cwd })
      .status;
  const hook = JSON.parse(/```json\n([^`]+)/.exec(manual)[1]).hooks.PreToolUse[0].hooks[0].command;
  expect(run(/```sh\n([^`]+)/.exec(manual)[1])).toBe(0);
  expect(run(hook)).toBe(0);
  expect(done(cwd, 'pause').revision).toBe(5);
  expect(run(hook)).toBe(2);
});
