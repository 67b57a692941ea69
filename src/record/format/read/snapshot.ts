import { goalExtras } from '../../model/extras';
import { uniqueNames } from '../../model/ids';
import type { Snapshot } from '../../model/snapshot';
import type { KnownState } from '../../model/states';
import { stateWords } from '../../model/vocabulary';
import type { ParsedFile } from '../layouts/file';
import { findGoalFields, type GoalFields, isFieldName } from '../layouts/goal';
import { labelledStatus, type StatusMark } from '../marks/status';
import { goalLabels } from '../syntax/labels';
import {
  headOf,
  holds,
  isYamlMap,
  linesOf,
  membersOf,
  type Node,
  partOf,
  type Scalar,
  shortText,
  textOf,
  wholeText,
} from '../syntax/nodes';
import { type BoundMeter, readMeters } from './budget';
import { readWorkspace, readWriter } from './context';
import { type Acceptance, readAcceptance } from './criteria';
import { type BoundItem, openOf, readItems } from './items';
import { readExtras } from './lists';
import { readWait } from './wait';

/** A snapshot with the nodes that it was read from. */
export interface BoundSnapshot extends GoalFields {
  parsed: ParsedFile;
  value: Snapshot;
  stateMark?: StatusMark<KnownState>;
  acceptance: Acceptance;
  meters: BoundMeter[];
  obligations: BoundItem[];
  uncertainActions: BoundItem[];
}

export const hasStandardCriteria = ({ found, acceptance }: BoundSnapshot): boolean =>
  found.acceptance?.kind !== 'scalar' && acceptance.criteria.every((each) => each.found.check && isYamlMap(each.node));

export const isStandardSnapshot = (bound: BoundSnapshot): boolean =>
  bound.blocks[0]?.kind === 'fence' &&
  Object.values(bound.found).every(({ syntax }) => syntax === 'yaml') &&
  hasStandardCriteria(bound);

/** The text of a short field, which under a heading is its first line. */
export function valueOf(field: Node | undefined): Scalar | undefined {
  const first = field?.syntax === 'markdown' && !headOf(field).raw ? membersOf(field)[0] : undefined;
  // In "**Active** — T2 is next", the state only looks like a label.
  return first && stateWords.meaningOf(first.label) ? wholeText(first) : field && headOf(first ?? field);
}

