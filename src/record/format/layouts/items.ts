import { idPattern, isId, seriesOf } from '../../model/ids';
import type { Labels } from '../syntax/labels';
import { hidden, respaced } from '../syntax/markdown-text';
import {
  emptyAt,
  headOf,
  isYamlMap,
  mapUnder,
  membersOf,
  type Node,
  partOf,
  type Scalar,
  scalar,
  shortText,
  wholeText,
} from '../syntax/nodes';
import { matchesOf } from '../syntax/source';
import { brackets, type Props, propsOf, shapeOf, splitParts } from './props';

/** A criterion, task or request, whichever way its list is laid out. */
export interface Item<Name extends string> extends Props<Name> {
  /** As it stands in its list. */
  placed: Node;
  id: string;
  /** Its own text, after the id. */
  text: Scalar;
  /** Its checkbox, or the symbol that stands for one. */
  box?: { status: 'ticked' | 'empty' | 'crossed'; mark: Scalar };
}

/** "✅", "[x]"; then "⬜", "[ ]"; then "❌" */
const boxSymbol = /^\s*(?:([✅☑✔✓]|\[[xX]\])|([⬜☐◻□⏳]|🔲|🚧|\[ ?\])|❌)\uFE0F?/;

export function boxIn(text: Scalar): Item<string>['box'] {
  const [whole, ticked, empty] = boxSymbol.exec(text.raw) ?? [];
  return whole
    ? { status: ticked ? 'ticked' : empty ? 'empty' : 'crossed', mark: partOf(text, 0, whole.length) }
    : undefined;
}

/** "T1 ", "**AC1:** ", "Task T2 — " */
const idLead = new RegExp(
  String.raw`^(?:\p{So}\uFE0F? )?[*_~\x60[]{0,4}(?:(?:[Tt]ask|[Cc]riterion) )?(${idPattern})[*_~\x60\]]{0,4}(?:\s?[:：]|[.),]|\s[-–—·|](?=\s))?[*_]{0,2}\s*`,
  'u',
);

/** The id that a node's own line opens with, and the text after it. */
export function splitId(node: Node): { id: string; text: Scalar } {
  const text = node.form === 'cell' || node.form === 'part' ? headOf(node) : wholeText(node);
  const [lead, id] = idLead.exec(respaced(text.raw)) ?? [];
  return lead && id ? { id, text: partOf(text, lead.length) } : { id: '', text };
}

/** A YAML item such as `- AC1: text`, or `- AC1: {…}`, is the node that it wraps. */
export function unwrapped(node: Node, isLabel: (key: string) => boolean): Node {
  const [first, ...others] = isYamlMap(node) && !node.label ? membersOf(node) : [];
  if (!first || isLabel(first.key)) return node;
  if (others.length === 0) return first;
  return isId(first.label) && first.kind === 'scalar' ? { ...mapUnder(first, others), span: node.span } : node;
}

/** As `propsOf`, where first words may only look like a label, as in "T1: Build", or be the first value: "ID: T1". */
export function itemProps<Name extends string>(node: Node, labels: Labels<Name>): Props<Name> {
  const head = headOf(node);
  if (!head.prefix || !head.raw || !labels.knows(head.key)) return propsOf(node, labels, wholeText(node));
  return propsOf(node, labels, emptyAt('markdown', head.lead.start), splitParts(head, labels.knows));
}

