import type { Location } from '../../model/location';

/** Offsets into a text. */
export interface Span {
  start: number;
  end: number;
}

export interface TextEdit extends Span {
  text: string;
}

export const lineBreak = /\r\n?|\n/;
const breaks = new RegExp(lineBreak, 'g');

/** As `matchAll`, which copies its pattern on every call. `pattern` is global. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text)); matches.push(match)) if (!match[0]) pattern.lastIndex++;
  return matches;
}

/** One file's text, with its lines. */
export class Source {
  readonly #lineStarts: number[];
  #lastAsked = 0;
  /** The line ending that new lines take. */
  readonly eol: string;

  constructor(
    readonly file: string,
    readonly text: string,
    /** How many lines of the file come before this text. */
    readonly linesBefore = 0,
  ) {
    // Editors do not count a byte-order mark as a column.
    this.#lineStarts = [text.startsWith('\uFEFF') ? 1 : 0];
    while (breaks.test(text)) this.#lineStarts.push(breaks.lastIndex);
    this.eol = text.slice(this.lineEnd(0), this.lineStart(1)) || '\n';
  }

  get lineCount(): number {
    return this.#lineStarts.length;
  }

  /** Lines count from 0 here. Past the last one, this is the end of the text. */
  lineStart(line: number): number {
    return this.#lineStarts[line] ?? this.text.length;
  }

  /** Where a line's text ends, before its line break. */
  lineEnd(line: number): number {
    const next = this.#lineStarts[line + 1];
    if (next === undefined) return this.text.length;
    return next - (this.text[next - 2] === '\r' && this.text[next - 1] === '\n' ? 2 : 1);
  }

  line(line: number): string {
    return this.text.slice(this.lineStart(line), this.lineEnd(line));
  }

  /** The first line at or after `from` that passes a test, or the line count. */
  findLine(from: number, test: (line: string) => boolean): number {
    let line = from;
    while (line < this.lineCount && !test(this.line(line))) line++;
    return line;
  }

  lineAt(offset: number): number {
    if (this.lineStart(this.#lastAsked) <= offset && offset < this.lineStart(this.#lastAsked + 1))
      return this.#lastAsked;
    let low = 0;
    let high = this.#lineStarts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.lineStart(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return (this.#lastAsked = low);
  }

  /** What stands between the start of the line and an offset. */
  before(offset: number): string {
    return this.text.slice(this.lineStart(this.lineAt(offset)), offset);
  }

  slice(span: Span): string {
    return this.text.slice(span.start, span.end);
  }

  /** The whole lines that a span touches, with the last one's break. */
  wholeLines(span: Span): Span {
    return { start: this.lineStart(this.lineAt(span.start)), end: this.lineStart(this.lineAt(span.end) + 1) };
  }

  trim(start: number, end: number): Span {
    const text = this.text.slice(start, end);
    const first = start + text.length - text.trimStart().length;
    return { start: first, end: first + text.trim().length };
  }

  locate({ start, end }: Span): Location {
    const line = this.lineAt(start);
    const endLine = this.lineAt(end);
    return {
      file: this.file,
      line: this.linesBefore + line + 1,
      column: Math.max(1, start - this.lineStart(line) + 1),
      endLine: this.linesBefore + endLine + 1,
      endColumn: Math.max(1, end - this.lineStart(endLine) + 1),
    };
  }

  spanAt({ line, column, endLine, endColumn }: Location): Span {
    return { start: this.lineStart(line - 1) + column - 1, end: this.lineStart(endLine - 1) + endColumn - 1 };
  }

  /** An edit that adds lines after the line on which `offset` stands. */
  insertLinesAfter(offset: number, lines: string[]): TextEdit {
    const end = this.lineEnd(this.lineAt(offset));
    return { start: end, end, text: lines.map((line) => this.eol + line).join('') };
  }
}

/** Applies edits that do not overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let [result, position] = ['', 0];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(position, edit.start) + edit.text;
    position = Math.max(position, edit.end);
  }
  return result + text.slice(position);
}
