import { expect, test } from 'vitest';
import { callerOfMcp, callerOfShell } from '../../../src/agents';
import { readCommandLine } from '../../../src/agents/hook/shell';
import { command, succeed } from '../cli/support.mjs';
import { scratchWorkspace } from '../support/workspace.mjs';
import { create } from './support.mjs';

test.each([
  [{}, undefined],
  [{ CLAUDECODE: '', CODEX_HOME: '/home/me/.codex' }, undefined],
  [
    { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'ab-12' },
    { client: 'claude-code', session: 'ab-12' },
  ],
  [
    { CLAUDECODE: '1', CODEX_SESSION_ID: 'root', CODEX_THREAD_ID: 'child' },
    { client: 'codex', session: 'root' },
  ],
  [{ GEMINI_CLI: '1' }, { client: 'gemini' }],
  [{ AI_AGENT: 'some-agent_1-2-3_agent' }, { client: 'some-agent' }],
  [{ CODEX_THREAD_ID: '../a\nb' }, { client: 'codex', session: '..-a-b' }],
])('a shell with %j is that of %j', (env, caller) => expect(callerOfShell(env)).toEqual(caller));

test('an MCP client gets its own session, and not that of the agent whose shell started it', () => {
  const env = { CLAUDE_CODE_SESSION_ID: 'outer' };
  expect(callerOfMcp('claude-code', undefined, env)).toEqual({ client: 'claude-code', session: 'outer' });
  expect(callerOfMcp('codex-mcp-client', { sessionId: 's1' }, env)).toEqual({ client: 'codex', session: 's1' });
  expect(callerOfMcp('gemini-cli-mcp-client', {}, env)).toEqual({ client: 'gemini' });
});

test('an agent that forgets --as is not recorded as the user', async () => {
  const folder = scratchWorkspace();
  await create(folder, 'report');
  await command(folder, ['note', '--text', 'Hello'], { env: { CODEX_SESSION_ID: 's1' } });
  const { own } = (await succeed(folder, 'show')).history.at(-1);
  expect(own.actor).toBe('codex');
  expect(JSON.stringify(own)).toContain('"s1"');
});

test('on Windows a backslash is part of a path, and quotes that its two shells read differently are not plain', () => {
  expect(readCommandLine(String.raw`mosaic-goal -C C:\shop brief`, true)).toEqual({
    commands: [['mosaic-goal', '-C', 'C:\\shop', 'brief']],
    plain: true,
  });
  expect(readCommandLine(String.raw`mosaic-goal note --text "a\" "; touch x; "\""`, true).plain).toBe(false);
});