/** `main` names the value that says what the item is. */
export function itemOf<Name extends string>(placed: Node, labels: Labels<Name | 'id'>, main: Name): Item<Name | 'id'> {
  const node = unwrapped(placed, labels.knows);
  const { head, all, found, rest } = itemProps(node, labels);
  const key = node.syntax === 'yaml' ? node.label : '';
  // With no place of its own, the id opens the first cell or the title: "| T1 Build | done |".
  const shared = found.id || key ? [] : [node.form === 'row' && all[0], found[main]?.key !== 'check' && found[main]];
  const holder = shared.find((each) => each && !head.raw && splitId(each).id) || undefined;
  const own = holder ? headOf(holder) : head;
  const symbol = boxIn(own);
  const afterBox = symbol ? partOf(own, own.raw.indexOf(symbol.mark.raw) + symbol.mark.raw.length) : own;
  const { id, text } = isId(key) ? { id: key, text: afterBox } : splitId(afterBox);
  const { box } = headOf(node);
  const mark = box && scalar('markdown', 'part', '[ ]', { start: box.at - 1, end: box.at + 2 });
  if (holder && found[main] === holder) delete found[main];
  const others = holder ? rest.filter((each) => each !== holder) : rest;
  const name = shortText(found.id).replaceAll('~~', '') || id || key;
  const ticked: Item<Name>['box'] = mark && { status: box.ticked ? 'ticked' : 'empty', mark };
  return { node, head, all, found, rest: others, placed, id: name, text, box: ticked ?? symbol };
}

/** The members of a list, looking through a table. */
export const rowsOf = (node: Node): readonly Node[] =>
  membersOf(node).flatMap((member) => (member.form === 'table' ? member.members : member));

/** A scalar cut at `separator`, but not inside brackets. */
export function splitOutsideBrackets(text: Scalar, separator: RegExp): Scalar[] {
  const shape = shapeOf(text).replace(brackets, (inside) => hidden.repeat(inside.length));
  const cuts = matchesOf(separator, shape);
  const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
  return starts.map((start, index) => partOf(text, start, cuts[index]?.index)).filter((piece) => piece.raw);
}

/** Before the ids in "C1 builds; C2 ships. C3 runs (met) C4: ends" */
const itemStart = new RegExp(
  String.raw`(?:^|[;；]\s*|\n[^\S\n]*|[.!?。]\s+|(?<=[\])])\s+(?=\S{2,20}[.:]\s))(?=[*_\x60]{0,2}(${idPattern}))`,
  'gu',
);

/** Prose cut where an id opens a clause for the first time. `before` is whatever precedes the first such id. */
export function splitAtIds(text: Scalar, sameSeries: boolean): { before: Scalar; items: Scalar[] } {
  const seen = new Set<string>();
  let series: string | undefined;
  const starts = matchesOf(itemStart, shapeOf(text)).filter(({ 1: id = '' }) => {
    series ??= seriesOf(id);
    return !(sameSeries && series !== seriesOf(id)) && !seen.has(id) && seen.add(id);
  });
  return {
    before: partOf(text, 0, starts[0]?.index),
    items: starts.map((start, index) => partOf(text, start.index + start[0].length, starts[index + 1]?.index)),
  };
}

/** A label such as "Entries:" stands over a whole list of records, and is no value of one. */
export const isListLabel = (key: string): boolean => ['tasks', 'history', 'entries', 'events', 'log'].includes(key);

/**
 * Records that are only runs of `label: value` lines, with no heading or bullet of their own, as one map each.
 * A record starts at a label that `opens` accepts, and the next one where that label comes again.
 */
export function groupLines(nodes: readonly Node[], opens: (key: string) => boolean): readonly Node[] {
  const isValue = ({ form, key, kind, quoted }: Node): boolean =>
    key !== '' && !quoted && !isListLabel(key) && (form === 'line' || (form === 'item' && kind === 'scalar'));
  if (!nodes.some((node) => isValue(node) && opens(node.key))) return nodes;
  const runs: [Node, ...Node[]][] = [];
  for (const node of nodes) {
    const run = runs.at(-1);
    if (run && isValue(run[0]) && opens(run[0].key) && isValue(node) && node.key !== run[0].key) run.push(node);
    else runs.push([node]);
  }
  return runs.map((run) => {
    const span = { start: run[0].span.start, end: run.at(-1)?.span.end ?? 0 };
    return run.length > 1 ? { ...mapUnder(emptyAt('markdown', span.start), run, 'group'), span } : run[0];
  });
}
