import { keyOf, type Labels } from '../syntax/labels';
import { blot, respaced } from '../syntax/markdown-text';
import {
  bare,
  headOf,
  isYamlMap,
  labelled,
  type ListNode,
  membersOf,
  type Node,
  partOf,
  type Scalar,
} from '../syntax/nodes';
import { matchesOf } from '../syntax/source';
import { hasWords, letters } from '../syntax/stamps';

/** The labelled values of one thing, such as a task, however they are nested or run together. */
export interface Props<Name extends string> {
  node: Node;
  /** The node's own text, up to its first labelled part. */
  head: Scalar;
  /** Every value, in file order. */
  all: Node[];
  found: Partial<Record<Name, Node>>;
  /** Values with no label that `Name` knows, and repeats of those that it does. */
  rest: Node[];
}

/** "; owner:", ". **Status:**", " (evidence:", ", next:" */
const partLabel = new RegExp(
  String.raw`(?:^|[;.·；|•][*_]{0,2}\s+|\n[^\S\n]*|\s[—–]\s+|(,\s+)|(\s\())[*_]{0,2}([${letters}][${letters} _/-]{0,30})[*_]{0,2}[:：][*_]{0,2}(?=\s|$)`,
  'g',
);
export const brackets = /\([^()]{0,500}\)|\[[^[\]]{0,500}\]/g;

/** A scalar's text as patterns should see it when they look for structure. Offsets are the same. */
export const shapeOf = ({ syntax, raw }: Scalar): string => (syntax === 'markdown' ? blot(raw) : respaced(raw));

/** Splits "text; owner: a. Status: done" at the labels that `isLabel` accepts. The first part keeps the label. */
export function splitParts(text: Scalar, isLabel: (key: string) => boolean): [Scalar, ...Scalar[]] {
  if (!/[:：][\s*_]|:$/.test(text.raw) || text.form === 'code') return [text];
  const shape = shapeOf(text);
  const labels = matchesOf(partLabel, shape);
  if (labels.length === 0) return [text];
  const pairs = matchesOf(brackets, shape).map(({ index, 0: pair }) => ({
    start: index,
    end: index + pair.length - 1,
  }));
  /** Where the separator before each label starts, where its value does, and where a bracket around it closes. */
  const marks: { label: string; start: number; end: number; closing: number }[] = [];
  let next = 0;
  for (const { index: start, 0: written, 1: comma, 2: bracket, 3: label = '' } of labels) {
    if (!isLabel(keyOf(label)) || (start === 0 && !bracket && isLabel(text.key))) continue;
    // A comma parts labelled values from each other, but not from a sentence.
    if (comma && marks.length === 0 && !isLabel(text.key)) continue;
    const end = start + written.length;
    while ((pairs[next]?.end ?? Infinity) < end) next++;
    const closing = (pairs[next]?.start ?? Infinity) < end ? (pairs[next]?.end ?? Infinity) : Infinity;
    // Brackets hold parts only if they open with one: "(owner: a)", but not "(verified; evidence: log)".
    if (closing === Infinity ? !bracket : bracket || marks.at(-1)?.closing === closing)
      marks.push({ label, start, end, closing });
  }
  // Text that goes on after the brackets makes them an aside within it.
  const asides = new Set(
    marks
      .filter(({ closing }, index) => hasWords(text.raw.slice(closing, marks[index + 1]?.start)))
      .map(({ closing }) => closing),
  );
  const kept = marks.filter(({ closing }) => !asides.has(closing));
  if (kept.length === 0) return [text];
  return [
    Object.assign(partOf(text, 0, kept[0]?.start), { label: text.label, key: text.key, box: text.box }),
    ...kept.map(({ label, end, closing }, index) =>
      labelled(partOf(text, end, Math.min(closing, kept[index + 1]?.start ?? Infinity)), label),
    ),
  ];
}

/** The values in a table of one label and one value a row, or else the cells of its only row. */
export function tableValues(table: ListNode, isLabel: (key: string) => boolean): readonly Node[] {
  const rows = table.members.map((row) => ({ cells: membersOf(row).map(headOf), span: row.span }));
  const isPair = ([label, value]: Scalar[]): boolean => !!label && !!value && isLabel(keyOf(label.raw));
  if (table.columns.length !== 2 || !rows.some(({ cells }) => isPair(cells)))
    return rows.length === 1 ? membersOf(table.members[0]) : [table];
  const [, second] = table.columns;
  if (second && isPair(table.columns) && !['value', 'detail', 'details', 'description'].includes(second.key))
    rows.unshift({ cells: table.columns, span: second.span });
  return rows.flatMap(({ cells: [label, value], span }) =>
    label && value ? labelled({ ...value }, bare(bare(label.raw).replace(/:$/, '')), label.value, span) : [],
  );
}

function valuesIn(parent: Node, member: Node, isLabel: (key: string) => boolean): readonly Node[] {
  if (member.form === 'table')
    return tableValues(member, isLabel).flatMap((each): Node[] =>
      each.kind === 'scalar' ? splitParts(each, isLabel) : [each],
    );
  if (member.kind === 'scalar' && member.syntax === 'markdown') {
    const parts = splitParts(member, isLabel);
    // In "tokens: limit: 5; used: 1" the parts belong to "tokens".
    return member.label && !isLabel(member.key) && !parts[0].raw ? [member] : parts;
  }
  const onlyWraps =
    isYamlMap(member) && !member.label && (parent.syntax === 'markdown' || membersOf(member).length === 1);
  return onlyWraps ? membersOf(member) : [member];
}

/** `own` is the node's own text. `first` are values that precede its members. */
export function propsOf<Name extends string>(
  node: Node,
  labels: Labels<Name>,
  own = headOf(node),
  first: Node[] = [],
): Props<Name> {
  const [head, ...parts] = splitParts(own, labels.knows);
  const props: Props<Name> = { node, head, all: [...first, ...parts], found: {}, rest: [] };
  for (const member of membersOf(node)) for (const value of valuesIn(node, member, labels.knows)) props.all.push(value);
  for (const value of props.all) {
    const name = labels.nameOf(value.key);
    const earlier = name && props.found[name];
    const wins = name && (!earlier || labels.rankOf(value.key) < labels.rankOf(earlier.key));
    if (wins) props.found[name] = value;
    const spare = wins ? earlier : value;
    if (spare) props.rest.push(spare);
  }
  return props;
}
