import { defaultTimeLimit } from '../../actions/running';
import { needsRecheck } from '../../checks/evidence';
import type { Actor } from '../../model/change';
import { workPlaceOf } from '../../model/place';
import type { Criterion, Goal, Place } from '../../model/goal';
import type { Failure } from '../write/outcome';
import { execute } from './execute';
import { canceled, describeEnding, hasPassed, runCriterion, type RunWatcher } from './run-criterion';

export interface Rechecked {
  criterion: string;
  command: string;
  passed: boolean;
  /** How the command ended. Absent when `failure` says why there is no result. */
  outcome?: string;
  log?: string;
  notices: string[];
  failure?: Failure;
}

export interface RecheckOptions {
  actor: Actor;
  all?: boolean;
  timeout?: number;
}

type Runnable = Criterion & { command: string };

/** The criteria whose commands `recheck` would run. */
export const criteriaToRecheck = ({ criteria }: Goal, all = false): Runnable[] =>
  criteria.filter((each): each is Runnable => each.command !== undefined && (all || needsRecheck(each)));

async function record(
  place: Place,
  { id, command }: Runnable,
  { actor, timeout }: RecheckOptions,
  watcher: RunWatcher,
): Promise<Rechecked> {
  const input = { criterion: id, run: command, timeout };
  const result = await runCriterion(place, { action: 'verify', input, actor }, watcher);
  if (!result.ok) return { criterion: id, command, passed: false, notices: [], failure: result };
  const { passed, outcome, log } = result.run;
  return { criterion: id, command, passed, outcome, log, notices: result.notices };
}

/** A satisfied goal's evidence is frozen, yet a pipeline still wants to know that its checks pass. */
async function tryOnly(
  goal: Goal,
  { id, command }: Runnable,
  { timeout = defaultTimeLimit }: RecheckOptions,
  watcher: RunWatcher,
): Promise<Rechecked> {
  const folder = workPlaceOf(goal).workspace;
  watcher.onStart?.({ criterion: id, command, folder });
  const { ending } = await execute(command, folder, timeout, watcher);
  const end = ending.kind === 'canceled' ? { failure: canceled(id) } : { outcome: describeEnding(ending, timeout) };
  return { criterion: id, command, passed: hasPassed(ending), notices: [], ...end };
}

/** Runs the commands one after another. Each start is judged anew, so a pause stops an agent before the next. */
export async function recheck(
  goal: Goal,
  options: RecheckOptions,
  watcher: RunWatcher & { onEnd?(result: Rechecked): void } = {},
): Promise<Rechecked[]> {
  const results: Rechecked[] = [];
  for (const criterion of criteriaToRecheck(goal, options.all)) {
    const result = await (goal.state === 'satisfied'
      ? tryOnly(goal, criterion, options, watcher)
      : record(goal.place, criterion, options, watcher));
    results.push(result);
    watcher.onEnd?.(result);
    if (result.failure?.kind === 'canceled' || result.failure?.unmet.some(({ code }) => code === 'held')) break;
  }
  return results;
}
