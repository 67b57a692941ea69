// jsonc-parser's own `modify` reformats the lines beside an edit and drops comments, so it could not be undone.
import { isDeepStrictEqual } from 'node:util';
import {
  findNodeAtLocation,
  type JSONPath,
  type Node,
  parse,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import { appended, isTable, lineEnding, spliced, type Table, tableAt } from './text';

const lenient = { allowTrailingComma: true, allowEmptyContent: true };

/** JSON, with or without comments. */
export function readJson(text: string): Table {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, lenient);
  const [first] = errors;
  if (!first) return structuredClone(tableAt(value, 'its content'));
  const line = text.slice(0, first.offset).split('\n').length;
  throw new Error(`it is not valid JSON (${printParseErrorCode(first.error)} on line ${line})`);
}

const endOf = (node: Node): number => node.offset + node.length;
const beforeSpace = (text: string, at: number): number => text.slice(0, at).trimEnd().length;

function nodeAt(text: string, path: JSONPath): Node {
  const root = parseTree(text, [], lenient);
  const node = root && findNodeAtLocation(root, path);
  if (!node) throw new Error('it has a key twice');
  return node;
}

function commaBetween(text: string, from: number, to: number): number | undefined {
  let found: number | undefined;
  visit(text, { onSeparator: (_mark, at) => void (at >= from && at < to && (found ??= at)) }, lenient);
  return found;
}

function indentAt(text: string, at: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', at) + 1, at))?.[0] ?? '';
}

const indentUnit = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';

const spelled = (text: string, value: unknown, indent: string): string =>
  JSON.stringify(value, null, indentUnit(text)).replaceAll('\n', lineEnding(text) + indent);

/** Adds a last member to an object or a list, after any comment on the one before it. */
function withMember(text: string, path: JSONPath, key: string | undefined, value: unknown): string {
  const parent = nodeAt(text, path);
  const close = endOf(parent) - 1;
  const last = parent.children?.at(-1);
  const isOneLine = !text.slice(parent.offset, close).includes('\n');
  const [eol, outer] = [lineEnding(text), indentAt(text, parent.offset)];
  const indent = outer + indentUnit(text);
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const at = beforeSpace(text, close);
  if (last && isOneLine && commaBetween(text, endOf(last), close) === undefined) {
    return spliced(text, at, at, `, ${label}${JSON.stringify(value)}`);
  }
  const member = eol + indent + label + spelled(text, value, indent);
  if (!last) return spliced(text, at, close, member + eol + outer);
  if (commaBetween(text, endOf(last), close) !== undefined) return spliced(text, at, at, `${member},`);
  return spliced(spliced(text, at, at, member), endOf(last), endOf(last), ',');
}

function withoutMember(text: string, path: JSONPath): string {
  const value = nodeAt(text, path);
  const member = value.parent?.type === 'property' ? value.parent : value;
  const parent = nodeAt(text, path.slice(0, -1));
  const siblings = parent.children ?? [];
  const index = siblings.findIndex(({ offset }) => offset === member.offset);
  const previous = siblings[index - 1];
  const after = commaBetween(text, endOf(member), siblings[index + 1]?.offset ?? endOf(parent));
  const before = after === undefined && previous ? commaBetween(text, endOf(previous), member.offset) : undefined;
  let edited = after === undefined ? text : spliced(text, after, after + 1);
  edited = spliced(edited, beforeSpace(text, member.offset), endOf(member));
  return before === undefined ? edited : spliced(edited, before, before + 1);
}

/** The smallest edits that take the value at `path` from one state to another. */
function edit(text: string, path: JSONPath, from: unknown, to: unknown): string {
  if (isDeepStrictEqual(from, to)) return text;
  if (isTable(from) && isTable(to)) {
    return [...new Set([...Object.keys(from), ...Object.keys(to)])].reduce((edited, key) => {
      if (!(key in to)) return withoutMember(edited, [...path, key]);
      return key in from ? edit(edited, [...path, key], from[key], to[key]) : withMember(edited, path, key, to[key]);
    }, text);
  }
  if (Array.isArray(from) && Array.isArray(to) && from.every(isTable)) {
    const differs = from.findIndex((item, index) => !isDeepStrictEqual(item, to[index]));
    if (differs < 0)
      return to.slice(from.length).reduce((edited, item) => withMember(edited, path, undefined, item), text);
    if (from.length > to.length)
      return edit(withoutMember(text, [...path, differs]), path, from.toSpliced(differs, 1), to);
    return edit(edit(text, [...path, differs], from[differs], to[differs]), path, from.with(differs, to[differs]), to);
  }
  const node = nodeAt(text, path);
  return spliced(text, node.offset, endOf(node), spelled(text, to, indentAt(text, node.offset)));
}

/** The text with what `change` did to its value, and all else as it was. Empty once nothing is left in it. */
export function changeJson(original: string, change: (value: Table) => void): string {
  const [from, to] = [readJson(original), readJson(original)];
  change(to);
  if (isDeepStrictEqual(from, to)) return original;
  const edited = edit(parseTree(original, [], lenient) ? original : appended(original, ['{}']), [], from, to);
  if (!isDeepStrictEqual(readJson(edited), to)) throw new Error('it has a key twice');
  return /^\s*\{\s*\}\s*$/.test(edited) ? '' : edited;
}

export function commentsIn(text: string): { text: string; offset: number }[] {
  const comments: { text: string; offset: number }[] = [];
  visit(
    text,
    { onComment: (offset, length) => void comments.push({ offset, text: text.slice(offset, offset + length) }) },
    lenient,
  );
  return comments;
}

/** Without the comments and final commas that a strict reader rejects. */
export function plainJson(text: string): string {
  const bare = commentsIn(text).reduceRight(
    (edited, comment) => spliced(edited, beforeSpace(edited, comment.offset), comment.offset + comment.text.length),
    text,
  );
  const finalCommas: number[] = [];
  visit(
    bare,
    { onSeparator: (_mark, at) => void (/^,\s*[\]}]/.test(bare.slice(at)) && finalCommas.push(at)) },
    lenient,
  );
  const plain = finalCommas.reduceRight((edited, at) => spliced(edited, at, at + 1), bare);
  return plain === text ? text : plain.trimStart();
}
