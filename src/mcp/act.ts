import type { CallToolResult, InputRequiredResult } from '@modelcontextprotocol/server';
import { noteCall } from '../agents';
import { loadGoal, perform, preview, type Request } from '../record';
import type { Failure } from '../report/failure';
import { doneOf } from '../report/results';
import { spellForShell } from '../report/spell-command';
import { remedyFor, runsCommand } from '../report/steps';
import { existingPlace, placeNamed } from '../report/workspace';
import { answerTo, ask, type Attempt } from './confirmation';
import type { ToolCaller } from './session';
import { spellCall } from './spelling';
import { answer, refusal } from './tool-result';

export type Result = CallToolResult | InputRequiredResult;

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

/** Performs one action, asking the person first where it needs their authority and the client can ask. */
export async function act(caller: ToolCaller, attempt: Attempt): Promise<Result> {
  const { workspace, actor, expectRevision, context, spelling } = caller;
  const { action, goal, input } = attempt;
  const place = action === 'create' ? placeNamed(workspace, goal ?? '') : existingPlace(workspace, goal);
  const request: Request = { action, input, actor, expectRevision, signal: caller.signal(), cwd: caller.workspace.cwd };
  const asTheUser: Request = { ...request, actor: { ...actor, direct: true } };

  const refuse = (failure: Failure): Result =>
    refusal(failure, (unmet) => {
      const call = remedyFor(unmet, failure.unmet, attempt);
      // The server is outside the agent's sandbox, so a command is the agent's to run.
      if (call && runsCommand(call)) return { text: spellForShell(call, goal ?? place.name, workspace, actor) };
      return call && spellCall(spelling, call, goal ?? place.name, actor.agent);
    });
  async function commit(toCommit: Request): Promise<Result> {
    const outcome = await perform(place, toCommit);
    if (!outcome.ok) return refuse(outcome);
    await noteCall(actor, outcome.goal, 'change');
    return answer(doneOf(outcome));
  }

  if (!caller.canAsk) return commit(request);
  const reply = answerTo(attempt, context);
  if (reply?.kind === 'confirmed') return commit({ ...asTheUser, expectFingerprint: reply.fingerprint });
  if (reply?.kind === 'declined') return refuse(declined);
  // A client with no person at it cancels every question itself, which is as if it could not ask.
  if (reply?.kind === 'cancelled') return commit(request);

  // The person is asked only when their yes would be enough.
  const direct = await preview(place, asTheUser);
  if (!direct.ok) return refuse(direct);
  if (direct.byUser) return ask(attempt, actor, await loadGoal(place));
  // With an authorization in hand, a goal that changed just now could make this the user's act, unconfirmed.
  return commit({ ...request, expectFingerprint: input.authorization === undefined ? undefined : direct.fingerprint });
}
