import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { requestBytes } from '../../../src/mcp/requests';
import { withLock } from '../../../src/record/store/write/lock';
import { cliPath, filesUnder } from '../cli/support.mjs';
import { scratchWorkspace } from '../support/workspace.mjs';

const goal = 'faster-checkout';
const callOf = (name, input) => ({
  method: 'tools/call',
  params: { name, arguments: { goal, actor: 'backend-agent', ...input } },
});

/** The server on bare pipes, with no client library to hide what it does. */
function startServer() {
  const folder = scratchWorkspace({ sample: 'demo' });
  const server = spawn(process.execPath, [cliPath, 'mcp'], { cwd: folder });
  onTestFinished(() => void server.kill());
  const messages = [];
  createInterface({ input: server.stdout }).on('line', (line) => messages.push(JSON.parse(line)));
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const clientInfo = { name: 'test-client', version: '1.0.0' };
  send({ id: 0, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } });
  send({ method: 'notifications/initialized' });
  const answerTo = (id) => messages.find((message) => message.id === id);
  async function close() {
    server.stdin.end();
    expect(await once(server, 'close')).toEqual([0, null]);
    expect(messages.every(({ jsonrpc }) => jsonrpc === '2.0')).toBe(true);
  }
  return { folder, server, send, answerTo, close };
}

test('calls sent just before the input closes are answered, and the output holds only protocol', async () => {
  const { server, send, answerTo, close } = startServer();
  server.stdin.write('not JSON\n');
  for (const id of [1, 2, 3]) send({ id, ...callOf('goal_note', { text: `Remark ${id}` }) });
  server.stdin.write(JSON.stringify({ jsonrpc: '2.0', id: 4, ...callOf('goal_pause') }));
  await close();
  expect([1, 2, 3, 4].map((id) => answerTo(id).result.structuredContent.ok)).toEqual([true, true, true, true]);
});

test('an oversized request is refused under its own id, and the server goes on', async () => {
  const { send, answerTo, close } = startServer();
  const huge = callOf('goal_task', { id: 'T1', title: 'x'.repeat(2 * requestBytes) });
  send({ id: 1, ...huge });
  send({ ...huge, id: 'last' });
  send({ id: 3, ...callOf('goal_pause') });
  await close();
  for (const id of [1, 'last']) expect(answerTo(id).error.message).toMatch(/larger than 8 MiB/);
  expect(answerTo(3).result.structuredContent.state).toBe('paused');
});

test.for([
  ['goal_spend', { goal, amount: 1 }],
  ['goal_archive', { goal: 'isbn-search' }],
])('%s that is cancelled while it waits for the lock is not written', async ([tool, input]) => {
  const { folder, send, answerTo, close } = startServer();
  const before = filesUnder(folder);
  const roundTrip = async (id) => {
    send({ id, method: 'ping' });
    await expect.poll(() => answerTo(id), { timeout: 60_000 }).toBeDefined();
  };
  await roundTrip('started');
  await withLock(join(folder, 'work/goals', input.goal), async () => {
    send({ id: 1, ...callOf(tool, input) });
    await roundTrip('waiting');
    send({ method: 'notifications/cancelled', params: { requestId: 1 } });
    await roundTrip('cancelled');
  });
  await close();
  expect(filesUnder(folder)).toEqual(before);
});
