import { goalExtras } from '../../model/extras';
import { readExtras } from './extras';
import { uniqueNames } from '../../model/ids';
import type { Snapshot } from '../../model/snapshot';
import type { KnownState } from '../../model/states';
import { stateWords } from '../../model/vocabulary';
import { type Field, lineOf, partOf, proseOf, textOf, unlabelled } from '../syntax/field';
import { goalLabels } from '../syntax/labels';
import type { ParsedFile } from '../syntax/parse';
import { linesOf, shortText } from '../syntax/props';
import { type BoundMeter, readMeters } from './budget';
import { readWorkspace, readWriter } from './context';
import { type Acceptance, readAcceptance } from './criteria';
import { findGoalFields, type GoalFields, type GoalLabel, isFieldName } from './goal-fields';
import { type BoundItem, readItems } from './items';
import { type Marker, markerFinder } from './status';
import { readWait } from './wait';

/** A snapshot with the fields that it was read from. */
export interface BoundSnapshot extends GoalFields {
  parsed: ParsedFile;
  value: Snapshot;
  stateMarker?: Marker<KnownState>;
  acceptance: Acceptance;
  meters: BoundMeter[];
  obligations: BoundItem[];
  uncertainActions: BoundItem[];
}

const states = markerFinder(stateWords);

/** The text of a short field, which under a heading is its first line. */
export function valueOf(field: Field | undefined): Field | undefined {
  const first = field && !field.raw && field.syntax === 'markdown' ? field.children[0] : undefined;
  if (!first) return field;
  // In "**Active** — T2 is next", the state only looks like a label.
  return stateWords.meaningOf(first.label) ? unlabelled(first) : first;
}

export function revisionDigits(field: Field | undefined): Field | undefined {
  const value = valueOf(field);
  const [, lead, digits] =
    /^([*_`]{0,3}(?:r|rev\.? ?|#)?)(\d{1,15})[*_`]{0,3}(?:\.?$|\.? [^\d])/i.exec(value?.raw ?? '') ?? [];
  return value && digits ? partOf(value, lead?.length ?? 0, (lead?.length ?? 0) + digits.length) : undefined;
}

const shortReaders = {
  id: (field: Field | undefined) => shortText(valueOf(field)) || undefined,
  revision: (field: Field | undefined) => revisionDigits(field)?.raw,
  state: (field: Field | undefined) => field && states.leading(valueOf(field) ?? field)?.meaning,
};
export type ShortName = keyof typeof shortReaders;

/** Two fields of equal standing that say different things leave the value unreadable. */
export function contradiction({ found, repeats }: GoalFields, name: ShortName): Field | undefined {
  const read = shortReaders[name];
  return repeats.find((repeat) => repeat.name === name && read(repeat.field) !== read(found[name]))?.field;
}

/** Every field that gives a short value: the one that is read, and any that says the same. */
export function fieldsGiving({ found, repeats, echoes }: GoalFields, name: ShortName): Field[] {
  const read = shortReaders[name];
  const alike = [...repeats, ...echoes].filter((each) => each.name === name && read(each.field) === read(found[name]));
  return [found[name], ...alike.map(({ field }) => field)].flatMap((field) => valueOf(field) ?? []);
}

export const isReadable = (fields: GoalFields, name: ShortName): boolean =>
  shortReaders[name](fields.found[name]) !== undefined && !contradiction(fields, name);

/** What is said after the state's word, on its line or beneath it. */
function reasonAfterState(field: Field | undefined, marker: Marker<KnownState> | undefined): string {
  if (!field || !marker) return '';
  const beneath = field.children.slice(field.raw ? 0 : 1).filter((child) => !goalLabels.nameOf(child.key));
  const remark = /^[(（][^()（）]*[)）]\.?$/.test(marker.remark.raw)
    ? partOf(marker.remark, 1, marker.remark.raw.search(/[)）]/))
    : marker.remark;
  return linesOf([textOf(remark), ...beneath]);
}

