import { fenceLine } from '../syntax/markdown';
import { membersOf, type Node } from '../syntax/nodes';
import type { Source, TextEdit } from '../syntax/source';
import { quote } from '../syntax/yaml-values';
import type { Value } from './values';
import { block, flow, json, oneLine, yamlKey } from './yaml-text';

/** White space as wide as what stands before a node on its line. */
const indentOf = (source: Source, offset: number): string => source.before(offset).replace(/[^\t]/g, ' ');

const indented = (indent: string, lines: string[]): string[] => lines.map((line) => indent + line);

const isJson = (source: Source, node: Node): boolean =>
  source.text[(node.label ? node : (membersOf(node)[0] ?? node)).span.start] === '"';

export const isBracketed = (source: Source, node: Node): boolean =>
  node.kind !== 'scalar' && '[{'.includes(source.text.charAt(node.value.start));

/** The opening line and the marks of the fence that a node fills. */
const fenceOf = (source: Source, node: Node): string[] | null =>
  node.quoted ? fenceLine.exec(source.line(source.lineAt(node.span.start)).trim()) : null;

/** A value after its key's colon, on the same line or as a block beneath. */
function afterKey(source: Source, value: Value, indent: string): string {
  const line = oneLine(value);
  return line === undefined ? ['', ...indented(`${indent}  `, block(value))].join(source.eol) : ` ${line}`;
}

/** A value on one line, in the style of the one that it replaces. Nothing if it needs a block. */
function inStyleOf(source: Source, node: Node, value: Value): string | undefined {
  if (node.form === 'flow' && isJson(source, node)) return json(value);
  if (typeof value === 'string' && source.text[node.value.start] === '"') return quote(value);
  const inBrackets = node.form === 'flow' || isBracketed(source, node) || !node.label;
  return inBrackets ? flow(value) : oneLine(value);
}

export function setYaml(source: Source, node: Node, value: Value): TextEdit[] {
  const line = inStyleOf(source, node, value);
  const sameLine = source.lineAt(node.lead.end) === source.lineAt(node.value.start);
  if (line !== undefined && node.value.end > node.value.start && (sameLine || !node.label))
    return [{ ...node.value, text: line }];
  const text = line === undefined ? afterKey(source, value, indentOf(source, node.span.start)) : ` ${line}`;
  return [{ start: node.lead.end, end: Math.max(node.lead.end, node.value.end), text }];
}

/** A new key after an existing one. */
export function addYamlKey(source: Source, after: Node, label: string, value: Value): TextEdit[] {
  const { end } = after.span;
  if (after.form === 'flow') {
    const pair = isJson(source, after)
      ? `${quote(yamlKey(label))}: ${json(value)}`
      : `${yamlKey(label)}: ${flow(value)}`;
    return [{ start: end, end, text: `, ${pair}` }];
  }
  const indent = indentOf(source, after.span.start);
  const line = `${indent}${yamlKey(label)}:${value === '' ? ' ' : afterKey(source, value, indent)}`;
  return [source.insertLinesAfter(end, [line])];
}

/** The dash that opens a list item. */
export function dashOf(source: Source, item: Node): { indent: string; start: number } {
  const start = source.text.lastIndexOf('-', item.span.start - 1);
  return { indent: indentOf(source, start), start };
}

/** A list item after an existing one, in brackets if that one is. */
export function addYamlItem(source: Source, after: Node, value: Value): TextEdit[] {
  const { end } = after.span;
  if (after.form === 'flow') {
    const before = source.before(after.span.start);
    const gap = before.trim() ? ' ' : source.eol + before;
    return [{ start: end, end, text: `,${gap}${isJson(source, after) ? json(value) : flow(value)}` }];
  }
  const { indent } = dashOf(source, after);
  const lines = isBracketed(source, after) ? [`- ${flow(value)}`] : block([value]);
  return [source.insertLinesAfter(end, indented(indent, lines))];
}

/** A fence of its own after one that holds a single item. Nothing if that item has no fence. */
export function addYamlFence(source: Source, after: Node, value: Value): TextEdit[] {
  const [opening, closing = ''] = fenceOf(source, after) ?? [];
  if (!opening) return [];
  const indent = indentOf(source, after.span.start);
  const content = membersOf(after).some((child) => isJson(source, child)) ? [json(value)] : block(value);
  const lines = indented(indent, [opening, ...content, closing]);
  return [source.insertLinesAfter(after.span.end, ['', ...lines])];
}

export function removeYaml(source: Source, node: Node): TextEdit[] {
  const { start, end } = node.span;
  if (fenceOf(source, node)) return [{ ...source.wholeLines(node.span), text: '' }];
  if (node.form !== 'flow')
    return [{ ...source.wholeLines({ start: node.label ? start : dashOf(source, node).start, end }), text: '' }];
  const following = /^\s*,\s*/.exec(source.text.slice(end, end + 200))?.[0].length;
  return [{ start: following ? start : source.text.lastIndexOf(',', start), end: end + (following ?? 0), text: '' }];
}
