import { criterionExtras, extraNames } from '../../model/extras';
import { sameExtra } from './extras';
import { isPositional } from '../../model/ids';
import type { CriterionValues } from '../../model/snapshot';
import type { CriterionStatus } from '../../model/states';
import type { BoundCriterion } from '../read/criteria';
import type { BoundSnapshot } from '../read/snapshot';
import { type Field, partOf } from '../syntax/field';
import { criterionLabels } from '../syntax/labels';
import { shortText } from '../syntax/props';
import type { Source, TextEdit } from '../syntax/source';
import { criterionParts, sameCriterion, sameList } from './compare';
import type { Draft, EditStep } from './draft';
import { addProp, inCaseOf, remove, setBox, setProp, setValue, splice } from './edits';
import { setField } from './fields';
import { appendItem, parentOf } from './lists';
import { inline } from './markdown-edits';
import { criterionValue, ownersValue, pinsValue } from './standard';

type CriterionEdit = (source: Source, criterion: BoundCriterion, meant: CriterionValues) => TextEdit[];

const symbols: Partial<Record<CriterionStatus, string>> = { verified: '✅', failed: '❌' };
const symbolFor = (status: CriterionStatus): string => symbols[status] ?? '⬜';
const flagPairs = [
  ['true', 'false'],
  ['yes', 'no'],
];

/** A status in the manner of the value that it replaces: its symbol, emphasis and letter case. */
function statusLike(field: Field, status: CriterionStatus): string {
  const word = inCaseOf(shortText(field).replace(/^\P{L}+/u, ''), status);
  if (/^\p{So}/u.test(field.raw)) return `${symbolFor(status)} ${word}`;
  if (field.syntax === 'yaml') return word;
  const opening = /^[*`]+/.exec(field.raw)?.[0] ?? '';
  return opening + word + (opening || (/\.?[*_]{1,2}$/.exec(field.raw.slice(-3))?.[0] ?? ''));
}

const statusInPlace: CriterionEdit = (source, { props, marker }, { status }) => {
  const field = props.found.status;
  if (!field) return marker ? splice(source, marker.word, inCaseOf(marker.word.raw, status)) : [];
  const [yes, no] = flagPairs.find((pair) => pair.includes(field.raw.toLowerCase())) ?? [];
  if (!yes || !no || status === 'failed') return splice(source, field, statusLike(field, status));
  const flag = inCaseOf(field.raw, status === 'verified' ? yes : no);
  return source.slice(field.value) === field.raw ? [{ ...field.value, text: flag }] : splice(source, field, flag);
};

/** Sets the checkbox, or the symbol that stands for one. */
const box: CriterionEdit = (source, { props, symbol }, { status }) => {
  if (!symbol) return setBox(props.field, status === 'verified');
  const typed = status === 'verified' ? '[x]' : '[ ]';
  return splice(source, symbol, symbol.raw.startsWith('[') ? typed : symbolFor(status));
};

const evidenceInMarker: CriterionEdit = (source, { marker, props }, { evidence }) => {
  if (!marker || props.found.evidence) return [];
  const { word, remark } = marker;
  const text = word.syntax === 'markdown' ? inline(evidence) : evidence;
  const host = word.within?.host ?? word;
  const { start = 0, end = 0 } = word.within ?? {};
  // Text put straight after an emphasised word would take the place of its closing mark.
  if (/^\.?[*_`]/.test(host.raw.slice(end, end + 2)))
    return /[\p{L}\p{N}]/u.test(remark.raw) ? splice(source, remark, text) : [];
  return splice(
    source,
    partOf(host, start, remark.raw ? remark.within?.end : end),
    text ? `${word.raw}, ${text}` : word.raw,
  );
};

const dropPins: CriterionEdit = (source, { props: { found } }, { pins }) =>
  found.pins && !found.pins.within && found.pins.form !== 'cell' && pins.length === 0 ? remove(source, found.pins) : [];

