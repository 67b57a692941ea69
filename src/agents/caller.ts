import { type ClientId, clientIds, clients } from './clients';

/** The agent behind a call. Some clients tell only their hooks which session it is. */
export interface Caller {
  client: string;
  session?: string;
}

type Environment = Record<string, string | undefined>;

/** A name that is safe in a record, a terminal and a file name: "My Agent/2" gives "My-Agent-2". */
export function plainName(text: unknown): string | undefined {
  const words = typeof text === 'string' ? text.slice(0, 80).match(/[\w.]+/g) : null;
  return words?.join('-');
}

function withSession(client: string, session: unknown): Caller {
  const id = plainName(session);
  return id === undefined ? { client } : { client, session: id };
}

const sessionIn = (env: Environment, id: ClientId): string | undefined =>
  clients[id].sessionVariables.map((name) => env[name]).find(Boolean);

/** An agent that another one started inherits its variables too. Claude Code and the editors are usually the outer one. */
const innermostFirst: ClientId[] = ['codex', 'gemini', 'claude-code', 'cursor', 'vscode'];

/** The agent whose shell this is, or nothing in a person's own. */
export function callerOfShell(env: Environment = process.env): Caller | undefined {
  const id = innermostFirst.find((each) => clients[each].shellVariables.some((name) => env[name]));
  if (id) return withSession(id, sessionIn(env, id));
  // Other clients share this variable, as in "some-agent_1-2-3_agent" or "some-agent@1.2.3".
  const other = plainName(env.AI_AGENT?.replace(/[_@]\d.*/, ''));
  return other === undefined ? undefined : { client: other };
}

/** The agent behind an MCP call, from the client's `clientInfo.name` and the call's `_meta`. */
export function callerOfMcp(
  name: string | undefined,
  meta: Record<string, unknown> | undefined,
  env: Environment = process.env,
): Caller | undefined {
  const id = clientIds.find((each) => clients[each].mcpName.test(name ?? ''));
  const client = id ?? plainName(name);
  return client === undefined ? undefined : withSession(client, meta?.sessionId ?? (id && sessionIn(env, id)));
}
