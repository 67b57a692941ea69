import { plainName } from '../caller';
import { type Client, type ClientId, clientIds, clients, type Moment } from '../clients';

/** What a client tells its hook, in one shape. */
export interface HookEvent {
  client: ClientId;
  moment: Moment;
  session: string;
  cwd: string;
  tool: string;
  input: Record<string, unknown>;
  /** A subagent shares its parent's session, but not what its parent is told. */
  bySubagent: boolean;
  /** A prompt that the person wrote, and not one that the client made up. */
  byPerson: boolean;
  /** The client passes text to the agent at this moment. */
  takesContext: boolean;
}

/** A tool that passes gets no answer at all: "allow" would skip the client's own permission checks. */
export type Answer = { deny: string } | { context: string } | undefined;

type Json = Record<string, unknown>;

function objectOf(value: unknown): Json {
  if (typeof value === 'object' && value !== null) return value as Json;
  // Some clients send a tool's input as JSON text, and a patch as plain text.
  try {
    return typeof value === 'string' ? objectOf(JSON.parse(value)) : {};
  } catch {
    return { command: value };
  }
}

function momentOf(name: string | undefined, given: Json): Moment | undefined {
  // Copilot's own format names no event.
  if (name === undefined && 'toolName' in given) return 'toolResult' in given ? 'after-tool' : 'before-tool';
  if (name === undefined) return 'source' in given ? 'start' : 'prompt' in given ? 'prompt' : undefined;
  const known = clientIds.flatMap((id) => Object.entries(clients[id].hooks.events));
  return known.find(([, each]) => each === name)?.[0] as Moment | undefined;
}

/** Nothing for an event that is none of our business. Throws if the text is no event at all. */
export function readEvent(client: ClientId, text: string): HookEvent | undefined {
  const given = JSON.parse(text.replace(/^\uFEFF/, '')) as Json;
  const field = (...keys: string[]): string | undefined =>
    keys.map((key) => given[key]).find((value): value is string => typeof value === 'string' && value !== '');
  const moment = momentOf(field('hook_event_name', 'hookEventName'), given);
  const session = plainName(field('conversation_id', 'session_id', 'sessionId'));
  if (!moment || !session) return undefined;
  const [root] = Array.isArray(given.workspace_roots) ? given.workspace_roots : [];
  const bySubagent = field('agent_id') !== undefined;
  const { answers } = clients[client].hooks;
  return {
    client: 'cursor_version' in given ? 'cursor' : client,
    moment,
    session,
    cwd: field('cwd') ?? (typeof root === 'string' ? root : process.cwd()),
    tool: field('tool_name', 'toolName') ?? '',
    input: objectOf(given.tool_input ?? given.toolArgs),
    bySubagent,
    // The end of a background job arrives as a prompt: "<task-notification>…".
    byPerson: moment === 'prompt' && !bySubagent && !/^\s*<[\w-]+[-_]notification>/.test(field('prompt') ?? ''),
    takesContext: moment === 'prompt' ? answers === 'claude' || answers === 'gemini' : moment !== 'before-tool',
  };
}

interface Dialect {
  deny(reason: string, hookEventName: string): Json;
  context(text: string, hookEventName: string): Json;
}

const claude: Dialect = {
  deny: (permissionDecisionReason, hookEventName) => ({
    hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason },
  }),
  context: (additionalContext, hookEventName) => ({ hookSpecificOutput: { hookEventName, additionalContext } }),
};

const dialects: Record<Client['hooks']['answers'], Dialect> = {
  claude,
  gemini: { ...claude, deny: (reason) => ({ decision: 'deny', reason }) },
  cursor: {
    deny: (reason) => ({ permission: 'deny', agent_message: reason, user_message: reason }),
    context: (text) => ({ additional_context: text }),
  },
  // The editor's own agent reads the nested fields, and Copilot's the ones at the top.
  vscode: {
    deny: (reason, name) => ({
      ...claude.deny(reason, name),
      permissionDecision: 'deny',
      permissionDecisionReason: reason,
    }),
    context: (text, name) => ({ ...claude.context(text, name), additionalContext: text }),
  },
};

/** For standard output. The exit status stays 0, so that a missing or older `mosaic-goal` cannot be taken for a denial. */
export function spellAnswer(client: ClientId, moment: Moment, answer: Answer): string {
  if (!answer) return '';
  const { answers, events } = clients[client].hooks;
  const { deny, context } = dialects[answers];
  const json = 'deny' in answer ? deny(answer.deny, events[moment]) : context(answer.context, events[moment]);
  return `${JSON.stringify(json)}\n`;
}
