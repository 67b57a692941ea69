import { keyOf } from './labels';
import { decode } from './markdown-text';
import type { Span } from './source';

/** YAML and Markdown both reduce to these. `form` says how a node is written, so that an edit can follow suit. */
export type Node = Scalar | MapNode | ListNode;

interface Placed {
  syntax: 'yaml' | 'markdown';
  /** The key, column or label that it stands under, as written; empty when there is none. */
  label: string;
  /** `label` reduced for matching. */
  key: string;
  /** The label with the separator after it; without a label, the same as `value`. */
  lead: Span;
  /** Its own text; for a YAML collection, all of it. */
  value: Span;
  /** The node with its label and all that is beneath it. */
  span: Span;
  /** It stands in a block quote, or is a fenced block. */
  quoted: boolean;
}

/** In YAML, `flow` stands inside brackets and `block` does not. A `part` is a stretch of another scalar. */
export interface Scalar extends Placed {
  kind: 'scalar';
  form: 'block' | 'flow' | 'section' | 'item' | 'line' | 'cell' | 'code' | 'part';
  /** Markdown source, or a YAML scalar's value. */
  raw: string;
  /** Markdown: all that stands in front of `raw`, such as "**Owner:** ". */
  prefix: string;
  /** A list item's checkbox, and where its mark stands. */
  box?: { ticked: boolean; at: number };
  /** For a part: the scalar that it is a stretch of, and where in its `raw`. */
  within?: { host: Scalar } & Span;
}

/** A YAML map, a table row, or a heading, bullet or label with what stands beneath it. */
export interface MapNode extends Placed {
  kind: 'map';
  form: Scalar['form'] | 'row' | 'group';
  /** The heading's or bullet's own line. Empty in YAML. */
  head: Scalar;
  members: Node[];
  /** A heading's level; else 0. */
  level: number;
}

/** A YAML sequence, or a table. */
export interface ListNode extends Placed {
  kind: 'list';
  form: 'block' | 'flow' | 'table';
  members: Node[];
  /** A table's header cells. */
  columns: Scalar[];
}

export function scalar(syntax: Node['syntax'], form: Scalar['form'], raw: string, value: Span): Scalar {
  // With every key present all scalars have one shape, which the engine reads much faster.
  return {
    kind: 'scalar',
    syntax,
    form,
    label: '',
    key: '',
    lead: value,
    value,
    span: value,
    quoted: false,
    raw,
    prefix: '',
    box: undefined,
    within: undefined,
  };
}

export function mapUnder(head: Scalar, members: Node[], form: MapNode['form'] = head.form): MapNode {
  const { syntax, label, key, lead, value, quoted } = head;
  return { kind: 'map', syntax, form, label, key, lead, value, span: head.span, quoted, head, members, level: 0 };
}

export function list(syntax: Node['syntax'], form: ListNode['form'], span: Span, members: Node[]): ListNode {
  const { label, key, lead, value, quoted } = emptyAt(syntax, span.start, span.end);
  return { kind: 'list', syntax, form, label, key, lead, value, span, quoted, members, columns: [] };
}

export function labelled<T extends Node>(node: T, label: string, lead = node.lead, span = node.span): T {
  node.label = label;
  node.key = keyOf(label);
  node.lead = lead;
  node.span = span;
  return node;
}

export const emptyAt = (syntax: Node['syntax'], start: number, end = start): Scalar =>
  scalar(syntax, 'part', '', { start, end });
export const headOf = (node: Node): Scalar =>
  node.kind === 'scalar' ? node : node.kind === 'map' ? node.head : emptyAt(node.syntax, node.value.start);
const none: readonly Node[] = [];
export const membersOf = (node: Node | undefined): readonly Node[] =>
  !node || node.kind === 'scalar' ? none : node.members;
export const levelOf = (node: Node | undefined): number => (node?.kind === 'map' ? node.level : 0);
export const isYamlMap = (node: Node): boolean => node.kind === 'map' && node.syntax === 'yaml';
export const isYamlList = (node: Node): boolean => node.kind === 'list' && node.syntax === 'yaml';
export const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** A node with its first members only. */
export function upTo(node: MapNode, count: number): MapNode {
  const span = { start: node.span.start, end: (node.members[count - 1] ?? node.head).span.end };
  return { ...node, members: node.members.slice(0, count), span };
}

/** The nodes that enclose one, outermost first. */
export function pathTo(root: Node, { span, form }: Node): Node[] {
  const next = membersOf(root).find((member) => holds(member.span, span));
  const isReached = !next || (next.form === form && next.span.start === span.start);
  return isReached ? [root] : [root, ...pathTo(next, { span, form } as Node)];
}

/** A stretch of a scalar's text, which can be located and rewritten. */
export function partOf(whole: Scalar, from: number, to = whole.raw.length): Scalar {
  const stretch = whole.raw.slice(from, to);
  const raw = stretch.trim();
  const host = whole.within?.host ?? whole;
  const start = (whole.within?.start ?? 0) + from + (raw ? stretch.indexOf(raw) : 0);
  const end = start + raw.length;
  // A quoted or folded scalar has other offsets than its value, so its parts point at all of it.
  const isLiteral = host.value.end - host.value.start === host.raw.length;
  const value = isLiteral ? { start: host.value.start + start, end: host.value.start + end } : host.value;
  const part = scalar(whole.syntax, 'part', raw, value);
  part.within = { host, start, end };
  return part;
}

/** A node's own line, with any Markdown label taken as part of its text: "T1: Build". */
export function wholeText(node: Node): Scalar {
  const head = headOf(node);
  if (!head.prefix) return head;
  const whole = scalar('markdown', head.form, head.prefix + head.raw, { start: head.lead.start, end: head.value.end });
  whole.span = head.span;
  return whole;
}

/** A short value without the emphasis or code marks around it. */
export function bare(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && '*_` \t'.includes(text.charAt(start))) start++;
  while (start < end && '*_` \t.'.includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

const decoded = (node: Node, raw: string): string =>
  node.syntax === 'markdown' && node.form !== 'code' ? decode(raw) : raw;

export const shortText = (node: Node | undefined): string => (node ? decoded(node, bare(headOf(node).raw)) : '');
export const isFilled = (node: Node | undefined): boolean =>
  !!node && (membersOf(node).length > 0 || headOf(node).raw !== '');

/** All that a node holds, without its own label. */
export function textOf(node: Node | undefined): string {
  if (!node) return '';
  if (node.kind === 'scalar') return decoded(node, node.raw);
  const members = node.members.filter((member) => isFilled(member) || member.form === 'section');
  const isShort = isYamlList(node) && members.every((member) => member.kind === 'scalar' && member.raw.length < 60);
  return linesOf([textOf(headOf(node)), members.map(lineOf).join(isShort ? ', ' : '\n')]);
}

/** As `textOf`, with the label. */
export function lineOf(node: Node): string {
  const text = textOf(node);
  if (!node.label || node.key === 'notes') return text;
  return text ? `${node.label}: ${text}` : node.label;
}

export function linesOf(pieces: readonly (Node | string | undefined)[]): string {
  const lines = [];
  for (const piece of pieces) {
    const line = typeof piece === 'object' ? isFilled(piece) && lineOf(piece) : piece;
    if (line) lines.push(line);
  }
  return lines.join('\n');
}
