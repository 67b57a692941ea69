import { extraNames, goalExtras } from '../../model/extras';
import { sameExtra } from './extras';
import type { SnapshotChange } from '../../model/change';
import type { NewEntry } from '../../model/entry';
import type { Snapshot, Wait } from '../../model/snapshot';
import { findTime } from '../../model/time';
import { ownershipWriter } from '../read/context';
import { type BoundSnapshot, fieldsGiving, revisionDigits, valueOf } from '../read/snapshot';
import { partOf, proseOf } from '../syntax/field';
import { waitLabels } from '../syntax/labels';
import { propsOf } from '../syntax/props';
import { filled } from '../syntax/value';
import { writeBudget } from './budget';
import { sameCriterion, sameItem, sameList, sameMeter, sameText, sameWait } from './compare';
import { writeCriteria } from './criteria';
import { type Draft, type EditStep, Unwritable } from './draft';
import { inCaseOf, remove, setProp, setValue, splice } from './edits';
import { setField } from './fields';
import { writeItems } from './items';
import { inline } from './markdown-edits';
import { waitValue } from './standard';

type Step = EditStep<BoundSnapshot>;

const textFields = {
  objective: 'objective',
  scope: 'scope',
  checkpoint: 'checkpoint',
  nextAction: 'next_action',
} as const;

