import { type FieldName, fieldNames } from '../../model/fields';
import { goalLabels, type NameIn } from '../syntax/labels';
import { headOf, holds, levelOf, membersOf, type Node, upTo } from '../syntax/nodes';
import type { ParsedFile, YamlBlock } from './file';
import { splitParts, tableValues } from './props';
import { layouts } from './table';

export type GoalLabel = NameIn<typeof goalLabels>;

/** Which node stands for each of the protocol's fields. */
export interface GoalFields {
  /** The YAML that holds the record, with the block that has its state first. */
  blocks: YamlBlock[];
  found: Partial<Record<GoalLabel, Node>>;
  /** Fields that say again, as prominently, what one of `found` says. */
  repeats: { name: GoalLabel; node: Node }[];
  /** Fields at the top of the text that show readers what the YAML says. */
  echoes: { name: GoalLabel; node: Node }[];
  /** Labelled values beside them that the protocol does not know. */
  others: Node[];
  title?: Node;
}

interface Candidate {
  node: Node;
  depth: number;
  /** Lower is more prominent. */
  rank: number;
}

/** The depth of the record's YAML, and that of a label within another field, a list item or the notes. */
const [inYaml, nested] = [-1, 2];

export const isFieldName = (name: string | undefined): name is FieldName => fieldNames.some((each) => each === name);
/** Short values, which people run together on one line. */
const isShort = (key: string): boolean =>
  ['id', 'revision', 'state', 'updated_at'].includes(goalLabels.nameOf(key) ?? '');
/** Beneath these, labels such as "status" belong to an item and not to the goal. */
const holdsItems = new Set<GoalLabel | undefined>([
  'acceptance',
  'tasks',
  'history',
  'obligations',
  'uncertain_actions',
  'wait',
  'budget',
]);

/** A record may sit beneath one key, such as `goal:`. */
function fieldsIn({ root }: YamlBlock): readonly Node[] {
  const [only, ...others] = membersOf(root);
  return membersOf(others.length === 0 && membersOf(only).some(({ key }) => isShort(key)) ? only : root);
}

const namesIn = (block: YamlBlock): FieldName[] =>
  [...new Set(fieldsIn(block).map(({ key }) => goalLabels.nameOf(key)))].filter(isFieldName);

/** The YAML beneath a heading or label that holds items, with the name of that holder. */
const yamlAmongItems = (parent: Node, holder?: GoalLabel): [Node, GoalLabel][] =>
  membersOf(parent).flatMap((member): [Node, GoalLabel][] => {
    const name = goalLabels.nameOf(member.key);
    if (member.syntax === 'yaml') return holder && member.quoted ? [[member, holder]] : [];
    return yamlAmongItems(member, holder ?? (holdsItems.has(name) ? name : undefined));
  });

/** The block with the state comes first. Another one joins it if it only adds fields, as an old copy never does. */
function recordBlocks(parsed: ParsedFile): YamlBlock[] {
  const holders = new Map(parsed.blocks.length > 0 ? yamlAmongItems(parsed.root) : []);
  // An item in a fence of its own has an id and a status too, and a history entry a revision. They are not the goal's.
  const blocks = parsed.blocks
    .map((block) => ({ block, names: namesIn(block), holder: holders.get(block.root) }))
    .filter(
      ({ names, holder }) =>
        !holder ||
        !names.some(isShort) ||
        names.includes('objective') ||
        (names.includes('revision') && holder !== 'history'),
    );
  const records = blocks.filter(
    ({ block, names }) => names.length >= (block.kind !== 'fence' ? 1 : names.includes('state') ? 2 : 3),
  );
  const withState = records.filter(({ names }) => names.includes('state'));
  const chosen = [withState.find(({ names }) => names.includes('revision')) ?? withState[0] ?? records[0]].filter(
    (each) => !!each,
  );
  for (const each of chosen.length > 0 ? blocks : []) {
    const isPart =
      records.includes(each) || (each.names.length > 0 && each.names.length === fieldsIn(each.block).length);
    if (isPart && !chosen.some(({ names }) => names.some((name) => each.names.includes(name)))) chosen.push(each);
  }
  return chosen.map(({ block }) => block);
}

const isTitle = (node: Node): boolean => levelOf(node) === 1 && (node.key === 'goal' || !goalLabels.knows(node.key));

