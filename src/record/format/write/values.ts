import { criterionExtras, type ExtraTable, type ExtraValues, itemExtras } from '../../model/extras';
import { isPositional } from '../../model/ids';
import type { CriterionValues, ItemValues, Meter, Wait } from '../../model/snapshot';
import type { TaskValues } from '../../model/task';
import { isNothing, meansNothing } from '../../model/vocabulary';
import { saysClosed } from '../read/items';
import { parseOwners } from '../read/owners';
import { criterionLabels, itemLabels, type Labels, waitLabels } from '../syntax/labels';
import { scalar } from '../syntax/nodes';

/** Something to write, before a syntax is chosen for it. Labels are plain words: each syntax spells them its way. */
export type Value = string | number | Value[] | { [label: string]: Value };
export type Values<Name extends string> = Partial<Record<Name, Value>>;

export const isRecord = (value: Value): value is Record<string, Value> =>
  typeof value === 'object' && !Array.isArray(value);
export const isEmpty = (value: Value | undefined): boolean =>
  value === undefined || value === '' || (Array.isArray(value) && value.length === 0);
export const capitalized = (label: string): string =>
  label === 'id' ? 'ID' : label.charAt(0).toUpperCase() + label.slice(1);

/** A record without the labels that have nothing to say. */
export const filled = (record: Record<string, Value | undefined>): Record<string, Value> =>
  Object.fromEntries(Object.entries(record).filter((pair): pair is [string, Value] => !isEmpty(pair[1])));

/** Values under their labels: those that `like` gives, or else ours. */
export const spelled = <Name extends string>(
  labels: Labels<Name>,
  values: Values<NoInfer<Name>>,
  like?: (name: Name) => string | undefined,
): Record<string, Value> =>
  filled(
    Object.fromEntries(
      (Object.keys(values) as Name[]).map((name) => [like?.(name) || labels.spelling(name), values[name]]),
    ),
  );

/** Whether what was read back is what was meant. All the ways to say nothing are alike. */
export function isSame(a: Value | undefined | null, b: Value | undefined | null): boolean {
  if (a === b) return true;
  if (a && b && typeof a === 'object' && typeof b === 'object') {
    const [one, other] = [a, b] as [Record<string, Value>, Record<string, Value>];
    return (
      Object.keys({ ...one, ...other }).every((key) => isSame(one[key], other[key])) && one.length === other.length
    );
  }
  return [a, b].every((each) => each == null || isEmpty(each) || (typeof each === 'string' && isNothing(each)));
}

/*
 * The model as values. Notes are left out, so that these serve to compare as well: notes are whatever no other value
 * claims, and positions shift when a list changes.
 */

const idValue = (id: string): string => (isPositional(id) ? '' : id);

export const extrasOf = <Table extends ExtraTable>(
  table: Table,
  values: ExtraValues<Table>,
): Values<keyof Table & string> =>
  Object.fromEntries(Object.keys(table).map((name) => [name, values[name] ?? ''])) as Values<keyof Table & string>;

/** One plain name stands alone; anything else is a list, whose items are never split. */
export const ownersValue = (names: string[]): Value =>
  names.length === 1 && parseOwners(names[0] ?? '').owners[0]?.name === names[0] ? names.join() : names;

export const criterionValues = (
  criterion: CriterionValues,
): Values<Parameters<typeof criterionLabels.spelling>[0]> => ({
  id: idValue(criterion.id),
  check: criterion.check,
  owner: ownersValue(criterion.owners),
  status: criterion.status === 'unknown' ? '' : criterion.status,
  evidence: meansNothing(criterion.evidence) ? 'none' : criterion.evidence,
  pins: criterion.pins.map(({ path, sha256 }) => `${path} sha256:${sha256}`),
  ...extrasOf(criterionExtras, criterion),
});

export const criterionValue = (criterion: CriterionValues): Value =>
  spelled(criterionLabels, { ...criterionValues(criterion), notes: criterion.notes });

export const taskValues = (task: TaskValues): Record<Exclude<keyof TaskValues, 'notes'>, Value> => ({
  id: idValue(task.id),
  title: task.title,
  criteria: task.criteria,
  owner: task.owner || 'none',
  dependencies: task.dependencies,
  status: task.status,
  nextAction: task.nextAction || 'none',
  evidence: task.evidence || 'none',
});

export const itemValues = (item: ItemValues): Values<Parameters<typeof itemLabels.spelling>[0]> => ({
  id: idValue(item.id),
  text: item.text,
  ...extrasOf(itemExtras, item),
  // Words such as "(done)" in its text would close it.
  status: saysClosed(scalar('yaml', 'part', item.text, { start: 0, end: 0 })) ? 'open' : '',
});

export const itemsValue = (items: ItemValues[]): Value =>
  items.length > 0 ? items.map((item) => spelled(itemLabels, itemValues(item))) : 'none';

export const waitValue = (wait: Wait | null): Value => (wait ? spelled(waitLabels, wait) : 'none');

export const meterValue = ({ unit, limit, consumed, remaining }: Meter): Record<string, Value> =>
  filled({ unit, limit, consumed, remaining });

/** `remaining` is worked out on reading when it is not given, and is never below zero. */
export const hasMeters = (read: Meter[], meant: Meter[]): boolean =>
  read.length === meant.length &&
  meant.every(({ remaining, ...amounts }, index) => {
    const { remaining: left = Infinity, ...found } = read[index] ?? {};
    return isSame(found, amounts) && (remaining === undefined || Math.abs(left - Math.max(0, remaining)) < 1e-9);
  });

export function budgetValue(meters: Meter[], more: { source?: string; notes?: string }): Value {
  const [only] = meters;
  if (!only) return more.notes ?? 'none';
  const byUnit = Object.fromEntries(meters.map((meter) => [meter.unit || 'budget', meterValue(meter)]));
  return filled({ ...(meters.length === 1 ? meterValue(only) : byUnit), ...more });
}