function pointerIn(field: Field | undefined): string {
  const isList = field?.children.some((child) => child.children.length > 0 || child.box || child.form === 'table');
  return isList ? '' : proseOf(field);
}

/** The values that name a goal, say where it stands and lead to its other files. */
export type Headline = Pick<Snapshot, 'id' | 'revision' | 'state' | 'stateReason' | 'objective' | 'pointers'>;

export function readHeadline(
  fields: GoalFields,
  folderName: string,
): { headline: Headline; stateMarker?: Marker<KnownState> } {
  const { found } = fields;
  const stateField = valueOf(found.state);
  const stateMarker = stateField && !contradiction(fields, 'state') ? states.leading(stateField) : undefined;
  const headline: Headline = {
    id: isReadable(fields, 'id') ? shortText(valueOf(found.id)) : folderName,
    revision: isReadable(fields, 'revision') ? Number(revisionDigits(found.revision)?.raw) : null,
    state: stateMarker?.meaning ?? 'unknown',
    stateReason: linesOf([reasonAfterState(found.state, stateMarker), proseOf(found.state_reason)]),
    objective: proseOf(found.objective),
    pointers: { tasks: pointerIn(found.tasks), history: pointerIn(found.history) },
  };
  return { headline, stateMarker };
}

export function bindSnapshot(parsed: ParsedFile, folderName: string): BoundSnapshot {
  const { source } = parsed;
  const fields = findGoalFields(parsed);
  const { found } = fields;
  const text = (name: GoalLabel): string => proseOf(found[name]);
  const { headline, stateMarker } = readHeadline(fields, folderName);
  const acceptance = readAcceptance(source, found.acceptance, found.completionOwner);
  const meters = readMeters(found.budget);
  const obligations = readItems(source, found.obligations);
  const uncertainActions = readItems(source, found.uncertain_actions);
  const within = (inner: Field | undefined, outer: Field | undefined): boolean =>
    !!inner && !!outer && inner.span.start >= outer.span.start && inner.span.end <= outer.span.end;
  const exclusions = within(found.exclusions, found.scope) ? undefined : found.exclusions;
  const recordedWorkspace = readWorkspace(found.context, found.workspace);
  const pathStart = recordedWorkspace
    ? source.text.indexOf(recordedWorkspace, (found.workspace ?? found.context)?.span.start)
    : -1;

  const value: Snapshot = {
    ...headline,
    ...readExtras(goalExtras, found),
    title: textOf(fields.title),
    authorization: text('authorization'),
    scope: linesOf([text('scope'), exclusions && lineOf(exclusions)]),
    checkpoint: text('checkpoint'),
    nextAction: text('next_action'),
    updatedAt: shortText(valueOf(found.updated_at)),
    criteria: acceptance.criteria.map((each) => each.value),
    completionOwners: uniqueNames(acceptance.owners.map(({ name }) => name)),
    ownersReadable: acceptance.readable,
    writer: readWriter(found.ownership, found.context),
    recordedWorkspace,
    ...(pathStart >= 0 && {
      workspaceLocation: source.locate({ start: pathStart, end: pathStart + recordedWorkspace.length }),
    }),
    budget: { text: text('budget'), meters: meters.map((each) => each.value) },
    wait: readWait(found.wait),
    obligations: obligations.map((each) => each.value),
    uncertainActions: uncertainActions.map((each) => each.value),
    fields: [...Object.entries(found), ...fields.others.map((field) => ['', field] as const)]
      .toSorted(([, a], [, b]) => a.span.start - b.span.start)
      .map(([name, field]) => {
        const start =
          field.raw || field.collection ? field.value.start : (field.children[0]?.span.start ?? field.value.start);
        return {
          ...(isFieldName(name) && { name }),
          label: field.label,
          text: proseOf(field),
          labelLocation: source.locate(field.lead),
          location: source.locate({ start, end: Math.max(field.value.end, field.children.at(-1)?.span.end ?? 0) }),
        };
      }),
  };
  return { ...fields, parsed, value, stateMarker, acceptance, meters, obligations, uncertainActions };
}