const fieldsOf: (node: Node) => readonly Node[] | undefined = layouts<[Node], readonly Node[]>({
  /** "| State | paused |", or a column for each field. */
  table: (node) => node.form === 'table' && tableValues(node, goalLabels.knows).filter(({ label }) => label),
  /** "**ID:** g · **Revision:** 3" */
  runTogether: (node) =>
    node.kind === 'scalar' &&
    isShort(node.key) &&
    splitParts(node, (key) => isShort(key) || ['reason', 'owner', 'writer', 'statereason'].includes(key)),
  /** "## State" above "- **State:** active" only groups it. */
  grouping(node) {
    const name = node.form === 'section' && !headOf(node).raw ? goalLabels.nameOf(node.key) : undefined;
    const inner = name && !holdsItems.has(name) ? membersOf(node).flatMap((each) => fieldsOf(each) ?? []) : [];
    return inner.some(({ key }) => goalLabels.nameOf(key) === name) && [];
  },
  /** "- State: paused", "## Objective" */
  labelled: (node) => node.label !== '' && !isTitle(node) && [node],
});

/** "acceptance: see below" */
const refersBelow = (node: Node): boolean =>
  node.kind === 'scalar' && node.raw.length < 80 && /^\W*(?:see|listed|as)\b.*\b(?:below|section)\b/i.test(node.raw);

function candidate(node: Node, depth: number): Candidate {
  const standing = refersBelow(node) ? 3 : depth === inYaml ? 0 : depth < nested ? 1 : 2;
  return { node, depth, rank: standing * 1e6 + Math.min(goalLabels.rankOf(node.key), 99) * 1e3 + depth };
}

const inMarkdown = (parent: Node, depth: number): Candidate[] =>
  membersOf(parent).flatMap((member) => {
    if (member.syntax === 'yaml') return [];
    const own = (fieldsOf(member) ?? []).map((node) => candidate(node, depth));
    const name = isTitle(member) ? undefined : goalLabels.nameOf(member.key);
    if (member.kind !== 'map' || holdsItems.has(name)) return own;
    // A heading that is no field only groups fields, so they are nearly as prominent as those above it.
    const isAside = name !== undefined || member.form === 'item' || member.key === 'notes';
    return [...own, ...inMarkdown(member, depth + (isAside ? nested : member.level === 1 ? 0 : 1))];
  });

/** A field's section ends at a table, fence or heading that holds other fields; the objective's ends at any table. */
function withoutOtherFields(found: GoalFields['found']): void {
  const fields = Object.entries(found) as [GoalLabel, Node][];
  for (const [name, node] of fields) {
    if (node.syntax === 'yaml' || node.kind !== 'map') continue;
    const holdsOther = (member: Node): boolean =>
      fields.some(([other, { span }]) => isFieldName(other) && holds(member.span, span));
    const end = node.members.findIndex((member, index) =>
      name === 'objective'
        ? holdsOther(member) || (member.form === 'table' && index > 0)
        : member.form !== 'item' && member.form !== 'line' && holdsOther(member),
    );
    if (end >= 0) found[name] = upTo(node, end);
  }
}

export function findGoalFields(parsed: ParsedFile): GoalFields {
  const blocks = recordBlocks(parsed);
  const candidates = [
    ...blocks.flatMap(fieldsIn).map((node) => candidate(node, inYaml)),
    ...inMarkdown(parsed.root, 0),
  ];
  const title = parsed.root.members.find((member) => levelOf(member) === 1);
  const fields: GoalFields = { blocks, found: {}, repeats: [], echoes: [], others: [], title };
  const ranks = new Map<GoalLabel, number>();
  for (const { node, depth, rank } of candidates.sort((a, b) => a.rank - b.rank)) {
    const name = goalLabels.nameOf(node.key);
    if (name && !ranks.has(name)) {
      ranks.set(name, rank);
      fields.found[name] = node;
    } else if (name && ranks.get(name) === rank) fields.repeats.push({ name, node });
    else if (name && blocks.length > 0 && depth === 0) fields.echoes.push({ name, node });
    else if (name && refersBelow(node)) continue;
    else if (blocks.length > 0 ? depth === inYaml : depth < nested && node.form !== 'section') fields.others.push(node);
  }
  withoutOtherFields(fields.found);
  return fields;
}