/** Replaces all that follows the state's word. */
const afterState =
  (text: string): Step =>
  ({ found, stateMarker }, source) => {
    const field = valueOf(found.state);
    if (!field || !stateMarker) return [];
    const wordEnd = (stateMarker.word.within?.end ?? 0) - (field.within?.start ?? 0);
    const word = field.raw.slice(0, wordEnd + (/^[*_`"']*/.exec(field.raw.slice(wordEnd))?.[0].length ?? 0));
    return splice(source, field, word + text);
  };

const removeBeneathState: Step = ({ found }, source) =>
  (found.state?.children ?? [])
    .slice(found.state?.raw ? 0 : 1)
    .filter((child) => !child.label)
    .flatMap((child) => remove(source, child));

function writeState(draft: Draft<BoundSnapshot>, { state, stateReason }: SnapshotChange): void {
  if (state) {
    draft.settle(
      'The state',
      ({ value }) => value.state === state,
      (bound, source) =>
        fieldsGiving(bound, 'state').flatMap((field) => {
          const { 0: word = '', index = 0 } = /\p{L}+/u.exec(field.raw) ?? {};
          return splice(source, partOf(field, index, index + word.length), inCaseOf(word, state));
        }),
    );
  }
  if (stateReason === undefined) return;
  const { found, stateMarker } = draft.bound;
  const inOwnField: Step = (bound) => setField(bound, 'state_reason', stateReason);
  const follows = !found.state_reason && found.state?.syntax === 'markdown' && stateMarker?.remark.raw;
  draft.settle(
    'The reason',
    ({ value }) => value.stateReason === stateReason && value.state === (state ?? stateMarker?.meaning),
    follows ? afterState(`. ${inline(stateReason)}`) : inOwnField,
    [afterState(''), removeBeneathState, inOwnField],
  );
}

function writeWait(draft: Draft<BoundSnapshot>, wait: Wait | null): void {
  const old = draft.bound.value.wait;
  const changed =
    wait && old ? (Object.keys(wait) as (keyof Wait)[]).filter((name) => !sameText(wait[name], old[name])) : [];
  const steps = changed.map((name): Step => ({ found }, source) => {
    const props = found.wait && propsOf(found.wait, waitLabels);
    return props?.found.condition
      ? setProp(source, props.field, props.found[name], waitLabels.spelling(name), wait?.[name] || 'none')
      : [];
  });
  draft.settle(
    'The wait',
    ({ value }) => sameWait(value.wait, wait),
    steps,
    (bound) => setField(bound, 'wait', waitValue(wait)),
  );
}

function writeWriter(draft: Draft<BoundSnapshot>, writer: string): void {
  const inPlace: Step = ({ found }, source) => {
    const name = ownershipWriter(found.ownership);
    return name ? setValue(source, name, writer) : [];
  };
  const earlier = proseOf(draft.bound.found.ownership);
  const anew: Step = (bound) =>
    setField(bound, 'ownership', filled({ writer, notes: earlier && `Earlier: ${earlier}` }));
  draft.settle('The writer', ({ value }) => value.writer === writer, inPlace, anew);
}

function stamp(draft: Draft<BoundSnapshot>, { revision, time }: NewEntry): void {
  draft.settle(
    'The revision',
    ({ value }) => value.revision === revision,
    (bound, source) =>
      fieldsGiving(bound, 'revision').flatMap((field) => {
        const digits = revisionDigits(field);
        return digits ? splice(source, digits, String(revision)) : [];
      }),
  );
  draft.apply(({ found }, source) => {
    const field = valueOf(found.updated_at);
    if (!field) return [];
    const old = field.syntax === 'markdown' ? findTime(field.raw.slice(0, 200)) : undefined;
    return setValue(source, old ? partOf(field, old.start, old.start + old.text.length) : field, time);
  });
}

/** The first value of a snapshot that is not what was meant. */
export function firstDifference(read: Snapshot, before: Snapshot, change: SnapshotChange): string | undefined {
  const meant = {
    ...before,
    ...Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined)),
  } as Snapshot;
  const texts = [
    'id',
    'state',
    'stateReason',
    'objective',
    'authorization',
    'scope',
    'checkpoint',
    'nextAction',
    'writer',
    'recordedWorkspace',
  ] as const;
  const same: Record<string, boolean> = {
    ...Object.fromEntries(
      texts.map((name) => [
        name.replace(/[A-Z]/, (letter) => ` ${letter.toLowerCase()}`),
        sameText(read[name], meant[name]),
      ]),
    ),
    ...Object.fromEntries(extraNames(goalExtras).map((name) => [name, sameExtra(read[name], meant[name])])),
    criteria: sameList(read.criteria, meant.criteria, sameCriterion),
    'completion owner': sameList(read.completionOwners, meant.completionOwners, sameText),
    budget: sameList(read.budget.meters, change.meters ?? before.budget.meters, sameMeter),
    wait: sameWait(read.wait, meant.wait),
    obligations: sameList(read.obligations, meant.obligations, sameItem),
    'uncertain actions': sameList(read.uncertainActions, meant.uncertainActions, sameItem),
  };
  return Object.keys(same).find((name) => !same[name]);
}

/** Edits GOAL.md in place. Throws `Unwritable` unless the result reads back as the old snapshot with the change. */
export function writeSnapshot(draft: Draft<BoundSnapshot>, change: SnapshotChange, entry: NewEntry): void {
  const before = draft.bound.value;
  const syntaxErrors = (): number =>
    draft.bound.blocks.flatMap(({ problems }) => problems).filter(({ code }) => code === 'yaml-syntax').length;
  const errorsBefore = syntaxErrors();
  writeState(draft, change);
  for (const [name, field] of Object.entries(textFields) as [
    keyof typeof textFields,
    (typeof textFields)[keyof typeof textFields],
  ][]) {
    const text = change[name];
    if (text === undefined) continue;
    draft.settle(
      `The ${field.replace('_', ' ')}`,
      ({ value }) => sameText(value[name], text),
      (bound) => setField(bound, field, text || 'none'),
    );
  }
  for (const name of extraNames(goalExtras)) {
    const extra = change[name];
    if (extra === undefined) continue;
    draft.settle(
      `The ${name}`,
      ({ value }) => sameExtra(value[name], extra),
      (bound) => setField(bound, name, extra.length ? extra : 'none'),
    );
  }
  if (change.writer !== undefined) writeWriter(draft, change.writer);
  if (change.wait !== undefined) writeWait(draft, change.wait);
  if (change.meters) writeBudget(draft, change.meters, change.budgetSource);
  if (change.criteria) writeCriteria(draft, change.criteria);
  if (change.obligations) writeItems(draft, 'obligations', change.obligations);
  if (change.uncertainActions) writeItems(draft, 'uncertainActions', change.uncertainActions);
  stamp(draft, entry);
  const difference = firstDifference(draft.bound.value, before, change);
  if (difference) throw new Unwritable(`The ${difference}`);
  if (draft.parsed.fatal || syntaxErrors() > errorsBefore) throw new Unwritable('This change');
}
