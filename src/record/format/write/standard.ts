import type { NewGoal, SnapshotChange } from '../../model/change';
import type { NewEntry } from '../../model/entry';
import { goalExtras } from '../../model/extras';
import { fileNames } from '../../model/fields';
import type { Place } from '../../model/goal';
import type { TaskProp } from '../layouts/tasks';
import { taskColumns } from '../read/tasks';
import { goalLabels, taskLabels } from '../syntax/labels';
import { encode } from '../syntax/markdown-text';
import { inline, rowOf } from './markdown-edits';
import {
  budgetValue,
  capitalized,
  criterionValue,
  extrasOf,
  filled,
  ownersValue,
  spelled,
  type Value,
  type Values,
} from './values';
import { block } from './yaml-text';

/** `cellOf` gives a value's source text. */
export function taskTable<Task extends Values<TaskProp>>(
  tasks: Task[],
  cellOf = (task: Task, name: TaskProp): string => inline(task[name] ?? ''),
): string[] {
  const columns: TaskProp[] = tasks.some((task) => task.notes) ? [...taskColumns, 'notes'] : [...taskColumns];
  return [
    rowOf(columns.map((name) => capitalized(taskLabels.spelling(name)))),
    rowOf(columns.map(() => '---')),
    ...tasks.map((task) => rowOf(columns.map((name) => cellOf(task, name)))),
  ];
}

/** A fence that no line of its content can close. */
export function fenced(language: string, lines: string[]): string[] {
  let fence = '```';
  while (lines.some((line) => line.trimStart().startsWith(fence))) fence += '`';
  return [fence + language, ...lines, fence];
}

export const titleLine = (kind: string, name: string): string => `# ${kind}: ${encode(name)}`;

export function newSnapshot(goal: NewGoal, place: Place, entry: NewEntry, snapshot: SnapshotChange): string {
  const fields: Record<string, Value> = {
    id: place.name,
    revision: entry.revision,
    context: filled({ agent: goal.writer, workspace: place.workspace }),
    objective: goal.objective,
    authorization: goal.authorization,
    scope: goal.exclusions.length > 0 ? { allowed: goal.scope, excluded: goal.exclusions } : goal.scope,
    acceptance: { 'completion owner': ownersValue(goal.owners), criteria: goal.criteria.map(criterionValue) },
    state: 'active',
    'state reason': snapshot.stateReason ?? entry.reason,
    tasks: fileNames.tasks,
    ownership: { writer: goal.writer || 'none' },
    budget: budgetValue(goal.meters, {}),
    checkpoint: 'none',
    'next action': goal.nextAction || 'none',
    obligations: 'none',
    wait: 'none',
    'uncertain actions': 'none',
    'updated at': entry.time,
    history: fileNames.history,
    ...spelled(goalLabels, extrasOf(goalExtras, snapshot)),
  };
  return [titleLine('Goal', place.name), '', ...fenced('yaml', block(fields)), ''].join('\n');
}
