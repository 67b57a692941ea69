import type { Entry } from '../model/entry';
import { type Goal, locationOf } from '../model/goal';
import type { Hashes } from '../model/observations';
import type { Problem } from '../model/problem';
import type { Snapshot } from '../model/snapshot';
import { isClosed } from '../model/states';
import type { Task } from '../model/task';
import { approvalsOf } from './approvals';
import { isSound } from './damage';
import { isFrozen, judgeCriterion } from './grades';
import { holdOf } from './holds';
import { withOpenIntents } from './intents';
import { withRecordedSpending } from './losses';
import { findProblems } from './problems';
import { disagreementOf, markDiscarded } from './reconciliation';
import { isForeign } from './workspace';

/** What the store read, and what only it can know. */
export interface GoalParts extends Pick<Goal, 'place' | 'files' | 'fingerprint' | 'standardLayout' | 'interrupted'> {
  snapshot: Snapshot;
  tasks: Task[];
  history: Entry[];
  /** Found while loading and parsing. */
  problems: Problem[];
  hashes: Hashes;
  /** Those of `pointersToCheck` that lead to no file. */
  deadPointers: ReadonlySet<string>;
  historyRewritten: boolean;
  /** Other paths that lead to `place.workspace`, through links. */
  workspaceAliases?: readonly string[];
}

/** Joins the three files into one goal. The parts are left unchanged, so the store can reuse them. */
export function deriveGoal(parts: GoalParts): Goal {
  const { snapshot, place, files } = parts;
  const history = markDiscarded(parts.history);
  const hold = holdOf(snapshot, history, locationOf({ fields: snapshot.fields, files }, 'state'));
  const held = hold && snapshot.state !== 'unknown' ? hold : undefined;
  const frozen = isFrozen(snapshot.state, history);
  const { budget } = snapshot;
  const disagreement =
    history.length > 0 || isSound(parts, files.history) ? disagreementOf(snapshot.revision, history) : null;
  const goal: Goal = {
    ...snapshot,
    place,
    files,
    fingerprint: parts.fingerprint,
    state: held?.state ?? snapshot.state,
    recordedState: snapshot.state,
    hold,
    disagreement,
    // While the two disagree, it is not yet settled whether the newer entries count.
    budget: disagreement ? budget : { ...budget, meters: withRecordedSpending(budget.meters, history) },
    interrupted: parts.interrupted,
    foreign: [place.workspace, ...(parts.workspaceAliases ?? [])].every((workspace) =>
      isForeign(snapshot.recordedWorkspace, workspace, history),
    ),
    standardLayout: parts.standardLayout,
    criteria: snapshot.criteria.map((criterion) => judgeCriterion(criterion, history, parts.hashes, frozen)),
    // The files that were approved go on changing once the goal is closed.
    approvals: approvalsOf({ ...snapshot, history }, isClosed(snapshot.state) ? undefined : parts.hashes),
    uncertainActions: withOpenIntents(snapshot.uncertainActions, history),
    tasks: parts.tasks,
    history,
    problems: parts.problems,
  };
  return { ...goal, problems: findProblems(goal, parts) };
}
