import { noteCall } from '../agents';
import { type ActionName, actions, cautionFor, loadGoal, perform, preview, type Request } from '../record';
import type { Caller } from '../report/caller';
import type { Report } from '../report/commands/command';
import type { Failure } from '../report/failure';
import { status, styled } from '../report/lines';
import { doneOf } from '../report/results';
import { type Input, remedyFor } from '../report/steps';
import { existingPlace, placeNamed } from '../report/workspace';
import { failureReport } from './output';

interface Attempt {
  action: ActionName;
  goal: string | undefined;
  input: Input;
  dryRun: boolean;
  json: boolean;
}

export async function runAction(caller: Caller, { action, goal, input, dryRun, json }: Attempt): Promise<Report> {
  const { workspace, actor, expectRevision } = caller;
  const creating = action === 'create';
  const place = creating ? placeNamed(workspace, goal ?? '') : existingPlace(workspace, goal);
  const request: Request = { action, input, actor, expectRevision };
  const refuse = (failure: Failure): Report =>
    failureReport(failure, (unmet) => {
      const call = remedyFor(unmet, failure.unmet, { action, input });
      return call && caller.spell(call, goal ?? place.name);
    });

  if (dryRun) {
    const outcome = await preview(place, request);
    return outcome.ok ? (await import('../report/diff')).dryRunReport(outcome.files) : refuse(outcome);
  }

  const { transition, ignoresRevision } = actions[action];
  const mayCaution = transition && !ignoresRevision && !creating && !json;
  const caution = mayCaution ? cautionFor(action, await loadGoal(place), input) : undefined;
  const outcome = await perform(place, request);
  if (!outcome.ok) return refuse(outcome);
  await noteCall(actor, outcome.goal, 'change');
  const done = doneOf(outcome);
  const what = [action, done.subject, done.authority && `(${done.authority})`].filter(Boolean).join(' ');
  return {
    json: () => done,
    lines: () => [
      ...(caution?.detail.split('\n\n') ?? []),
      [`Recorded ${what}. `, styled('bold', done.id), ' is ', status(done.state), `, at revision ${done.revision}.`],
      ...done.notices,
    ],
  };
}