/** "3", "`r3`", "3 (rises with each change)" */
export function revisionDigits(field: Node | undefined): Scalar | undefined {
  const value = valueOf(field);
  const [, lead = '', digits] =
    /^([*_`]{0,3}(?:r|rev\.? ?|#)?)(\d{1,15})[*_`]{0,3}(?:\.?$|\.? [^\d])/i.exec(value?.raw ?? '') ?? [];
  return value && digits ? partOf(value, lead.length, lead.length + digits.length) : undefined;
}

const shortReaders = {
  id: (field: Node | undefined) => shortText(valueOf(field)) || undefined,
  revision: (field: Node | undefined) => revisionDigits(field)?.raw,
  state: (field: Node | undefined) => labelledStatus(valueOf(field), stateWords)?.meaning,
};
export type ShortName = keyof typeof shortReaders;

/** Two fields of equal standing that say different things leave the value unreadable. */
export const contradiction = ({ found, repeats }: GoalFields, name: ShortName): Node | undefined =>
  repeats.find((repeat) => repeat.name === name && shortReaders[name](repeat.node) !== shortReaders[name](found[name]))
    ?.node;

export const shortValue = (fields: GoalFields, name: ShortName): string | undefined =>
  contradiction(fields, name) ? undefined : shortReaders[name](fields.found[name]);

/** Every text that gives a short value: the one that is read, and any that says the same. */
export function textsGiving({ found, repeats, echoes }: GoalFields, name: ShortName): Scalar[] {
  const read = shortReaders[name];
  const alike = [...repeats, ...echoes].filter((each) => each.name === name && read(each.node) === read(found[name]));
  return [found[name], ...alike.map(({ node }) => node)].flatMap((field) => valueOf(field) ?? []);
}

/** What stands beneath the state's own line. */
export const beneathState = (field: Node | undefined): Node[] =>
  membersOf(field)
    .slice(field && headOf(field).raw ? 0 : 1)
    .filter(({ key }) => !goalLabels.knows(key));

/** A field that holds the items themselves points nowhere. */
const pointerIn = (field: Node | undefined): string =>
  membersOf(field).some((member) => member.kind !== 'scalar' || member.box) ? '' : textOf(field);

export function bindSnapshot(parsed: ParsedFile, folderName: string): BoundSnapshot {
  const { source } = parsed;
  const fields = findGoalFields(parsed);
  const { found, title } = fields;
  const stateMark = contradiction(fields, 'state') ? undefined : labelledStatus(valueOf(found.state), stateWords);
  const afterState = stateMark
    ? [textOf(stateMark.remark).replace(/^[(（]([^()（）]*)[)）]\.?$/, '$1'), ...beneathState(found.state)]
    : [];
  const revision = shortValue(fields, 'revision');
  const acceptance = readAcceptance(source, found.acceptance, found.completionOwner);
  const meters = readMeters(found.budget);
  const obligations = readItems(source, found.obligations);
  const uncertainActions = readItems(source, found.uncertain_actions);
  const isInScope = found.scope && found.exclusions && holds(found.scope.span, found.exclusions.span);
  const recordedWorkspace = readWorkspace(found.context, found.workspace);
  const pathStart = recordedWorkspace
    ? source.text.indexOf(recordedWorkspace, (found.workspace ?? found.context)?.span.start)
    : -1;

  const value: Snapshot = {
    id: shortValue(fields, 'id') ?? folderName,
    title: textOf(title && (title.key === 'goal' ? headOf(title) : wholeText(title))),
    revision: revision ? Number(revision) : null,
    state: stateMark?.meaning ?? 'unknown',
    stateReason: linesOf([...afterState, textOf(found.state_reason)]),
    objective: textOf(found.objective),
    authorization: textOf(found.authorization),
    scope: linesOf([textOf(found.scope), isInScope ? '' : found.exclusions]),
    checkpoint: textOf(found.checkpoint),
    nextAction: textOf(found.next_action),
    updatedAt: shortText(valueOf(found.updated_at)),
    ...readExtras(goalExtras, found),
    criteria: acceptance.criteria.map((each) => each.value),
    completionOwners: uniqueNames(acceptance.owners.map(({ name }) => name)),
    ownersReadable: acceptance.readable,
    writer: readWriter(found.ownership, found.context),
    recordedWorkspace,
    ...(pathStart >= 0 && {
      workspaceLocation: source.locate({ start: pathStart, end: pathStart + recordedWorkspace.length }),
    }),
    budget: { text: textOf(found.budget), meters: meters.map((each) => each.value) },
    wait: readWait(found.wait),
    obligations: openOf(obligations).map((each) => each.value),
    uncertainActions: openOf(uncertainActions).map((each) => each.value),
    pointers: { tasks: pointerIn(found.tasks), history: pointerIn(found.history) },
    fields: [...Object.entries(found), ...fields.others.map((node) => ['', node] as const)]
      .sort(([, a], [, b]) => a.span.start - b.span.start)
      .map(([name, node]) => {
        const members = membersOf(node);
        const start =
          headOf(node).raw || node.syntax === 'yaml' ? node.value.start : (members[0]?.span ?? node.value).start;
        const location = source.locate({ start, end: Math.max(node.value.end, members.at(-1)?.span.end ?? 0) });
        const field = { label: node.label, text: textOf(node), labelLocation: source.locate(node.lead), location };
        return isFieldName(name) ? { name, ...field } : field;
      }),
  };
  return { ...fields, parsed, value, stateMark, acceptance, meters, obligations, uncertainActions };
}
