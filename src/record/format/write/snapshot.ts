import type { SnapshotChange } from '../../model/change';
import type { NewEntry } from '../../model/entry';
import { extraNames, goalExtras } from '../../model/extras';
import type { Snapshot, Wait } from '../../model/snapshot';
import { findTime } from '../../model/time';
import { stateWords } from '../../model/vocabulary';
import { propsOf } from '../layouts/props';
import { labelledStatus } from '../marks/status';
import { ownershipWriter } from '../read/context';
import { beneathState, type BoundSnapshot, revisionDigits, textsGiving, valueOf } from '../read/snapshot';
import { waitLabels } from '../syntax/labels';
import { partOf, textOf } from '../syntax/nodes';
import { writeBudget } from './budget';
import { writeCriteria } from './criteria';
import { type Draft, type EditStep, Unwritable, type Wish } from './draft';
import { remove, restate, setField, setProp, setValue, splice } from './edits';
import { writeItems } from './items';
import { inline } from './markdown-edits';
import { criterionValues, filled, hasMeters, isEmpty, isSame, itemValues, type Value, waitValue } from './values';

type Step = EditStep<BoundSnapshot>;
type Ways = Wish<BoundSnapshot>['ways'];

/** Values that replace their field whole. */
const plainValues = ['objective', 'scope', 'checkpoint', 'nextAction', ...extraNames(goalExtras)] as const;
const otherValues = [
  'id',
  'state',
  'stateReason',
  'authorization',
  'writer',
  'recordedWorkspace',
  'completionOwners',
  'wait',
] as const;
const itemLists = ['obligations', 'uncertainActions'] as const;
const inWords = (name: string): string => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

const stateWays = (state: string): Ways => [
  (bound, source) =>
    textsGiving(bound, 'state').flatMap((text) => {
      const mark = labelledStatus(text, stateWords);
      return mark ? restate(source, text, mark.word, state) : setValue(source, text, state);
    }),
];

