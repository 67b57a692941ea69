import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { exitStatuses } from '../../../src/report/failure';
import { root } from '../../harness/system.mjs';
import { connect } from '../mcp/support.mjs';
import { scratchWorkspace } from '../support/workspace.mjs';
import { cliPath, plainEnv, succeed } from './support.mjs';

const read = (path) => readFileSync(join(root, path), 'utf8');
const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)];

test('the manual gives each kind of failure its exit status', () => {
  for (const [kind, status] of Object.entries(exitStatuses)) {
    expect(read('docs/command-line.md')).toMatch(new RegExp(`^\\| ${status} .*\`${kind}\``, 'm'));
  }
});

test('every tool that the manual or an agent is told of exists', async () => {
  const [full, lean] = await Promise.all(
    [[], ['--tools', 'lean']].map((args) => connect(scratchWorkspace(), { args })),
  );
  const named = [...pages.map(read), full.client.getInstructions()].join('\n').match(/\bgoal_[a-z]+/g);
  const offered = [...full.tools, ...lean.tools].map(({ name }) => name);
  expect(named.filter((name) => !offered.includes(name))).toEqual([]);
});

test.skipIf(process.platform === 'win32')("the command line's example prints what the manual shows", async () => {
  const cwd = scratchWorkspace({ files: { 'logs/render.txt': 'ok', 'docs/report.md': '# Report' } });
  const [, commands, stdout] = /```sh\n([^`]+)```\s+```text\n([^`]+)/.exec(read('docs/command-line.md'));
  const script = commands.replaceAll('mosaic-goal ', '"$0" "$1" ');
  const options = { cwd, env: plainEnv, encoding: 'utf8' };
  expect(spawnSync('sh', ['-ec', script, process.execPath, cliPath], options)).toMatchObject({ status: 0, stdout });
  expect(await succeed(cwd, 'show')).toMatchObject({ state: 'active', revision: 4 });
});

test.each(pages)('the links of %s lead somewhere', (page) => {
  const prose = read(page).replace(/^(`{3,})[^]*?^\1|`[^`\n]*`/gm, '');
  const anchorsOf = (text) =>
    [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  for (const [link, path, anchor] of prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)) {
    const target = read(path ? join(dirname(page), path) : page);
    if (anchor) expect(anchorsOf(target), link).toContain(anchor);
  }
});
