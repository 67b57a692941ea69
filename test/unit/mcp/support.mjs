import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { cliPath } from '../cli/support.mjs';

/**
 * The SDK's client, connected to the built server. With `person`, it offers elicitation and passes each question there.
 * `modern` speaks the 2026 protocol, in which a question ends the call and the client calls again with the answer.
 */
export async function connect(cwd, { args = [], person, modern = false, launch } = {}, whenFinished = onTestFinished) {
  const client = new Client(
    { name: 'test-client', version: '1.0.0' },
    {
      capabilities: person ? { elicitation: {} } : {},
      ...(modern && { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    },
  );
  if (person) client.setRequestHandler('elicitation/create', ({ params }) => person(params));
  whenFinished(() => client.close());
  const server = launch ?? { command: process.execPath, args: [cliPath, 'mcp', ...args] };
  // The SDK passes on HOME and little else, which would lead the server to the person's own folders.
  const { MOSAIC_GOALS_STATE, MOSAIC_GOALS_CACHE } = process.env;
  const env = { MOSAIC_GOALS_STATE, MOSAIC_GOALS_CACHE, ...server.env };
  await client.connect(new StdioClientTransport({ cwd, ...server, env }));
  // Listing makes the client check every later result against the tool's output schema.
  const { tools } = await client.listTools();

  async function call(name, input = {}) {
    const { isError = false, content, structuredContent } = await client.callTool({ name, arguments: input });
    return { isError, text: content.map(({ text }) => text).join('\n'), data: structuredContent };
  }
  return { client, tools, call };
}