/** Replaces all that follows the state's word. */
const afterState =
  (text: string): Step =>
  ({ found, stateMark }, source) => {
    const value = valueOf(found.state);
    if (!value || !stateMark?.remark.raw) return [];
    const end = (stateMark.word.within?.end ?? 0) - (value.within?.start ?? 0);
    const emphasis = /^[*_`"']*/.exec(value.raw.slice(end))?.[0] ?? '';
    return splice(source, value, value.raw.slice(0, end) + emphasis + text);
  };

function reasonWays({ found, stateMark }: BoundSnapshot, reason: string): Ways {
  const inOwnField: Step = (bound) => setField(bound, 'state_reason', reason);
  const clearBeneath: Step = (bound, source) =>
    beneathState(bound.found.state).flatMap((node) => (node.label ? [] : remove(source, node)));
  const follows = !found.state_reason && found.state?.syntax === 'markdown' && stateMark?.remark.raw;
  return [follows ? afterState(`. ${inline(reason)}`) : inOwnField, [afterState(''), clearBeneath, inOwnField]];
}

function waitWays(old: Wait | null, wait: Wait | null): Ways {
  const changed =
    wait && old ? (Object.keys(wait) as (keyof Wait)[]).filter((name) => !isSame(wait[name], old[name])) : [];
  const inPlace = changed.map((name): Step => ({ found }, source) => {
    const props = found.wait && propsOf(found.wait, waitLabels);
    return props?.found.condition
      ? setProp(source, props.node, props.found[name], waitLabels.spelling(name), wait?.[name] || 'none')
      : [];
  });
  return [inPlace, (bound) => setField(bound, 'wait', waitValue(wait))];
}

const writerWays = (earlier: string, writer: string): Ways => [
  ({ found }, source) =>
    [ownershipWriter(found.ownership) ?? []].flat().flatMap((name) => setValue(source, name, writer)),
  (bound) => setField(bound, 'ownership', filled({ writer, notes: earlier && `Earlier: ${earlier}` })),
];

function plainWays(name: (typeof plainValues)[number], value: Value): Ways {
  const set: Step = (bound) =>
    setField(bound, name === 'nextAction' ? 'next_action' : name, isEmpty(value) ? 'none' : value);
  // "Out of scope" is read as part of the scope, so a new scope replaces it too.
  const dropExclusions: Step = ({ found }, source) => (found.exclusions ? remove(source, found.exclusions) : []);
  return name === 'scope' ? [set, [set, dropExclusions]] : [set];
}

const setRevision =
  (revision: number): Step =>
  (bound, source) =>
    textsGiving(bound, 'revision')
      .flatMap((text) => revisionDigits(text) ?? [])
      .flatMap((digits) => splice(source, digits, String(revision)));

const setTime =
  (time: string): Step =>
  ({ found }, source) => {
    const text = valueOf(found.updated_at);
    const old = text?.syntax === 'markdown' && findTime(text.raw.slice(0, 200));
    if (old) return splice(source, partOf(text, old.start, old.start + old.text.length), time);
    return found.updated_at ? setValue(source, found.updated_at, time) : [];
  };

/** Throws `Unwritable` for the first value of a snapshot that is not what was meant. */
export function requireMeant(read: Snapshot, before: Snapshot, change: SnapshotChange): void {
  const given = Object.entries(change).filter(([, value]) => value !== undefined);
  const meant = { ...before, ...Object.fromEntries(given) } as Snapshot;
  const different =
    [...plainValues, ...otherValues].find((name) => !isSame(read[name], meant[name])) ??
    itemLists.find((name) => !isSame(read[name].map(itemValues), meant[name].map(itemValues)));
  if (different) throw new Unwritable(`The ${inWords(different)}`);
  if (!isSame(read.criteria.map(criterionValues), meant.criteria.map(criterionValues)))
    throw new Unwritable('The criteria');
  if (!hasMeters(read.budget.meters, change.meters ?? before.budget.meters)) throw new Unwritable('The budget');
}

/** Edits GOAL.md in place. Throws `Unwritable` unless the result reads back as the old snapshot with the change. */
export function writeSnapshot(draft: Draft<BoundSnapshot>, change: SnapshotChange, { revision, time }: NewEntry): void {
  const { bound } = draft;
  const syntaxErrors = ({ blocks }: BoundSnapshot): number =>
    blocks.flatMap(({ problems }) => problems).filter(({ code }) => code === 'yaml-syntax').length;
  const wishes: Wish<BoundSnapshot>[] = [];
  function wish<T extends Value | null>(name: keyof Snapshot, meant: T | undefined, ways: (meant: T) => Ways): void {
    const readsBack = ({ value }: BoundSnapshot): boolean => isSame(value[name] as Value, meant);
    if (meant !== undefined) wishes.push({ what: `The ${inWords(name)}`, readsBack, ways: ways(meant) });
  }
  wish('state', change.state, stateWays);
  wish('stateReason', change.stateReason, (reason) => reasonWays(bound, reason));
  for (const name of plainValues) wish<Value>(name, change[name], (value) => plainWays(name, value));
  wish('writer', change.writer, (writer) => writerWays(textOf(bound.found.ownership), writer));
  wish('wait', change.wait, (wait) => waitWays(bound.value.wait, wait));
  wish('revision', revision, () => [setRevision(revision)]);
  const hasTime = ({ found }: BoundSnapshot): boolean => !found.updated_at || textOf(found.updated_at).includes(time);
  draft.settle(...wishes, { what: 'The time', readsBack: hasTime, ways: [setTime(time)] });
  if (change.meters) writeBudget(draft, change.meters, change.budgetSource);
  if (change.criteria) writeCriteria(draft, change.criteria);
  for (const name of itemLists) if (change[name]) writeItems(draft, name, change[name]);
  requireMeant(draft.bound.value, bound.value, change);
  if (draft.parsed.fatal || syntaxErrors(draft.bound) > syntaxErrors(bound)) throw new Unwritable('This change');
}
