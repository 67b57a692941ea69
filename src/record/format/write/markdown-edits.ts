import { isId } from '../../model/ids';
import { encode } from '../syntax/markdown-text';
import { headOf, levelOf, membersOf, type Node } from '../syntax/nodes';
import type { Source, TextEdit } from '../syntax/source';
import { capitalized, isRecord, type Value } from './values';

/** A value as part of one line. */
export function inline(value: Value): string {
  if (typeof value !== 'object') return typeof value === 'number' ? String(value) : encode(value);
  if (Array.isArray(value)) {
    const items = value.map((each) =>
      typeof each === 'string' ? encode(each).replaceAll(',', '\\,').replaceAll('\\\\,', '\\,') : inline(each),
    );
    return items.join(value.some((each) => typeof each === 'object') ? '; ' : ', ') || 'none';
  }
  const { id, description, ...others } = value;
  const opens = typeof id === 'string' && isId(id);
  const pairs = Object.entries(opens ? others : value).map(([label, each]) => `${label}: ${inline(each)}`);
  return [...(opens ? [description === undefined ? id : `${id}: ${inline(description)}`] : []), ...pairs].join('; ');
}

export const bulletsOf = (value: Value): string[] =>
  isRecord(value)
    ? Object.entries(value).map(([label, each]) => `- **${capitalized(label)}:** ${inline(each)}`)
    : [value].flat().map((each) => `- ${inline(each)}`);

export const rowOf = (cells: string[]): string => `| ${cells.join(' | ')} |`;
export const headingLike = (node: Node | undefined, text: string): string =>
  `${'#'.repeat(levelOf(node) || 2)} ${text}`;

/** The quote marks, indentation and bullet in front of a node's text: "> 1. " */
export const marksOf = (source: Source, node: Node): string =>
  /^[\s>]*(?:(?:[-*+•◦▪]|\d+[.)])\s+)?/.exec(source.line(source.lineAt(node.span.start)))?.[0] ?? '';

/** Marks for the next item of the same list. */
export const nextMarks = (source: Source, node: Node): string =>
  marksOf(source, node).replace(/\d+/, (number) => String(Number(number) + 1));

export const beneath = (marks: string, lines: string[]): string[] =>
  lines.map((line) => marks.replace(/[^>\s]/g, ' ') + line);

/** A value on lines of its own. An id before a colon reads back as it is; other words there would become a label. */
function asLines(value: Value): string[] {
  if (typeof value !== 'string') return isStructured(value) ? bulletsOf(value) : [inline(value)];
  const [id = ''] = value.split(': ');
  return [
    isId(id) && value.length > id.length + 2 ? `${id}: ${encode(value.slice(id.length + 2))}` : encode(value, true),
  ];
}

const isStructured = (value: Value): boolean =>
  Array.isArray(value) ? value.some(isRecord) : isRecord(value) && Object.keys(value).length > 0;

export function setMarkdown(source: Source, node: Node, value: Value): TextEdit[] {
  const [{ raw, prefix }, [first]] = [headOf(node), membersOf(node)];
  const { start } = node.value;
  const end = Math.max(node.value.end, membersOf(node).at(-1)?.span.end ?? 0);
  // "**Wait**" is a label only while nothing follows it on its line.
  const lacksSeparator = prefix !== '' && !/[:：]|\s[—–-]/.test(prefix);
  if (!raw && (node.form === 'section' || (node.form === 'line' && node.label && (first || lacksSeparator)))) {
    if (!first) return [source.insertLinesAfter(node.span.end, ['', ...asLines(value)])];
    return [{ start: source.lineStart(source.lineAt(first.span.start)), end, text: asLines(value).join(source.eol) }];
  }
  if (isStructured(value) && node.form === 'item')
    return [
      { start: node.lead.end, end, text: ['', ...beneath(marksOf(source, node), bulletsOf(value))].join(source.eol) },
    ];
  if (raw) return [{ start, end, text: inline(value) }];
  const before = lacksSeparator ? ': ' : source.text.charAt(start - 1).trim() ? ' ' : '';
  return [{ start, end, text: before + inline(value) + (source.text[start] === '|' ? ' ' : '') }];
}

/** A label spelled the way that its neighbour's is: "**Owner:**", "owner:". */
function labelLike(neighbour: Node, label: string): string {
  const spelled =
    neighbour.label === capitalized(neighbour.label) || neighbour.label === 'ID' ? capitalized(label) : label;
  const prefix = headOf(neighbour).prefix.trimEnd();
  const isPattern = /^(?:\*\*[^*]+(?::\*\*|\*\*:)|[^*_]+:)$/.test(prefix) && prefix.includes(neighbour.label);
  return isPattern ? prefix.replace(neighbour.label, () => spelled) : `${spelled}:`;
}

/** A record in the form of a group of labelled lines. It opens with the same label, as that is what parts the two. */
export function linesLike(source: Source, group: Node, values: Record<string, Value>): string[] {
  const [first = group] = membersOf(group);
  const lines = Object.entries(values)
    .sort(([a], [b]) => Number(b === first.label) - Number(a === first.label))
    .map(([label, value]) => `${marksOf(source, first)}${labelLike(first, label)} ${inline(value)}`);
  return ['', ...lines];
}

/** A new labelled value after an existing one, in the same form. */
export function addMarkdownField(source: Source, after: Node, label: string, value: Value): TextEdit[] {
  const add = (...lines: string[]): TextEdit[] => [source.insertLinesAfter(after.span.end, lines)];
  if (after.form === 'section') return add('', headingLike(after, capitalized(label)), '', ...asLines(value));
  if (after.form === 'cell' && after.span.start < after.value.start)
    return add(rowOf([capitalized(label), inline(value)]));
  if (after.form === 'item' || (after.form === 'line' && after.label))
    return add(`${nextMarks(source, after)}${labelLike(after, label)} ${inline(value)}`);
  return add('', ...bulletsOf({ [label]: value }));
}

/** A new labelled value of a row, an item, a section or a line. */
export function addMarkdownProp(source: Source, record: Node, label: string, value: Value): TextEdit[] {
  const last = membersOf(record).findLast((member) => member.form !== 'section' && !headOf(member).box);
  if (last && record.form !== 'row') return addMarkdownField(source, last, label, value);
  const add = (lines: string[]): TextEdit[] => [source.insertLinesAfter(record.value.end, lines)];
  if (record.form === 'item')
    return add(beneath(marksOf(source, record), [`- ${capitalized(label)}: ${inline(value)}`]));
  if (record.form === 'section') return add(['', ...bulletsOf({ [label]: value })]);
  const host = headOf(
    membersOf(record).findLast(({ key }) => ['note', 'notes', 'evidence'].includes(key)) ?? last ?? record,
  );
  return [{ start: host.value.end, end: host.value.end, text: `${host.raw ? '' : '-'}; ${label}: ${inline(value)}` }];
}
