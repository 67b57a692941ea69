import { criterionExtras, extraNames, itemExtras } from '../../model/extras';
import { sameExtra } from './extras';
import { isPositional, sameName } from '../../model/ids';
import type { CriterionValues, ItemValues, Meter, Wait } from '../../model/snapshot';
import type { TaskValues } from '../../model/task';
import { isNothing, meansNothing } from '../../model/vocabulary';

/** Whether what was read back is what was meant. Notes are left out: they are whatever no other value claims. */

export const sameText = (a: string, b: string): boolean => a === b || (isNothing(a) && isNothing(b));

export const sameList = <A, B>(a: readonly A[], b: readonly B[], same: (a: A, b: B) => boolean): boolean =>
  a.length === b.length && a.every((each, index) => same(each, b[index] as B));

/** Positions shift when a list changes. */
const sameId = (a: { id: string }, b: { id: string }): boolean =>
  a.id === b.id || (isPositional(a.id) && isPositional(b.id));

export const criterionParts = {
  check: (a, b) => a.check === b.check,
  status: (a, b) => a.status === b.status,
  owner: (a, b) => sameList(a.owners, b.owners, sameName),
  evidence: (a, b) => a.evidence === b.evidence || (meansNothing(a.evidence) && meansNothing(b.evidence)),
  pins: (a, b) => sameList(a.pins, b.pins, (one, other) => one.path === other.path && one.sha256 === other.sha256),
} satisfies Record<string, (a: CriterionValues, b: CriterionValues) => boolean>;

export const sameCriterion = (a: CriterionValues, b: CriterionValues): boolean =>
  sameId(a, b) &&
  Object.values(criterionParts).every((same) => same(a, b)) &&
  extraNames(criterionExtras).every((name) => sameExtra(a[name], b[name]));

export const taskParts = {
  title: (a, b) => a.title === b.title,
  status: (a, b) => a.status === b.status,
  criteria: (a, b) => sameList(a.criteria, b.criteria, sameText),
  owner: (a, b) => sameText(a.owner, b.owner),
  dependencies: (a, b) => sameList(a.dependencies, b.dependencies, sameText),
  nextAction: (a, b) => sameText(a.nextAction, b.nextAction),
  evidence: (a, b) => sameText(a.evidence, b.evidence),
} satisfies Record<string, (a: TaskValues, b: TaskValues) => boolean>;

export const sameTask = (a: TaskValues, b: TaskValues): boolean =>
  sameId(a, b) && Object.values(taskParts).every((same) => same(a, b));

export const sameItem = (a: ItemValues, b: ItemValues): boolean =>
  sameId(a, b) && sameText(a.text, b.text) && extraNames(itemExtras).every((name) => sameExtra(a[name], b[name]));

export const sameWait = (a: Wait | null, b: Wait | null): boolean =>
  a && b ? (Object.keys(a) as (keyof Wait)[]).every((name) => sameText(a[name], b[name])) : a === b;

/** `remaining` is worked out on reading when it is not given. */
export const sameMeter = (read: Meter, meant: Meter): boolean =>
  read.unit === meant.unit &&
  read.limit === meant.limit &&
  read.consumed === meant.consumed &&
  (meant.remaining === undefined || Math.abs((read.remaining ?? Infinity) - Math.max(0, meant.remaining)) < 1e-9);
