import { coversOfRun, defaultTimeLimit, runNeeded, type RunInput } from '../../actions/running';
import { listed } from '../../checks/phrases';
import { sourceOf, workPlaceOf } from '../../model/place';
import { describeCover, isFileSet, wholeCheckout } from '../../model/covers';
import type { Criterion, Goal, Place } from '../../model/goal';
import { findById } from '../../model/ids';
import type { RunResult } from '../../model/observations';
import type { Pin } from '../../model/snapshot';
import { Contents } from '../content/contents';
import { pin } from '../content/pin';
import { causeOf, exists } from '../paths';
import { hashOf } from '../read/evidence';
import { loadGoal } from '../read/load';
import { type Failure, failureOf, type Outcome, type Request } from '../write/outcome';
import { perform } from '../write/perform';
import { preview } from '../write/preview';
import { type Ending, execute, type Execution, type Watcher } from './execute';
import { logPath, pruneLogs, removeLog, writeLog } from './log';

export interface RunWatcher extends Watcher {
  onStart?(run: { criterion: string; command: string; folder: string }): void;
}

/** A run that was recorded, be it as a pass or as a failure, is `ok`. */
export type RunOutcome = (Extract<Outcome, { ok: true }> & { run: RunResult }) | Failure;

export function describeEnding(ending: Ending, limitSeconds: number): string {
  if (ending.kind === 'exited') return `exit ${ending.status}`;
  if (ending.kind === 'killed') return `ended by ${ending.signal}`;
  if (ending.kind === 'not-started') return `not started: ${ending.cause}`;
  return ending.kind === 'timed-out' ? `timed out after ${limitSeconds} s` : 'canceled';
}

export const hasPassed = (ending: Ending): boolean => ending.kind === 'exited' && ending.status === 0;

export const canceled = (criterion: string): Failure => ({
  ok: false,
  kind: 'canceled',
  message: `The run of ${criterion} was canceled. Nothing was recorded.`,
  unmet: [],
});

/** Why the command may not start. Nothing, when all that keeps `verify` from going through is that it has not run. */
export async function refusalToRun(place: Place, request: Request): Promise<Failure | undefined> {
  const rehearsal = await preview(place, request);
  if (rehearsal.ok) return { ok: false, kind: 'invalid', message: 'There is no command to run.', unmet: [] };
  const unmet = rehearsal.unmet.filter(({ code }) => code !== runNeeded);
  return unmet.length === 0 && rehearsal.unmet.length > 0 ? undefined : { ...rehearsal, unmet };
}

async function pinsBefore(goal: Goal, input: RunInput, contents: Contents): Promise<Pin[]> {
  const pinning = { origin: { ...goal, place: workPlaceOf(goal) }, contents, ownFiles: [] };
  const pinsOn = async (targets: string[]): Promise<Pin[]> =>
    (await Promise.all(targets.map((target) => pin(pinning, target, true)))).filter((found) => 'sha256' in found);
  const pins = await pinsOn(coversOfRun(goal, input));
  return pins.length > 0
    ? [...new Map(pins.map((each) => [each.path, { path: each.path, sha256: each.sha256 }])).values()]
    : pinsOn([wholeCheckout]);
}

async function changedSince(pins: Pin[], place: Place, before: Contents, after: Contents): Promise<string[]> {
  const changed: string[] = [];
  for (const { path, sha256 } of pins) {
    const now = await hashOf(place, path, after);
    if (now !== 'unchecked' && now?.includes(sha256)) continue;
    const names = isFileSet(path) ? await after.changesSince(before, place, path) : [];
    changed.push(...(names.length > 0 ? names.slice(0, 1000) : [describeCover(path)]));
  }
  return changed;
}

const changedMeanwhile = (criterion: string, changed: string[]): Failure => ({
  ok: false,
  kind: 'refused',
  message: `The command passed, but ${criterion} is not verified.`,
  unmet: [
    {
      code: 'changed-during-run',
      message: `Covered files changed while it ran: ${listed(changed)}.`,
      remedy:
        'Run it again. If the command writes them itself, have git ignore them, or name the files that it covers.',
    },
  ],
});

function logText({ id }: Criterion, run: RunResult, time: Date, { seconds, tail }: Execution): string {
  const facts = [
    `${id}: ${run.outcome}`,
    `${seconds.toFixed(1)} s`,
    time.toISOString(),
    run.commit && `commit ${run.commit}`,
  ];
  return `$ ${run.command}\n${facts.filter(Boolean).join(', ')}\n\n${tail}\n`;
}

/**
 * Carries out a `verify` that names a command: runs it where the goal's work is done, and records what happened.
 * No lock is held while it runs.
 */
export async function runCriterion(place: Place, request: Request, watcher: RunWatcher = {}): Promise<RunOutcome> {
  const before = new Contents();
  const refused = await refusalToRun(place, { ...request, contents: before });
  if (refused) return refused;
  const input = request.input as RunInput;
  const goal = await loadGoal(place, { contents: before, actor: request.actor });
  const criterion = findById(goal.criteria, input.criterion);
  if (!criterion) return { ok: false, kind: 'conflict', message: `${input.criterion} was just removed.`, unmet: [] };

  const work = workPlaceOf(goal);
  const [command, limit] = [input.run.trim(), input.timeout ?? defaultTimeLimit];
  const pins = await pinsBefore(goal, input, before);
  const checkout = await before.checkout(work);
  watcher.onStart?.({ criterion: criterion.id, command, folder: work.workspace });
  const execution = await execute(command, work.workspace, limit, watcher);
  const { ending } = execution;
  if (ending.kind === 'canceled') return canceled(criterion.id);

  const after = new Contents();
  const passed = hasPassed(ending);
  const changed = passed ? await changedSince(pins, work, before, after) : [];
  if (changed.length > 0) return changedMeanwhile(criterion.id, changed);

  const commit = 'unseen' in checkout ? undefined : checkout.status.commit;
  const now = new Date();
  const outcome = describeEnding(ending, limit);
  const run = { command, check: criterion.check, passed, outcome, commit, pins, log: logPath(criterion.id, now) };
  // What the caller saw was checked before the run. Entries made since then, a pause among them, do not undo it.
  const { expectRevision, expectFingerprint, ...asked } = request;
  return record(place, work, { ...asked, ran: run, contents: after }, logText(criterion, run, now, execution));
}

/** The log comes first, so that whoever reads the result finds it. Where the work has no copy of the goal, it follows. */
async function record(
  place: Place,
  work: Place,
  request: Request & { ran: RunResult },
  text: string,
): Promise<RunOutcome> {
  const { ran: run } = request;
  const hasCopy = exists(work.folder);
  try {
    if (hasCopy) writeLog(work, run.log, text);
  } catch (error) {
    return failureOf(error, 'the log');
  }
  const outcome = await perform(place, request);
  if (!outcome.ok) {
    removeLog(work, run.log);
    return outcome;
  }
  const keeper = hasCopy ? work : sourceOf(outcome.goal);
  try {
    if (!hasCopy) writeLog(keeper, run.log, text);
    const inUse = outcome.goal.criteria.flatMap((criterion) => criterion.run?.log ?? []);
    pruneLogs(keeper, run.log, inUse);
  } catch (error) {
    outcome.notices.push(`The log could not be kept: ${causeOf(error)}.`);
  }
  return { ...outcome, run };
}
