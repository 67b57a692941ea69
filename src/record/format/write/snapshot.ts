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
    return splice(
      source,
      value,
      value.raw.slice(0, end + (/^[*_`"']*/.exec(value.raw.slice(end))?.[0].length ?? 0)) + text,
    );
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

/** "Out of scope" is read as part of the scope, so a new scope replaces it too. */
const dropExclusions: Step = ({ found }, source) => (found.exclusions ? remove(source, found.exclusions) : []);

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
    return old
      ? splice(source, partOf(text, old.start, old.start + old.text.length), time)
      : found.updated_at
        ? setValue(source, found.updated_at, time)
        : [];
  };

/** The first value of a snapshot that is not what was meant. */
export function firstDifference(read: Snapshot, before: Snapshot, change: SnapshotChange): string | undefined {
  const meant = {
    ...before,
    ...Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined)),
  } as Snapshot;
  const whole = [
    ...plainValues,
    'id',
    'state',
    'stateReason',
    'authorization',
    'writer',
    'recordedWorkspace',
    'completionOwners',
    'wait',
  ] as const;
  const different =
    whole.find((name) => !isSame(read[name], meant[name])) ??
    (['obligations', 'uncertainActions'] as const).find(
      (name) => !isSame(read[name].map(itemValues), meant[name].map(itemValues)),
    );
  if (different) return inWords(different);
  if (!isSame(read.criteria.map(criterionValues), meant.criteria.map(criterionValues))) return 'criteria';
  return hasMeters(read.budget.meters, change.meters ?? before.budget.meters) ? undefined : 'budget';
}

/** Edits GOAL.md in place. Throws `Unwritable` unless the result reads back as the old snapshot with the change. */
export function writeSnapshot(draft: Draft<BoundSnapshot>, change: SnapshotChange, { revision, time }: NewEntry): void {
  const { bound } = draft;
  const syntaxErrors = ({ blocks }: BoundSnapshot): number =>
    blocks.flatMap(({ problems }) => problems).filter(({ code }) => code === 'yaml-syntax').length;
  const wish = <T extends Value | null>(
    name: keyof Snapshot,
    meant: T | undefined,
    ways: (meant: T) => Ways,
  ): Wish<BoundSnapshot>[] =>
    meant === undefined
      ? []
      : [
          {
            what: `The ${inWords(name)}`,
            readsBack: ({ value }) => isSame(value[name] as Value, meant),
            ways: ways(meant),
          },
        ];
  draft.settle(
    ...wish('state', change.state, stateWays),
    ...wish('stateReason', change.stateReason, (reason) => reasonWays(bound, reason)),
    ...plainValues.flatMap((name) =>
      wish<Value>(name, change[name], (value) => {
        const set: Step = (each) =>
          setField(each, name === 'nextAction' ? 'next_action' : name, isEmpty(value) ? 'none' : value);
        return name === 'scope' ? [set, [set, dropExclusions]] : [set];
      }),
    ),
    ...wish('writer', change.writer, (writer) => writerWays(textOf(bound.found.ownership), writer)),
    ...wish('wait', change.wait, (wait) => waitWays(bound.value.wait, wait)),
    ...wish('revision', revision, () => [setRevision(revision)]),
    {
      what: 'The time',
      readsBack: ({ found }) => !found.updated_at || textOf(found.updated_at).includes(time),
      ways: [setTime(time)],
    },
  );
  if (change.meters) writeBudget(draft, change.meters, change.budgetSource);
  if (change.criteria) writeCriteria(draft, change.criteria);
  if (change.obligations) writeItems(draft, 'obligations', change.obligations);
  if (change.uncertainActions) writeItems(draft, 'uncertainActions', change.uncertainActions);
  const difference = firstDifference(draft.bound.value, bound.value, change);
  if (difference) throw new Unwritable(`The ${difference}`);
  if (draft.parsed.fatal || syntaxErrors(draft.bound) > syntaxErrors(bound)) throw new Unwritable('This change');
}
