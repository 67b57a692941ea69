import type { FileRole } from '../../model/fields';
import { findIds } from '../../model/ids';
import { entryLabels, goalLabels, isKnownLabel, keyOf } from '../syntax/labels';
import { endOfBlock, fenceLine } from '../syntax/markdown';
import type { Source, Span } from '../syntax/source';

interface Pair {
  indent: number;
  isItem: boolean;
  key: string;
  /** Only a key in lower case is told from a Markdown label. */
  isLower: boolean;
  value: string;
}

/** A line as YAML would take it: "  - key: value". */
export function pairOn(line: string): Pair {
  const [, indent = '', dash = '', key = '', value = ''] =
    /^(\s*)(- )?"?([\w-]{1,60})"?:(?:\s+(.*)|$)/.exec(line) ?? [];
  const isLower = key !== '' && key === key.toLowerCase();
  return { indent: indent.length + dash.length, isItem: dash !== '', key, isLower, value: value.trimEnd() };
}

export const isNestedKey = ({ indent, isItem, isLower }: Pair): boolean => indent > 0 && !isItem && isLower;
const isBareKey = ({ indent, key, value }: Pair): boolean => indent === 0 && key !== '' && value === '';

/** How to tell one file's YAML from the Markdown around it, which much of YAML resembles. */
interface Shape {
  opens(line: Pair, next: Pair, texts: [string, string]): boolean;
  /** Without it, a run is one list item. */
  continues?: RegExp;
  holdsRecord(pairs: Pair[], yaml: string): boolean;
  /** Whether the text around the runs says that they are Markdown after all. */
  isOverruled?(runs: Span[], source: Source): boolean;
}

