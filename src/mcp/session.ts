import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import * as z from 'zod';
import { callerOfMcp } from '../agents';
import { sameName } from '../record';
import type { Caller } from '../report/caller';
import { UsageError } from '../report/failure';
import type { Workspace } from '../report/workspace';
import { spellCommand } from '../report/spell-command';
import { type Spelling, spellCall } from './spelling';

export interface ServerOptions {
  workspace: Workspace;
  readOnly: boolean;
  tools: 'all' | 'lean';
  /** The one agent that this server writes for. Without it, each call names its own. */
  agent?: string;
}

export const goalParameter = z.string().describe('The id of the goal, or the path of its folder.');
export const actorParameter = z
  .string()
  .trim()
  .min(1)
  .describe('Your name as an agent, as the goal records its writer.');
export const revisionParameter = z
  .int()
  .min(0)
  .optional()
  .describe('The revision that you last read. A newer one is a conflict.');

export interface Writer {
  actor?: string;
  expectRevision?: number;
}

/** One tool call: who makes it, and what their client can do. */
export interface ToolCaller extends Caller {
  context: ServerContext;
  spelling: Spelling;
  /** The client can put a question to the person. */
  canAsk: boolean;
}

/** One client's connection, as the tools see it. */
export class Session {
  constructor(
    readonly server: McpServer,
    readonly options: ServerOptions,
    private readonly spelling: Spelling,
    /** Keeps the server from ending while the work runs. */
    readonly during: <T>(work: () => Promise<T>) => Promise<T>,
  ) {}

  callerOf(context: ServerContext, { actor, expectRevision }: Writer = {}): ToolCaller {
    const { workspace, agent } = this.options;
    if (agent !== undefined && actor !== undefined && !sameName(agent, actor)) {
      throw new UsageError(`This server writes only as ${agent}.`);
    }
    // Newer protocol versions describe the client with each request, older ones once.
    const envelope = context.mcpReq.envelope as Record<string, unknown> | undefined;
    const client = (envelope?.[CLIENT_INFO_META_KEY] as Implementation) ?? this.server.server.getClientVersion();
    const capabilities = envelope?.[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined;
    const { elicitation } = capabilities ?? this.server.server.getClientCapabilities() ?? {};
    return {
      workspace,
      actor: {
        agent: actor ?? agent,
        ...callerOfMcp(client?.name || 'mcp-client', context.mcpReq._meta),
        channel: 'mcp',
        direct: false,
      },
      expectRevision,
      signal: () => context.mcpReq.signal,
      progress: () => undefined,
      spellCommand: (action, goal) => spellCommand({ action, args: [] }, goal),
      spell: (call, goal) => spellCall(this.spelling, call, goal, actor).text,
      context,
      spelling: this.spelling,
      canAsk: elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined),
    };
  }
}
