import { criterionExtras } from '../../model/extras';
import { readExtras } from './extras';
import { indexById, isId, positionalId, uniqueNames } from '../../model/ids';
import type { Pin, RecordedCriterion } from '../../model/snapshot';
import type { CriterionStatus } from '../../model/states';
import { emptyBox, meansNothing, tickedBox, verdictWords } from '../../model/vocabulary';
import { bare, type Field, membersOf, partOf, proseOf, shapeOf, textOf, unlabelled } from '../syntax/field';
import { acceptanceLabels, criterionLabels, goalLabels } from '../syntax/labels';
import { linesOf, type Props, shortText, wholeProps } from '../syntax/props';
import type { Source } from '../syntax/source';
import { splitAtIds, splitId, unwrapped } from './lists';
import { type Owners, readOwners } from './owners';
import { type Marker, markerFinder, textBeside } from './status';

export type CriterionProp = NonNullable<ReturnType<typeof criterionLabels.nameOf>>;

/** A criterion with the fields that it was read from. */
export interface BoundCriterion {
  value: RecordedCriterion;
  props: Props<CriterionProp>;
  /** The criterion as it stands in its list. */
  placed: Field;
  /** The check, where it is the item's own text. */
  text: Field;
  /** A mark in front of the text that stands for a checkbox. */
  symbol?: Field;
  /** The status, where prose carries it. */
  marker?: Marker<CriterionStatus>;
}

export interface Acceptance extends Owners {
  criteria: BoundCriterion[];
  ownerFields: Field[];
  /** Text that is neither a criterion nor an owner clause. */
  notes: Field[];
}

export const verdicts = markerFinder<CriterionStatus>(verdictWords);
const isCriterionLabel = (key: string): boolean => criterionLabels.nameOf(key) !== undefined;
const ownerClause =
  /(?:^|[;.\n]\s*)[*_]{0,2}(?:(?:completion|acceptance)[ _-]owners?|owners?)\b[*_]{0,2}(?::[*_]{0,2}| is| are)?\s+/gi;
const pinPattern = /^(.+) sha256:([\da-f]{64})$/s;

const boxStatus = (text: string): CriterionStatus | undefined =>
  tickedBox.test(text) ? 'verified' : emptyBox.test(text) ? 'pending' : undefined;

/** Words that are a status only as the whole of a labelled value: "no errors" is none. */
const flags = new Map<string, CriterionStatus>([
  ['true', 'verified'],
  ['yes', 'verified'],
  ['false', 'pending'],
  ['no', 'pending'],
]);

/** What a status value says, by word and by symbol. */
function statusesIn(field: Field): (CriterionStatus | undefined)[] {
  const flag = flags.get(shortText(field).toLowerCase());
  const said: (CriterionStatus | undefined)[] = [flag, verdicts.leading(field)?.meaning, boxStatus(field.raw)];
  return said.some(Boolean) || !field.raw ? said : ['unknown'];
}

/** Markers that disagree settle nothing. An empty box does not disagree with "failed". */
function agreed(said: (CriterionStatus | undefined)[]): CriterionStatus {
  const distinct = new Set(said.filter((each) => each !== undefined));
  if (distinct.has('failed')) distinct.delete('pending');
  return distinct.size === 1 ? ([...distinct][0] ?? 'unknown') : 'unknown';
}

function pinsOf(field: Field | undefined): Pin[] {
  const texts = field?.children.length ? field.children.map(proseOf) : textOf(field).split(/(?<=sha256:[\da-f]{64}), /);
  return texts.flatMap((text) => {
    const [, path, sha256] = pinPattern.exec(text) ?? [];
    return path && sha256 ? { path, sha256 } : [];
  });
}

function readCriterion(source: Source, placed: Field, index: number): BoundCriterion {
  const field = unwrapped(placed, isCriterionLabel);
  const props = wholeProps(field, criterionLabels);
  const { found } = props;
  const [firstCell] = field.form === 'row' && !found.id ? field.children : [];
  const own = firstCell && splitId(firstCell).id ? firstCell : props.head;
  const symbol = /^\s*(?:[✅☑✔✓⬜☐◻□🔲❌]\uFE0F?|\[[ xX]\])\s*/u.exec(own.raw)?.[0] ?? '';
  const { id, text } = splitId(symbol ? partOf(own, symbol.length) : own);
  const statusFields = [
    found.status,
    ...props.rest.filter((each) => criterionLabels.nameOf(each.key) === 'status'),
  ].filter((each) => !!each);
  const markers = found.status ? [] : verdicts.inProse(text);
  const marker = markers.at(-1);
  const box = field.box && (field.box.ticked ? 'verified' : 'pending');
  const said = statusFields.map(statusesIn).filter((statuses, rank) => rank === 0 || !statuses.includes('unknown'));
  const named = own === firstCell && found.check?.span === firstCell.span ? undefined : found.check;
  const ownText = marker ? textBeside(text, marker) : text;
  const spare = props.rest.filter((each) => each.span !== firstCell?.span);
  const check =
    named ??
    (ownText.raw
      ? { ...ownText, label: '', children: [] }
      : spare.find((each) => each.raw && !isCriterionLabel(each.key)));
  const evidence = found.evidence ?? marker?.remark;
  const statusRemark =
    found.status &&
    (verdicts.leading(found.status)?.remark ?? partOf(found.status, boxStatus(found.status.raw) ? 2 : Infinity));
  const statusField = found.status ?? marker?.word;

  const value: RecordedCriterion = {
    id: shortText(found.id) || (id ?? (field.syntax === 'yaml' && field.label ? field.label : positionalId(index))),
    check: proseOf(check),
    status: agreed([
      box,
      symbol.includes('❌') ? 'failed' : boxStatus(symbol),
      ...said.flat(),
      ...markers.map((each) => each.meaning),
    ]),
    owners: readOwners(found.owner).owners.map(({ name }) => name),
    evidence: meansNothing(proseOf(evidence)) ? '' : proseOf(evidence),
    pins: pinsOf(found.pins),
    ...readExtras(criterionExtras, found),
    notes: linesOf([
      named && textOf(ownText),
      marker?.whole.start ? bare(textOf(partOf(text, marker.whole.end))) : '',
      textOf(statusRemark),
      proseOf(found.notes),
      ...spare.filter((each) => each !== check),
    ]),
    location: source.locate(field.span),
    locations: {
      ...(statusField && { status: source.locate(statusField.value) }),
      ...(evidence && { evidence: source.locate(evidence.value) }),
    },
  };
  return { value, props, placed, text: ownText, marker, symbol: symbol ? partOf(own, 0, symbol.length) : undefined };
}