const shapes: Record<FileRole, Shape> = {
  /** "id: g", "objective: >", "  Ship it". A flat one reads just as well as Markdown, and one in a fence above wins. */
  goal: {
    opens: (line, next, [text]) =>
      text.trimEnd() === '{' ||
      (isBareKey(line) && isNestedKey(next)) ||
      (line.indent === 0 && line.isLower && goalLabels.knows(keyOf(line.key))),
    continues: /^(?:$|\s|- |# |[\w-]+:|\}\s*$)/,
    holdsRecord: (pairs) =>
      pairs.some(({ key }) => ['id', 'goal_id', 'revision'].includes(key)) &&
      pairs.some(({ key }) => ['objective', 'acceptance'].includes(key)) &&
      pairs.some(
        (pair) => pair.isLower && (pair.indent > (pair.isItem ? 2 : 0) || /^(?:["'{|>]|\[\])/.test(pair.value)),
      ),
    isOverruled: ([first], source) =>
      source.lineStart(source.findLine(0, (line) => fenceLine.test(line))) < (first?.start ?? 0),
  },
  /** "- id: T1", "  status: done"; "T1: {status: done}". Tasks that the text or its headings tell of too are Markdown. */
  tasks: {
    opens: (line, next, [, below]) =>
      (line.indent === 0 && line.value.startsWith('{')) ||
      (isBareKey(line) &&
        (next.indent > (next.isItem && !next.isLower ? 2 : 0) || below.trimStart().startsWith('- {'))) ||
      (line.indent === 2 && line.isItem && line.isLower && isNestedKey(next)),
    continues: /^(?:$|\s|# |- (?:\{|[a-z_]+:)|[\w-]+:\s*(?:$|\{))/,
    holdsRecord: (_pairs, yaml) => /(?:^[^\S\r\n]+|[{,] ?)(?:status|state):/m.test(yaml),
    isOverruled: (runs, source) =>
      [...looseLines(source, runs)]
        .map((line) => source.line(line))
        .some(
          (line) =>
            /^[ \t|*+-].*\b(?:status|state)[*_ ]{0,3}[:|]/i.test(line) ||
            (line.startsWith('##') && findIds(line).length > 0),
        ),
  },
  /** "- time: …", "  revision: 2". Each entry is judged alone, so that nothing appended later changes how it reads. */
  history: {
    opens: (line, next) => line.isItem && line.isLower && isNestedKey(next),
    holdsRecord: (pairs) =>
      ['time', 'revision'].every((name) => pairs.some(({ key }) => entryLabels.nameOf(keyOf(key)) === name)),
  },
};

/** The numbers of the lines that are in no fence, no HTML comment and none of the spans, which are in order. */
function* looseLines(source: Source, spans: Span[]): Generator<number> {
  for (let [line, next] = [0, 0]; line < source.lineCount; line++) {
    while ((spans[next]?.end ?? Infinity) <= source.lineStart(line)) next++;
    const last = endOfBlock(source, line);
    if (last !== undefined) line = last;
    else if ((spans[next]?.start ?? Infinity) > source.lineEnd(line)) yield line;
  }
}

/** Spares most files a look at each line: a key that opens its line, or one in lower case after a dash. */
const mayHoldYaml = ({ text }: Source): boolean => /^\s?[^\S\r\n]*"?(?:- "?[a-z])?[\w-]*"?:(?:\s|$)/m.test(text);

/** The runs of lines that hold a file's record as YAML with no fence, amid headings or prose. */
export function findUnfenced(source: Source, role: FileRole, front: Span[]): Span[] {
  const { opens, continues, holdsRecord, isOverruled } = shapes[role];
  const runs: Span[] = [];
  let past = 0;
  for (const from of mayHoldYaml(source) ? looseLines(source, front) : []) {
    if (from < past) continue;
    const texts: [string, string] = [source.line(from), source.line(from + 1)];
    const isOpening = opens(pairOn(texts[0]), pairOn(texts[1]), texts);
    // Whatever is indented beneath a bullet belongs to it.
    const indent = /^( *)[-*+] /.exec(texts[0])?.[1]?.length ?? -1;
    if (isOpening && continues) past = source.findLine(from + 1, (line) => !continues.test(line));
    else if (indent >= 0) past = source.findLine(from + 1, (line) => line.slice(0, indent + 1).trim() !== '');
    if (!isOpening) continue;
    const span = { start: source.lineStart(from), end: source.lineStart(past) };
    const pairs = Array.from({ length: past - from }, (_, index) => pairOn(source.line(from + index)));
    if (holdsRecord(pairs, source.slice(span))) runs.push(span);
  }
  return runs.length > 0 && isOverruled?.(runs, source) ? [] : runs.slice(0, role === 'goal' ? 1 : undefined);
}

/** Whether a line means something in YAML that Markdown loses: nesting, folding, braces or quoting. */
function meansMoreAsYaml({ key, value, indent, isItem, isLower }: Pair, next: Pair): boolean {
  const isKnown = (label: string): boolean => isKnownLabel(keyOf(label));
  // Bullets nest in Markdown too, and the lines beneath a bullet belong to it.
  const below = next.key && !next.isItem ? next.indent : -1;
  if (!value) return key !== '' && !isItem && below > indent && (isKnown(key) || isKnown(next.key));
  if (value.startsWith('{')) return isKnown(pairOn(value.slice(1)).key);
  // People quote words in Markdown too, but not after a lower-case key in a block of such keys.
  const isQuoted = isLower && '"\''.includes(value.charAt(0)) && value.endsWith(value.charAt(0));
  return isKnown(key) && (/^[|>][+-]?$/.test(value) || (isQuoted && (!isItem || below === indent)));
}

/** YAML that was read as Markdown for want of a fence: the first such line under each heading. */
export function findMisreadYaml(source: Source, readAsYaml: Span[]): Span[] {
  const found: Span[] = [];
  let isTold = false;
  for (const line of mayHoldYaml(source) ? looseLines(source, readAsYaml) : []) {
    if (source.line(line).startsWith('#')) isTold = false;
    if (isTold || !meansMoreAsYaml(pairOn(source.line(line)), pairOn(source.line(line + 1)))) continue;
    isTold = true;
    found.push(source.trim(source.lineStart(line), source.lineEnd(line)));
  }
  return found;
}
