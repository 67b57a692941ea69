import { createHash, randomBytes } from 'node:crypto';
import {
  createRequestStateCodec,
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { actions, type Actor, cautionFor, type Goal, parametersOf } from '../record';
import { oneLine, safeText } from '../report/safe-text';
import type { Tried } from '../report/steps';

export interface Attempt extends Tried {
  goal: string | undefined;
}

/** What the person was asked about. It passes through the client, so it is signed. */
interface Asked {
  call: string;
  fingerprint: string;
}

export const confirmations = createRequestStateCodec<Asked>({ key: randomBytes(32), ttlSeconds: 3600 });

const digestOf = (attempt: Attempt): string => createHash('sha256').update(JSON.stringify(attempt)).digest('hex');

function question({ action, input }: Attempt, { agent, client }: Actor, goal: Goal): string {
  const given = parametersOf(action)
    .filter((parameter) => input[parameter.name] !== undefined)
    .map(({ name, label }) => `${label}: ${oneLine([input[name]].flat().join('; '))}`);
  const paragraphs = [
    `${oneLine(agent ?? client ?? 'An agent')} asks for something that only you can authorize: ${actions[action].title}, for "${goal.place.name}".`,
    `The goal is ${goal.state}. Objective: ${oneLine(goal.objective)}`,
    cautionFor(action, goal, input)?.detail,
    given.join('\n'),
  ];
  return safeText(paragraphs.filter(Boolean).join('\n\n'));
}

/** Ends this round with a question for the person. The tool is called again with the answer; no lock is held between. */
export async function ask(attempt: Attempt, actor: Actor, goal: Goal): Promise<InputRequiredResult> {
  // A client may accept a form with no fields by itself, and VS Code submits the defaults when the chat moves on.
  const confirm = { type: 'boolean', title: actions[attempt.action].title } as const;
  return inputRequired({
    inputRequests: {
      confirmation: inputRequired.elicit({
        message: question(attempt, actor, goal),
        requestedSchema: { type: 'object', properties: { confirm } },
      }),
    },
    requestState: await confirmations.mint({ call: digestOf(attempt), fingerprint: goal.fingerprint }),
  });
}

interface Reply {
  kind: 'confirmed' | 'declined' | 'cancelled';
  fingerprint: string;
}

/** What came back, if the person was asked about exactly this call. Only an explicit true confirms. */
export function answerTo(attempt: Attempt, context: ServerContext): Reply | undefined {
  const asked = context.mcpReq.requestState<Asked>();
  const response = inputResponse(context.mcpReq.inputResponses, 'confirmation');
  if (asked?.call !== digestOf(attempt) || response.kind !== 'elicit') return undefined;
  const confirmed = response.action === 'accept' && response.content?.confirm === true;
  const kind = response.action === 'cancel' ? 'cancelled' : confirmed ? 'confirmed' : 'declined';
  return { kind, fingerprint: asked.fingerprint };
}
