import type { CallToolResult, InputRequiredResult, McpServer, ServerContext } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { type Failure, failureOf, UsageError } from '../report/failure';
import { doneOf } from '../report/results';
import type { Input } from '../report/steps';
import { existingPlace, placeNamed } from '../report/workspace';
import { actionNames, actions, loadGoal, perform, type Place, preview, type Request, sameName } from '../record';
import { answerTo, ask, canAsk } from './confirmation';
import type { ServerOptions } from './main';
import { answer, type Attempt, goalParameter, refusal, toolName } from './tool-result';

type Result = CallToolResult | InputRequiredResult;

const common = {
  goal: goalParameter,
  actor: z.string().trim().min(1).describe('Your name as an agent, as the goal records its writer.'),
  expectRevision: z.int().min(0).optional().describe('The revision that you last read. A newer one is a conflict.'),
};

/** Covers refusals too, because some clients check those against it. */
const outputSchema = z
  .looseObject({
    id: z.string(),
    revision: z.number().nullable(),
    state: z.string(),
    subject: z.string(),
    authority: z.enum(['direct', 'relayed']),
    notices: z.array(z.string()),
    kind: z.string(),
    message: z.string(),
    unmet: z.array(z.looseObject({ code: z.string(), message: z.string(), remedy: z.string() })),
  })
  .partial()
  .extend({ ok: z.boolean() });

const declined: Failure = {
  ok: false,
  kind: 'refused',
  message: 'Nothing was changed.',
  unmet: [
    {
      code: 'declined',
      message: 'The user did not confirm this.',
      remedy: 'Leave the goal as it is, and try again only if the user asks for it.',
    },
  ],
};

const asTheUser = (request: Request): Request => ({ ...request, actor: { ...request.actor, direct: true } });

async function commit(place: Place, request: Request, attempt: Attempt): Promise<Result> {
  const outcome = await perform(place, request);
  return outcome.ok ? answer(doneOf(outcome)) : refusal(outcome, attempt);
}

/** Asks the person when the action needs their authority, and only when their yes would be enough. */
async function commitOrAsk(place: Place, request: Request, attempt: Attempt): Promise<Result> {
  const direct = await preview(place, asTheUser(request));
  if (!direct.ok) return refusal(direct, attempt);
  if (direct.byUser) return ask(attempt, await loadGoal(place));
  // With an authorization in hand, a goal that changed just now could make this the user's act, unconfirmed.
  const expectFingerprint = attempt.input.authorization === undefined ? undefined : direct.fingerprint;
  return commit(place, { ...request, expectFingerprint }, attempt);
}

export function registerActionTools(server: McpServer, { workspace, agent }: ServerOptions): void {
  async function run(attempt: Attempt, expectRevision: number | undefined, context: ServerContext): Promise<Result> {
    const { action, goal, actor, input } = attempt;
    if (agent !== undefined && !sameName(agent, actor)) throw new UsageError(`This server writes only as ${agent}.`);
    const place = action === 'create' ? placeNamed(workspace, goal) : existingPlace(workspace, goal);
    const request: Request = { action, input, actor: { agent: actor, channel: 'mcp', direct: false }, expectRevision };
    if (!canAsk(server, context)) return commit(place, request, attempt);

    const reply = answerTo(attempt, context);
    if (!reply) return commitOrAsk(place, request, attempt);
    if (!reply.accepted) return refusal(declined, attempt);
    return commit(place, { ...asTheUser(request), expectFingerprint: reply.fingerprint }, attempt);
  }

  for (const action of actionNames) {
    const { title, description, destructive, input: schema } = actions[action];
    server.registerTool(
      toolName(action),
      {
        title,
        description,
        inputSchema: z.strictObject({ ...common, ...schema().shape }),
        outputSchema,
        annotations: { readOnlyHint: false, destructiveHint: destructive, idempotentHint: false, openWorldHint: false },
      },
      (args: Input, context: ServerContext) => {
        const { goal, actor, expectRevision, ...input } = args as z.infer<z.ZodObject<typeof common>>;
        const attempt = { action, goal, actor, input };
        return run(attempt, expectRevision, context).catch((error: unknown) => refusal(failureOf(error), attempt));
      },
    );
  }
}