/** For each value, the ways to write it. Each way is a sequence of edits. */
const ways: Record<keyof typeof criterionParts, CriterionEdit[][]> = {
  check: [
    [(source, { props, text }, { check }) => setValue(source, props.found.check ?? partOf(text, 0), check)],
    [(source, { props }, { check }) => addProp(source, props.field, 'check', check)],
  ],
  status: [
    [box, statusInPlace],
    [box, (source, { props }, { status }) => addProp(source, props.field, 'status', status)],
  ],
  owner: [
    [(source, { props }, { owners }) => setProp(source, props.field, props.found.owner, 'owner', ownersValue(owners))],
  ],
  evidence: [
    [evidenceInMarker],
    [
      (source, { props }, { evidence }) =>
        setProp(source, props.field, props.found.evidence, 'evidence', evidence || 'none'),
    ],
  ],
  pins: [
    [dropPins],
    [(source, { props }, meant) => setProp(source, props.field, props.found.pins, 'pins', pinsValue(meant))],
  ],
};

function append(meant: CriterionValues): EditStep<BoundSnapshot> {
  return ({ acceptance, parsed }, source) => {
    const last = acceptance.criteria.at(-1);
    const field = last?.placed;
    const parent = field && parentOf(parsed.root, field);
    if (!parent) return [];
    const values = {
      ...criterionValue(meant),
      id: isPositional(meant.id) ? '' : meant.id,
      ...(field.box && meant.status !== 'failed' && { status: '' }),
    };
    return appendItem(source, parent, field, {
      values,
      main: 'check',
      labels: criterionLabels,
      like: last.props.found,
      ticked: meant.status === 'verified',
    });
  };
}

export function writeCriteria(draft: Draft<BoundSnapshot>, criteria: CriterionValues[]): void {
  const old = draft.bound.value.criteria;
  const { found, acceptance } = draft.bound;
  if (
    old.length === 0 &&
    !found.acceptance?.children.length &&
    acceptance.notes.length + acceptance.ownerFields.length === 0
  ) {
    draft.settle(
      'The criteria',
      ({ value }) => sameList(value.criteria, criteria, sameCriterion),
      (bound) => setField(bound, 'acceptance', criteria.map(criterionValue)),
    );
    return;
  }
  // The same id may stand twice, so old and new are paired in order.
  const unpaired = [...criteria];
  const paired = old.map(({ id }) => unpaired.splice(unpaired.findIndex((each) => each.id === id) >>> 0, 1)[0]);
  paired.forEach((meant, index) => {
    if (!meant) return;
    const on =
      (edit: CriterionEdit): EditStep<BoundSnapshot> =>
      (bound, source) => {
        const criterion = bound.acceptance.criteria[index];
        return criterion ? edit(source, criterion, meant) : [];
      };
    for (const name of Object.keys(ways) as (keyof typeof ways)[]) {
      const readsBack = ({ value }: BoundSnapshot): boolean =>
        value.criteria.length === old.length && criterionParts[name](value.criteria[index] ?? meant, meant);
      draft.settle(
        `The ${name === 'pins' ? 'pinned evidence' : name} of ${meant.id}`,
        readsBack,
        ...ways[name].map((way) => way.map(on)),
      );
    }
    for (const name of extraNames(criterionExtras)) {
      const [label, extra] = [criterionLabels.spelling(name), meant[name]];
      draft.settle(
        `The ${label} of ${meant.id}`,
        ({ value }) => sameExtra(value.criteria[index]?.[name], extra),
        on((source, { props: { found } }) =>
          found[name] && !found[name].within && found[name].form !== 'cell' && !extra?.length
            ? remove(source, found[name])
            : [],
        ),
        on((source, { props }) =>
          setProp(source, props.field, props.found[name], label, extra?.length ? extra : 'none'),
        ),
      );
    }
  });
  for (const meant of unpaired) {
    const count = draft.bound.value.criteria.length;
    draft.settle(
      `The new criterion ${meant.id}`,
      ({ value }) => value.criteria.slice(count).some((each) => sameCriterion(each, meant)),
      append(meant),
    );
  }
  for (const index of [...paired.keys()].reverse().filter((each) => !paired[each])) {
    draft.apply((bound, source) =>
      bound.acceptance.criteria.slice(index, index + 1).flatMap(({ placed }) => remove(source, placed)),
    );
  }
}
