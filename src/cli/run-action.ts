import { noteCall } from '../agents';
import {
  type ActionName,
  actions,
  cautionFor,
  loadGoal,
  perform,
  preview,
  refusalToRun,
  type Request,
  runCriterion,
} from '../record';
import type { Caller } from '../report/caller';
import type { Report } from '../report/commands/command';
import { recheckedLine, watcherFor } from '../report/evidence-text';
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
  const request: Request = { action, input, actor, expectRevision, cwd: workspace.cwd };
  const refuse = (failure: Failure): Report =>
    failureReport(failure, (unmet) => {
      const call = remedyFor(unmet, failure.unmet, { action, input });
      return call && caller.spell(call, goal ?? place.name);
    });

  const runs = action === 'verify' && input.run !== undefined;
  if (dryRun && runs) {
    const refused = await refusalToRun(place, request);
    const json = (): unknown => ({ ok: true, dryRun: true, files: [], command: input.run });
    const remarks = ['Dry run: nothing was run or written.'];
    return refused ? refuse(refused) : { json, lines: () => [`Would run: ${String(input.run)}`], remarks };
  }
  if (dryRun) {
    const outcome = await preview(place, request);
    return outcome.ok ? (await import('../report/diff')).dryRunReport(outcome.files) : refuse(outcome);
  }

  const { transition, ignoresRevision } = actions[action];
  const mayCaution = transition && !ignoresRevision && !creating && !json;
  const caution = mayCaution ? cautionFor(action, await loadGoal(place), input) : undefined;
  const outcome = await (runs ? runCriterion(place, request, watcherFor(caller)) : perform(place, request));
  if (!outcome.ok) return refuse(outcome);
  await noteCall(actor, outcome.goal, 'change');
  const done = doneOf(outcome);
  const what = [outcome.run ? 'the run of' : action, done.subject, done.authority && `(${done.authority})`]
    .filter(Boolean)
    .join(' ');
  const run = outcome.run;
  return {
    status: run?.passed === false ? 1 : 0,
    json: () => (run ? { ...done, ok: run.passed, run } : done),
    lines: () => [
      ...(run ? [recheckedLine({ ...run, criterion: done.subject, notices: [] })] : []),
      ...(caution?.detail.split('\n\n') ?? []),
      [`Recorded ${what}. `, styled('bold', done.id), ' is ', status(done.state), `, at revision ${done.revision}.`],
      ...done.notices,
    ],
  };
}
