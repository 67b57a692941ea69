import { criterionExtras, itemExtras } from '../../model/extras';
import { extrasValue } from './extras';
import type { NewGoal } from '../../model/change';
import type { NewEntry } from '../../model/entry';
import { fileNames } from '../../model/fields';
import type { Place } from '../../model/goal';
import { isPositional } from '../../model/ids';
import type { CriterionValues, ItemValues, Meter, Wait } from '../../model/snapshot';
import type { TaskValues } from '../../model/task';
import { parseOwners } from '../read/owners';
import type { BoundSnapshot } from '../read/snapshot';
import type { BoundTask, TaskProp } from '../read/tasks';
import { taskLabels, waitLabels } from '../syntax/labels';
import { encode } from '../syntax/markdown-text';
import { capitalized, filled, type Value } from '../syntax/value';
import { block } from '../syntax/yaml-text';
import { inlineKeepingLinks, rowOf } from './markdown-edits';

export const taskColumns = [
  'id',
  'title',
  'criteria',
  'owner',
  'dependencies',
  'status',
  'nextAction',
  'evidence',
] as const;

export const isStandardSnapshot = ({ block: yaml, acceptance, found }: BoundSnapshot): boolean =>
  yaml?.kind === 'fence' &&
  Object.values(found).every((field) => field.syntax === 'yaml') &&
  (!found.acceptance || found.acceptance.collection !== undefined) &&
  acceptance.criteria.every(({ props }) => props.found.check && props.field.collection?.endsWith('map'));

export const isStandardTasks = (tasks: BoundTask[]): boolean =>
  [...new Set(tasks.map(({ parent }) => parent))].every(({ columns = [] }) =>
    taskColumns.every((name) => columns.some(({ key }) => taskLabels.nameOf(key) === name)),
  );

/** One plain name stands alone; anything else is a list, whose items are never split. */
export function ownersValue(names: string[]): Value {
  const [read] = names.length === 1 ? parseOwners(names[0] ?? '').owners : [];
  return read && read.name === names[0] ? read.name : names;
}

export const pinsValue = ({ pins }: CriterionValues): string[] =>
  pins.map(({ path, sha256 }) => `${path} sha256:${sha256}`);

export const criterionValue = (criterion: CriterionValues): Record<string, Value> =>
  filled({
    id: isPositional(criterion.id) ? '' : criterion.id,
    check: criterion.check,
    owner: ownersValue(criterion.owners),
    status: criterion.status === 'unknown' ? '' : criterion.status,
    evidence: criterion.evidence || 'none',
    pins: pinsValue(criterion),
    ...extrasValue(criterionExtras, criterion),
    notes: criterion.notes,
  });

export const itemValue = (item: ItemValues): Record<string, Value> =>
  filled({ id: isPositional(item.id) ? '' : item.id, description: item.text, ...extrasValue(itemExtras, item) });

export const itemsValue = (items: ItemValues[]): Value => (items.length > 0 ? items.map(itemValue) : 'none');

export const waitValue = (wait: Wait | null): Value =>
  wait
    ? filled(
        Object.fromEntries(Object.entries(wait).map(([name, text]) => [waitLabels.spelling(name as keyof Wait), text])),
      )
    : 'none';

export const meterValue = ({ unit, limit, consumed, remaining }: Meter): Record<string, Value> =>
  filled({ unit, limit, consumed, remaining });

export function budgetValue(meters: Meter[], more: { source?: string; notes?: string }): Value {
  const [only] = meters;
  if (!only) return more.notes ?? 'none';
  const byUnit = Object.fromEntries(meters.map((meter) => [meter.unit || 'budget', meterValue(meter)]));
  return filled({ ...(meters.length === 1 ? meterValue(only) : byUnit), ...more });
}

export function taskValue(task: TaskValues, name: TaskProp): Value {
  if (name === 'id' && isPositional(task.id)) return '';
  return task[name] === '' && name !== 'title' && name !== 'notes' ? 'none' : task[name];
}

export function taskTable(
  tasks: TaskValues[],
  asWritten?: (index: number, name: TaskProp) => string | undefined,
): string[] {
  const columns: TaskProp[] = tasks.some((task) => task.notes) ? [...taskColumns, 'notes'] : [...taskColumns];
  return [
    rowOf(columns.map((name) => capitalized(taskLabels.spelling(name)))),
    rowOf(columns.map(() => '---')),
    ...tasks.map((task, index) =>
      rowOf(columns.map((name) => asWritten?.(index, name) ?? inlineKeepingLinks(taskValue(task, name)))),
    ),
  ];
}

/** A fence that no line of its content can close. */
export function fenced(language: string, lines: string[]): string[] {
  const longest = lines.reduce((most, line) => Math.max(most, /^\s*(`*)/.exec(line)?.[1]?.length ?? 0), 2);
  return ['`'.repeat(longest + 1) + language, ...lines, '`'.repeat(longest + 1)];
}

export const titleLine = (kind: string, name: string): string => `# ${kind}: ${encode(name)}`;

export function newSnapshot(
  goal: NewGoal,
  place: Place,
  entry: NewEntry,
  stateReason: string,
  extras: Record<string, Value>,
): string {
  const fields: Record<string, Value> = {
    id: place.name,
    revision: entry.revision,
    context: filled({ agent: goal.writer, workspace: place.workspace }),
    objective: goal.objective,
    authorization: goal.authorization,
    scope: goal.exclusions.length > 0 ? { allowed: goal.scope, excluded: goal.exclusions } : goal.scope,
    acceptance: { 'completion owner': ownersValue(goal.owners), criteria: goal.criteria.map(criterionValue) },
    state: 'active',
    'state reason': stateReason,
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
    ...extras,
  };
  return [titleLine('Goal', place.name), '', ...fenced('yaml', block(fields)), ''].join('\n');
}
