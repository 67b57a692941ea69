import { type Goal, locationOf } from '../model/goal';
import type { Location } from '../model/location';
import type { Problem, ProblemCode } from '../model/problem';

/** Nothing can be concluded from a file with one of these. */
const unusableFile = new Set<ProblemCode>([
  'file-missing',
  'file-unreadable',
  'file-not-utf8',
  'limit-exceeded',
  'outside-workspace',
  'not-a-goal',
  'conflict-markers',
]);
const unreadableField = new Set<ProblemCode>(['id-unreadable', 'state-unknown', 'revision-unreadable']);

export const isDamage = ({ code }: Problem): boolean => unusableFile.has(code) || unreadableField.has(code);

/** The record is missing or corrupt, and only a person with its earlier text can put it right. */
export const needsRecovery = (goal: Pick<Goal, 'problems'>): boolean => goal.problems.some(isDamage);

/** Whether what was read from a file is all that it holds. */
export function isSound(goal: Pick<Goal, 'problems' | 'files'>, file: string | null): boolean {
  return (
    file !== null &&
    !goal.problems.some(({ code, file: where }) => {
      // A pointer that leads out of the workspace is reported where it stands, not in the file that it names.
      if (code === 'outside-workspace') return true;
      return where === file && unusableFile.has(code);
    })
  );
}

export type ListName = 'criteria' | 'tasks';

/** Where a list stands of which no item could be read. A goal may have no tasks, but it always has criteria. */
export function unreadList(goal: Goal, list: ListName): Location | undefined {
  if (goal[list].length > 0) return undefined;
  if (list === 'criteria') return locationOf(goal, 'acceptance');
  const cause = goal.problems.find(({ file }) => file === goal.files.tasks);
  if (!cause) return undefined;
  const { code, file, line, column, endLine, endColumn } = cause;
  return code === 'file-missing' ? locationOf(goal, 'tasks') : { file, line, column, endLine, endColumn };
}

export const syntaxError = (goal: Pick<Goal, 'problems'>): Problem | undefined =>
  goal.problems.find(({ code }) => code === 'yaml-syntax');
