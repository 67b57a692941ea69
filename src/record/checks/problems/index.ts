import type { Goal } from '../../model/goal';
import type { Problem } from '../../model/problem';
import type { Snapshot } from '../../model/snapshot';
import { isSound, unreadList } from '../damage';
import { withMergeFix } from '../merging';
import { deadPointers, outdatedEvidence, unearnedSatisfaction } from './evidence';
import { historyRewritten, revisionsDisagree, unansweredIntents } from './history';
import { lostAmendments, uncountedSpending } from './losses';
import { duplicateIds, staleNextAction, taskReferences } from './references';
import { noReadyWork, otherWorkspace, stateRequirements } from './state';
import { lateEntry, overriddenHold, unexplainedState } from './transitions';

const rank = { error: 0, warning: 1, info: 2 };

/** The problems found in reading, and those against the protocol's rules: errors first, then by place. */
export function findProblems(
  goal: Goal,
  observed: { deadPointers: ReadonlySet<string>; historyRewritten: boolean; snapshot: Snapshot },
): Problem[] {
  const foreign = goal.problems.find(({ code }) => code === 'not-a-goal');
  if (foreign) return [foreign];
  // A rule is checked only where its files could be read, so that one cause gives one problem.
  const snapshot = isSound(goal, goal.files.goal);
  const tasks = snapshot && isSound(goal, goal.files.tasks) && !unreadList(goal, 'tasks');
  const history = snapshot && isSound(goal, goal.files.history);
  const found = [
    goal.problems.map(withMergeFix),
    revisionsDisagree(goal),
    overriddenHold(goal),
    observed.historyRewritten && isSound(goal, goal.files.history) && [historyRewritten(goal)],
    snapshot && stateRequirements(goal),
    snapshot && unearnedSatisfaction(goal),
    snapshot && outdatedEvidence(goal),
    snapshot && deadPointers(goal, observed.deadPointers),
    snapshot && duplicateIds({ criterion: goal.criteria, obligation: goal.obligations, action: goal.uncertainActions }),
    snapshot && otherWorkspace(goal),
    tasks && taskReferences(goal),
    tasks && noReadyWork(goal),
    tasks && staleNextAction(goal),
    history && lateEntry(goal),
    history && lostAmendments(goal),
    history && uncountedSpending(goal, observed.snapshot.budget.meters),
    history && unexplainedState(goal),
    history && unansweredIntents(goal),
  ];
  const order = [goal.files.goal, goal.files.tasks, goal.files.history];
  return found
    .flatMap((problems) => problems || [])
    .sort(
      (a, b) => rank[a.severity] - rank[b.severity] || order.indexOf(a.file) - order.indexOf(b.file) || a.line - b.line,
    );
}
