import { lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { clientIds, clients } from '../../../src/agents/clients';
import { planRemoval, planSetUp, writePlan } from '../../../src/agents/set-up';
import { isActionName } from '../../../src/record';
import { commands } from '../../../src/report/commands/table';
import { root } from '../../harness/system.mjs';
import { filesUnder } from '../cli/support.mjs';
import { scratchWorkspace, writeFiles } from '../support/workspace.mjs';

const installed = { installed: true, windows: false, goalFolders: [] };
const lean = ['mcp', '--tools', 'lean'];

function setUpIn(folder, { ids = clientIds, ...launch } = {}) {
  const plan = planSetUp(folder, ids, { ...installed, ...launch });
  writePlan(plan);
  expect(planSetUp(folder, ids, { ...installed, ...launch }).edits, 'a second run').toEqual([]);
  const read = (file) => readFileSync(join(folder, file), 'utf8');
  return { ...plan, folder, read, json: (file) => parseJson(read(file).trim()) };
}

const setUp = (files, options) => setUpIn(scratchWorkspace({ files }), options);
const remove = (folder, ids = clientIds) => writePlan(planRemoval(folder, ids));

test("writes each client's own files, and removal leaves not even a folder", () => {
  const { folder, read, json, skipped } = setUp({});
  const inEditor = { type: 'stdio', command: 'mosaic-goal', args: ['-C', '${workspaceFolder}', ...lean] };
  expect(skipped).toEqual([]);
  expect(json('.vscode/mcp.json')).toEqual({ servers: { 'mosaic-goals': inEditor } });
  expect(json('.cursor/mcp.json')).toEqual({ mcpServers: { 'mosaic-goals': inEditor } });
  expect(json('.mcp.json').mcpServers['mosaic-goals']).toEqual({ type: 'stdio', command: 'mosaic-goal', args: lean });
  expect(json('.gemini/settings.json').mcpServers['mosaic-goals']).toEqual({ command: 'mosaic-goal', args: lean });
  expect(parseToml(read('.codex/config.toml')).mcp_servers).toEqual({
    'mosaic-goals': { command: 'mosaic-goal', args: lean },
  });
  expect(json('.cursor/hooks.json')).toMatchObject({
    version: 1,
    hooks: { preToolUse: [{ command: expect.stringContaining('hook cursor') }] },
  });
  expect(json('.github/hooks/mosaic-goals.json').hooks.PreToolUse).toMatchObject([{ type: 'command' }]);
  for (const skills of ['.claude', '.agents'])
    expect(read(`${skills}/skills/mosaic-goals/SKILL.md`)).toMatch(/^---\nname: mosaic-goals\n/);
  remove(folder);
  expect(readdirSync(folder)).toEqual([]);
});

test('the definition of a hook is the same on every machine, and must stay so: Codex drops one that changes', () => {
  const hooks = [
    {
      type: 'command',
      timeout: 60,
      command: 'PATH="$HOME/.local/share/mosaic-goals/bin:$PATH" mosaic-goal hook codex 2>/dev/null || true',
      commandWindows: String.raw`cmd /d /c "set PATH=%USERPROFILE%\.local\share\mosaic-goals\bin;%PATH%& mosaic-goal hook codex 2>nul& exit 0"`,
    },
  ];
  const events = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse'];
  for (const launch of [{}, { installed: false }, { windows: true }]) {
    expect(setUp({}, launch).json('.codex/hooks.json')).toEqual({
      hooks: Object.fromEntries(events.map((name) => [name, [{ hooks }]])),
    });
  }
});

test("on Windows an entry starts npm's batch file through cmd", () => {
  const { command, args } = setUp({}, { windows: true }).json('.mcp.json').mcpServers['mosaic-goals'];
  expect([command, ...args]).toEqual(['cmd', '/d', '/c', 'call', 'mosaic-goal', ...lean]);
});

describe('keeps what a file holds, and removal restores it byte for byte', () => {
  const own = {
    hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'lint' }] }] },
    model: 'small',
  };
  const originals = {
    '.vscode/mcp.json':
      '// Team servers\n{\n\t"servers": {\n\t\t"db": { "command": "db" }, // staging\n\t},\n\t"inputs": []\n}\n',
    '.cursor/mcp.json': '{"mcpServers":{"db":{"command":"db"}}}\n',
    '.gemini/settings.json': '{\n    "theme": "dark" // mine\n}\n',
    '.claude/settings.json': `${JSON.stringify(own, null, 2)}\n`,
    '.codex/config.toml': '# Team settings\nmodel = "small" # cheap\n\n[mcp_servers.db]\ncommand = "db"\n',
    'AGENTS.md': '# Rules\n',
    'CLAUDE.md': '# Rules\n\n',
  };

  test.each(
    Object.entries({
      'as it is': (text) => text,
      'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
      'with a BOM': (text) => `\uFEFF${text}`,
      'with no final newline': (text) => text.trimEnd(),
    }),
  )('%s', (_name, spell) => {
    const folder = scratchWorkspace({
      files: Object.fromEntries(Object.entries(originals).map(([file, text]) => [file, spell(text)])),
    });
    const before = filesUnder(folder);
    const { read, json, skipped } = setUpIn(folder);
    expect(skipped).toEqual([]);
    for (const file of ['.vscode/mcp.json', '.codex/config.toml', 'AGENTS.md']) {
      expect(/(?<!\r)\n/.test(read(file)), file).toBe(!spell('\n.').includes('\r'));
    }
    expect(read('.gemini/settings.json')).toContain('"theme": "dark", // mine');
    expect(Object.keys(json('.vscode/mcp.json').servers)).toEqual(['db', 'mosaic-goals']);
    expect(json('.claude/settings.json').hooks.PreToolUse).toEqual([
      own.hooks.PreToolUse[0],
      { hooks: [expect.any(Object)] },
    ]);
    expect(Object.keys(parseToml(read('.codex/config.toml').trim()).mcp_servers)).toEqual(['db', 'mosaic-goals']);
    remove(folder);
    expect(filesUnder(folder)).toEqual(before);
  });

  test('with what was added afterwards', () => {
    const { folder, read } = setUp({}, { ids: ['codex'] });
    const later = '# The database\n[mcp_servers.db]\ncommand = "db"\n';
    const config = `${read('.codex/config.toml')}\n[mcp_servers.mosaic-goals.env]\nLANG = "C"\n\n${later}`;
    writeFiles(folder, { '.codex/config.toml': config, 'AGENTS.md': `${read('AGENTS.md')}\nRun the tests.\n` });
    remove(folder);
    expect([read('.codex/config.toml'), read('AGENTS.md')]).toEqual([later, 'Run the tests.\n']);
  });
});

