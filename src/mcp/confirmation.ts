import { createHash, randomBytes } from 'node:crypto';
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  createRequestStateCodec,
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { oneLine, safeText } from '../report/safe-text';
import { actions, cautionFor, type Goal, parametersOf } from '../record';
import type { Attempt } from './tool-result';

/** What the person was asked about. It passes through the client, so it is signed. */
interface Asked {
  call: string;
  fingerprint: string;
}

export const confirmations = createRequestStateCodec<Asked>({ key: randomBytes(32), ttlSeconds: 3600 });

const digestOf = (attempt: Attempt): string => createHash('sha256').update(JSON.stringify(attempt)).digest('hex');

export function canAsk(server: McpServer, context: ServerContext): boolean {
  // Newer protocol versions declare capabilities with each request, older ones once.
  const envelope = context.mcpReq.envelope as Record<string, ClientCapabilities | undefined> | undefined;
  const { elicitation } = envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? server.server.getClientCapabilities() ?? {};
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}

function question({ action, actor, goal: name, input }: Attempt, goal: Goal): string {
  const given = parametersOf(action)
    .filter((parameter) => input[parameter.name] !== undefined)
    .map(({ name, label }) => `${label}: ${oneLine([input[name]].flat().join('; '))}`);
  const paragraphs = [
    `${oneLine(actor)} asks for something that only you can authorize: ${actions[action].title}, for "${name}".`,
    `The goal is ${goal.state}. Objective: ${oneLine(goal.objective)}`,
    cautionFor(action, goal, input)?.detail,
    given.join('\n'),
  ];
  return safeText(paragraphs.filter(Boolean).join('\n\n'));
}

/** Ends this round with a question for the person. The tool is called again with the answer; no lock is held between. */
export async function ask(attempt: Attempt, goal: Goal): Promise<InputRequiredResult> {
  // A client may accept a form with no fields by itself, as it would a routine approval.
  const confirm = { type: 'boolean', title: actions[attempt.action].title, default: true } as const;
  return inputRequired({
    inputRequests: {
      confirmation: inputRequired.elicit({
        message: question(attempt, goal),
        requestedSchema: { type: 'object', properties: { confirm } },
      }),
    },
    requestState: await confirmations.mint({ call: digestOf(attempt), fingerprint: goal.fingerprint }),
  });
}

/** The person's answer, if they were asked about exactly this call. */
export function answerTo(
  attempt: Attempt,
  context: ServerContext,
): { accepted: boolean; fingerprint: string } | undefined {
  const asked = context.mcpReq.requestState<Asked>();
  const response = inputResponse(context.mcpReq.inputResponses, 'confirmation');
  if (asked?.call !== digestOf(attempt) || response.kind !== 'elicit') return undefined;
  return {
    accepted: response.action === 'accept' && (response.content?.confirm ?? true) === true,
    fingerprint: asked.fingerprint,
  };
}