interface Found {
  items: Field[];
  ownerFields: Field[];
  notes: Field[];
}

function gatherProse(field: Field, found: Found): void {
  const whole = splitAtIds(field, true);
  const lastStart = (whole.items.at(-1)?.within?.start ?? 0) - (field.within?.start ?? 0);
  // A plain "owner" inside an earlier item is that item's own.
  const clause = [...shapeOf(field).matchAll(ownerClause)].find(
    (match) => match.index >= lastStart || /completion|acceptance/i.test(match[0]),
  );
  const opens = clause !== undefined && clause.index < whole.before.raw.length;
  const { before, items } = clause && !opens ? splitAtIds(partOf(field, 0, clause.index), true) : whole;
  if (clause)
    found.ownerFields.push(partOf(field, clause.index + clause[0].length, opens ? whole.before.raw.length : undefined));
  const note = clause && opens ? partOf(field, 0, clause.index) : before;
  if (note.raw) found.notes.push(note);
  for (const item of items) found.items.push(item);
}

/** Whether a YAML map is one criterion, and neither a map of them nor the goal's own values. */
function isOneCriterion({ label, children }: Field): boolean {
  const names = children.map(({ key }) => criterionLabels.nameOf(key));
  const isRemark = (each: Field): boolean =>
    each.children.length === 0 && !isId(each.label) && goalLabels.nameOf(each.key) !== 'revision';
  return (
    (names.includes('id') || names.includes('check') || (label !== '' && names.includes('status'))) &&
    children.every((each, index) => names[index] !== undefined || isRemark(each))
  );
}

function gather(container: Field, found: Found): void {
  if (container.raw) gatherProse(container, found);
  for (const child of container.collection ? container.children : membersOf(container)) {
    const member = unwrapped(child, isCriterionLabel);
    const [only] = member.children.length === 1 && !member.label && member.collection ? member.children : [member];
    const role = acceptanceLabels.nameOf(only?.key ?? '');
    const isItem = member.form === 'item' || member.form === 'row' || container.collection?.endsWith('list');
    const isBlock = !container.collection && !!member.collection;
    // Unwrapping a map of several makes its first key the label, which would lose that criterion.
    const whole = member === child.children[0] ? member : child;
    if (role === 'completionOwner' && only) found.ownerFields.push(only);
    else if (role === 'criteria') gather(member, found);
    else if (isBlock && isOneCriterion(member)) found.items.push(whole);
    else if (isBlock) gather(whole, found);
    else if (isItem && new RegExp(ownerClause.source, 'iy').test(member.raw) && !member.box) gatherProse(member, found);
    else if (isItem) found.items.push(child);
    else if (member.form === 'line' && member.children.length === 0) gatherProse(unlabelled(member), found);
    else if (isId(member.label) || splitId(unlabelled(member)).id) found.items.push(member);
    else if (member.syntax === 'markdown' && member.children.length > 0) gather(member, found);
    else if (member.children.some((each) => isCriterionLabel(each.key))) found.items.push(member);
    else found.notes.push(member);
  }
}

/** The criteria and owners in an `acceptance` field, and in a completion owner that stands beside it. */
export function readAcceptance(source: Source, field: Field | undefined, ownerField: Field | undefined): Acceptance {
  const found: Found = { items: [], ownerFields: ownerField ? [ownerField] : [], notes: [] };
  if (field) gather(field, found);
  const criteria = found.items
    .filter((item) => item.children.length > 0 || !meansNothing(textOf(unlabelled(item))) || item.box)
    .map((item, index) => readCriterion(source, item, index));
  const clauses = found.ownerFields.map(readOwners);
  const owners = clauses.flatMap((clause) => clause.owners);
  const criterionById = indexById(criteria.map(({ value }) => value));
  for (const { name, criteria: ids } of owners) {
    for (const criterion of ids.map(criterionById))
      if (criterion) criterion.owners = uniqueNames([...criterion.owners, name]);
  }
  const named = clauses.length > 0 || criteria.some(({ value }) => value.owners.length > 0);
  const readable =
    named && [...clauses, ...criteria.map(({ props }) => readOwners(props.found.owner))].every((each) => each.readable);
  return { criteria, owners, readable, ownerFields: found.ownerFields, notes: found.notes };
}