test('takes comments out of a file that one comment turns off, and says so', () => {
  const text = '{\n  // Team servers\n  "mcpServers": { "db": { "url": "http://db,]" }, }\n}\n';
  const { read, notices } = setUp({ '.mcp.json': text });
  expect(JSON.parse(read('.mcp.json')).mcpServers).toEqual({
    db: { url: 'http://db,]' },
    'mosaic-goals': expect.any(Object),
  });
  expect(notices).toEqual([expect.stringContaining('// Team servers')]);
});

test('updates an earlier entry and keeps what the user added to it', () => {
  const old = { command: 'node', args: ['/gone/cli.js', '--as', 'agent-a', 'mcp', '--read-only'], env: { LANG: 'C' } };
  const { read, json, skipped } = setUp({
    '.mcp.json': JSON.stringify({ mcpServers: { 'mosaic-goals': old } }),
    '.codex/config.toml':
      '[mcp_servers."mosaic-goals"]\ncommand = "old" # ours\nargs = [\n  "--as", "agent-a",\n  "mcp",\n  "--read-only",\n]\n' +
      'env = { LANG = "C" }\nenabled = false\n\n[mcp_servers.db]\ncommand = "db"\n',
    'AGENTS.md': 'Above\n<!-- mosaic-goals:begin -->\nOld words\n<!-- mosaic-goals:end -->\nBelow\n',
  });
  const entry = { command: 'mosaic-goal', args: ['--as', 'agent-a', ...lean, '--read-only'], env: { LANG: 'C' } };
  expect(skipped).toEqual([]);
  expect(json('.mcp.json').mcpServers['mosaic-goals']).toEqual({ type: 'stdio', ...entry });
  expect(parseToml(read('.codex/config.toml')).mcp_servers).toEqual({
    'mosaic-goals': { ...entry, enabled: false },
    db: { command: 'db' },
  });
  expect(read('.codex/config.toml')).toContain('command = "mosaic-goal" # ours');
  expect(read('AGENTS.md')).toMatch(/^Above\n<!-- mosaic-goals:begin -->\n\n## Goals[^]*end -->\nBelow\n$/);
});

test.each([false, true])(
  'other goal folders reach server and hooks, and outlast a plain run (Windows: %s)',
  (windows) => {
    const { folder, read } = setUp({}, { windows, goalFolders: ['packages/*/goals'] });
    expect(read('.gemini/settings.json').match(/packages\/\*\/goals/g)).toHaveLength(5);
    expect(setUpIn(folder, { windows }).edits).toEqual([]);
  },
);

test.each([
  ['claude-code', {}, 'AGENTS.md'],
  ['claude-code', { 'CLAUDE.md': 'Mine' }, 'CLAUDE.md'],
  ['claude-code', { '.claude/CLAUDE.md': 'Mine' }, '.claude/CLAUDE.md'],
  ['claude-code', { 'CLAUDE.md': 'See @AGENTS.md\n' }, 'AGENTS.md'],
  ['codex', { 'AGENTS.override.md': '@AGENTS.md' }, 'AGENTS.override.md'],
  ['gemini', { 'AGENTS.md': 'Mine' }, 'GEMINI.md'],
  ['gemini', { '.gemini/settings.json': '{"context":{"fileName":["RULES.md","AGENTS.md"]}}' }, 'AGENTS.md'],
  ['gemini', { '.gemini/settings.json': '{"context":{"fileName":"RULES.md"}}' }, 'RULES.md'],
])('%s with %j reads its instructions in %s', (id, files, expected) => {
  const { edits } = setUp(files, { ids: [id] });
  expect(edits.filter(({ after }) => after.includes('## Goals')).map(({ file }) => file)).toEqual([expected]);
});

test('a CLAUDE.md that links to AGENTS.md stays a link, with one block', () => {
  const folder = scratchWorkspace({ files: { 'AGENTS.md': 'Mine\n' } });
  symlinkSync('AGENTS.md', join(folder, 'CLAUDE.md'));
  expect(
    setUpIn(folder)
      .read('CLAUDE.md')
      .match(/## Goals/g),
  ).toHaveLength(1);
  expect(lstatSync(join(folder, 'CLAUDE.md')).isSymbolicLink()).toBe(true);
});

test('writes neither through a link that leaves the workspace, nor into the home folder', () => {
  const folder = scratchWorkspace({ files: { '../shared/rules.md': 'Mine' } });
  symlinkSync('../shared', join(folder, '.claude'));
  symlinkSync('../shared/rules.md', join(folder, 'AGENTS.md'));
  symlinkSync('../shared/absent.md', join(folder, 'GEMINI.md'));
  expect(setUpIn(folder).skipped).toEqual(Array(4).fill(expect.stringContaining('a link')));
  expect(filesUnder(join(folder, '../shared'))).toEqual({ 'rules.md': 'Mine' });
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, folder);
  onTestFinished(vi.unstubAllEnvs);
  expect(() => setUpIn(folder)).toThrow('home folder');
});

test("the manual names each client's files, and the skill only commands that exist", () => {
  const manual = readFileSync(join(root, 'docs/set-up.md'), 'utf8');
  for (const [id, { server, hooks, skills }] of Object.entries(clients)) {
    const row = manual.split('\n').find((line) => line.startsWith(`| \`${id}\``));
    expect(row.match(/(?<=`)[^` ]+(?=`)/g)).toEqual([id, server.file, hooks.file, skills]);
  }
  const named = setUp({})
    .read('.agents/skills/mosaic-goals/SKILL.md')
    .match(/(?<=`)[a-z]+(?=`| <)/g);
  expect(named).toContain('verify');
  expect(named.filter((name) => !isActionName(name) && !(name in commands))).toEqual([]);
});

test('removing one client keeps what the others read, and a skill that the person took over', () => {
  const mine = { '.claude/skills/mosaic-goals/SKILL.md': 'My own words' };
  const { folder } = setUp(mine);
  remove(folder, ['claude-code', 'gemini', 'cursor', 'vscode']);
  expect(filesUnder(folder)).toEqual(filesUnder(setUp(mine, { ids: ['codex'] }).folder));
});

test.each([
  ['.mcp.json', '{\n"mcpServers": {', /not valid JSON .* line 2/],
  ['.mcp.json', '{ "mcpServers": [] }', /mcpServers is not an object/],
  ['.mcp.json', '{ "mcpServers": {}, "mcpServers": {} }', /twice/],
  ['.claude/settings.json', '{ "hooks": { "PreToolUse": {} } }', /PreToolUse is not a list/],
  ['.codex/config.toml', 'model =', /not valid TOML/],
  ['.codex/config.toml', 'mcp_servers = { db = { command = "db" } }', /not written as \[mcp_servers/],
  ['AGENTS.md', '<!-- mosaic-goals:begin -->\nMy own notes', /not one pair/],
  ['AGENTS.md', Buffer.from('caf\xe9', 'latin1'), /not UTF-8/],
])('leaves %s alone and names the cause: %#', (file, text, cause) => {
  const { folder, skipped, edits } = setUp({ [file]: text });
  expect(skipped).toEqual([expect.stringMatching(cause)]);
  expect(readFileSync(join(folder, file))).toEqual(Buffer.from(text));
  expect(edits).toHaveLength(setUp({}).edits.length - 1);
});

test('writes nothing when a file changed after it was shown', () => {
  const folder = scratchWorkspace();
  const plan = planSetUp(folder, clientIds, installed);
  writeFiles(folder, { '.cursor/mcp.json': '{}' });
  expect(() => writePlan(plan)).toThrow('changed after it was shown');
  expect(Object.values(filesUnder(folder))).toEqual(['{}']);
});
