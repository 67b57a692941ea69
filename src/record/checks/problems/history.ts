import type { Entry } from '../../model/entry';
import { type Goal, locationOf } from '../../model/goal';
import { indexById } from '../../model/ids';
import { startOf } from '../../model/location';
import { type Problem, problem } from '../../model/problem';
import { isFinished, isOpen } from '../../model/states';
import { openIntents, pairIntents } from '../intents';
import { baseName, excerpt } from '../phrases';
import { newestEntry, unreconciledPauses } from '../reconciliation';
import { reconcileStep } from '../steps';
import { asFix, relate } from './related';

export function revisionsDisagree(goal: Goal): Problem[] {
  const { disagreement, revision, history } = goal;
  if (!disagreement) return [];
  const { kind, agreedRevision, historyRevision } = disagreement;
  const both = `${baseName(goal.files.history)} is at revision ${historyRevision} and GOAL.md at ${revision}`;
  const message = {
    'history-ahead': goal.interrupted
      ? `${both}: a change was cut off before it was complete. Reconcile to finish it.`
      : `${both}: a write was cut off, or an older GOAL.md was restored. Bring GOAL.md and the tasks in line with the newer entries and reconcile, or reconcile to discard them.`,
    'snapshot-ahead': `${both}: a change has no entry, or history lost its end. Restore the missing entries, or check GOAL.md and reconcile.`,
    unreconciled: `The goal was paused while its history and GOAL.md disagreed after revision ${agreedRevision}. Check what changed since then, and reconcile.`,
  }[kind];
  const later = history.filter((entry) => !entry.discarded && (entry.revision ?? 0) > agreedRevision).slice(0, 10);
  const entries = later.length > 0 ? later : [unreconciledPauses(history)[0] ?? newestEntry(history)];
  return [
    problem(kind, locationOf(goal, 'revision'), message, { related: relate(entries), fixes: [asFix(reconcileStep)] }),
  ];
}

export const historyRewritten = (goal: Goal): Problem =>
  problem(
    'history-rewritten',
    startOf(goal.files.history),
    "Earlier history entries were changed or removed, though history may only grow. Compare the file with git or the editor's local history, and restore what was lost.",
  );

function unmatchedIntents(goal: Goal): Entry[] {
  const pairs = pairIntents(goal.history);
  const taskOf = indexById(goal.tasks);
  const tracked = indexById([...goal.uncertainActions, ...goal.obligations]);
  const accountedFor = ({ ids }: Entry): boolean => {
    const tasks = ids.flatMap((id) => taskOf(id) ?? []);
    return ids.some(tracked) || (tasks.length > 0 && tasks.every(({ status }) => isFinished(status)));
  };
  return goal.history.filter(
    (entry, index) =>
      entry.kind === 'intent' && !entry.own && !entry.discarded && !pairs.has(index) && !accountedFor(entry),
  );
}

export function unansweredIntents(goal: Goal): Problem[] {
  if (!isOpen(goal.state)) return [];
  const related = [{ location: locationOf(goal, 'uncertain_actions'), message: 'The uncertain actions of the goal.' }];
  return [
    ...openIntents(goal.history).map(({ id, location }) =>
      problem(
        'intent-open',
        location,
        `${excerpt(id)} was started and has no result. Find out from the live system what happened and record the result before trying it again.`,
        { related, fixes: [{ title: 'Record the result', action: 'result' }] },
      ),
    ),
    ...unmatchedIntents(goal).map(({ location }) =>
      problem(
        'intent-unmatched',
        location,
        'No later entry looks like the result of this intent. Append the result, or list the action under uncertain_actions if its outcome is unknown.',
        { related },
      ),
    ),
  ];
}
