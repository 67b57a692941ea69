import { isDamage } from '../checks/damage';
import { isWriter } from '../checks/may-work';
import { mergeStep } from '../checks/merging';
import { reconcileStep } from '../checks/steps';
import type { Actor, Unmet } from '../model/change';
import type { Goal } from '../model/goal';
import type { Problem } from '../model/problem';
import { unmet, when } from './action';

const damageOf = (goal: Goal): Problem[] => goal.problems.filter(isDamage);

const recoveryBlocker = ({ code, file, line, message }: Problem): Unmet =>
  code === 'conflict-markers'
    ? unmet(code, `${file}:${line}: ${message}`, 'Run merge on the goal, which keeps both sides.', mergeStep)
    : unmet(
        code,
        `${file}:${line}: ${message}`,
        "Correct the file, or restore it from git or the editor's local history. Nothing recreates a record.",
      );

export const unmetForRecord = (goal: Goal): Unmet[] => damageOf(goal).map(recoveryBlocker);

/** Stopping needs only a state and a revision. A record in conflict is paused by `pauseInConflict` instead. */
export function unmetForStopping(goal: Goal): Unmet[] {
  const isReadable = goal.state !== 'unknown' && goal.revision !== null;
  const prevents = ({ code, file }: Problem): boolean =>
    code === 'conflict-markers' ? file !== goal.files.tasks : file === goal.files.goal && !isReadable;
  return damageOf(goal).filter(prevents).map(recoveryBlocker);
}

export function unmetForAgreement({ disagreement, interrupted, revision }: Goal): Unmet[] {
  if (interrupted)
    return [unmet('unreconciled', 'An earlier change was cut off.', 'Reconcile to finish it.', reconcileStep)];
  if (!disagreement) return [];
  const message =
    disagreement.kind === 'unreconciled'
      ? `History and snapshot have disagreed since revision ${disagreement.agreedRevision}.`
      : `The history is at revision ${disagreement.historyRevision} and the snapshot at ${revision}.`;
  return [unmet('unreconciled', message, 'Reconcile them first.', reconcileStep)];
}

export const unmetForWriter = ({ writer }: Goal, { agent }: Actor): Unmet[] =>
  when(
    agent !== undefined && !isWriter({ writer }, agent),
    unmet(
      'not-writer',
      `The assigned writer is ${writer}; ${agent} may only pause this goal.`,
      `Ask the user to hand the goal off to ${agent}.`,
    ),
  );

/** What follows a syntax error may have been misread, so neither work nor acceptance rests on it. */
export const unmetForSyntax = (goal: Goal): Unmet[] =>
  goal.problems
    .filter((problem) => problem.code === 'yaml-syntax')
    .map(({ code, file, line, message }) => unmet(code, `${file}:${line}: ${message}`, 'Correct that line.'));
