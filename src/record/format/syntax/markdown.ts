import { limits } from '../../model/fields';
import { isKnownLabel } from './labels';
import { cellsOf, headingText, labelledText, standsApart } from './markdown-lines';
import { respaced } from './markdown-text';
import { list, type MapNode, mapUnder, membersOf, type Node, type Scalar, scalar } from './nodes';
import { LimitExceeded } from './reading';
import type { Source, Span } from './source';

/** Reads the content of a fence, or of a bullet in braces, as YAML; or gives nothing if it is not YAML. */
export type YamlReader = (content: Span, language: string, whole: Span) => Node | undefined;

/** Quote marks, indentation, a bullet or number, and a checkbox: "> - [x] " */
const lineMarks = /^((?:\s*>)*)(\s*)(?:([-*+•◦▪]|\d{1,9}[.)])(?:\s+|$)(?:#+ )?(?:\[([ xX~/-])\](?:\s+|$))?)?/;
/** "```yaml", "~~~" */
export const fenceLine = /^[\s>]*(`{3,}(?=[^`]*$)|~{3,})(.*)/;
/** "|---|:-:|" */
export const delimiterRow = /^(?=[\s>|:-]+$)(?=.*\|).*-/;
/** "---", "* * *", "===" */
const rule = /^\s*([-*_=])(?:\s*\1){2,}\s*$/;
/** "<details>", "[!NOTE]" */
const onlyMarkup = /^(?:<\/?[a-z]+(?:\s[^<>]*)?\/?>|\[!\w+\])$/i;

/** The last line of the fence or HTML comment that a line opens, if it opens one. */
export function endOfBlock(source: Source, line: number, text = source.line(line)): number | undefined {
  const fence = fenceLine.exec(text)?.[1];
  if (!fence && !text.trimStart().startsWith('<!--')) return undefined;
  const closes = (each: string): boolean =>
    fence ? each.includes(fence) && fenceLine.exec(each)?.[2]?.trim() === '' : each.includes('-->');
  return source.findLine(fence ? line + 1 : line, closes);
}

/** A heading, bullet or label that later lines may stand beneath. */
interface Open {
  node: Node;
  /** How far a bullet is indented. */
  indent: number;
}

/** Reads the outline of Markdown. Inline markup stays as written, and indented text is not taken for code. */
class Outline {
  readonly root = mapUnder(scalar('markdown', 'section', '', { start: 0, end: 0 }), []);
  readonly #open: Open[] = [{ node: this.root, indent: -1 }];
  /** The text that the next line may wrap. */
  #text: Scalar | undefined;
  /** The header of the latest table. */
  #columns: Scalar[] = [];
  #inTable = false;

  constructor(
    private readonly source: Source,
    private readonly readYaml: YamlReader,
  ) {}

  get #parent(): Node {
    return this.#open.at(-1)?.node ?? this.root;
  }

  add(node: Node, indent?: number): void {
    // A label alone on its line owns the list, the table or the first paragraph that follows it.
    const { form, key, kind } = this.#parent;
    const isParagraph = node.form === 'line' && !node.label && kind === 'scalar' && isKnownLabel(key);
    if (form === 'line' && node.form !== 'item' && node.form !== 'table' && !isParagraph) this.#open.pop();
    const [outer, inner] = [this.#open.at(-2)?.node, this.#open.at(-1)];
    if (inner?.node.kind === 'scalar' && outer?.kind === 'map')
      outer.members[outer.members.length - 1] = inner.node = mapUnder(inner.node, []);
    if (inner?.node.kind === 'map') inner.node.members.push(node);
    this.#reach(node.span.end);
    this.#text = undefined;
    if (indent !== undefined && this.#open.push({ node, indent }) > limits.nesting)
      throw new LimitExceeded('nesting', node.span.start);
  }

  #reach(end: number): void {
    for (const { node } of this.#open) node.span = { start: node.span.start, end };
  }

  /** Ends the bullets that a line of this indentation is not beneath. */
  close(indent: number): void {
    const first = this.#open.findIndex((each) => each.node.form === 'item' && indent < each.indent + 2);
    if (first > 0) this.#open.length = first;
  }

  /** Reads a line, or the block that it opens, and returns the last line read. */
  read(line: number): number {
    const { source } = this;
    const written = source.line(line);
    const start = source.lineStart(line);
    const {
      0: marks = '',
      1: quotes = '',
      2: spaces = '',
      3: bullet,
      4: box,
    } = lineMarks.exec(respaced(written)) ?? [];
    const span = source.trim(start + marks.length, start + written.length);
    const text = source.slice(span);
    const indent = (spaces && spaces.replaceAll('\t', '    ')).length - Math.min(1, quotes.length);
    const previous = this.#text;
    const wasInTable = this.#inTable;
    this.#text = undefined;
    this.#inTable = false;
    if (!text && !bullet) return line;
    if (rule.test(written)) return (this.#underline(previous, written, line), line);

    const quoted = quotes !== '';
    const isRow = !bullet && text.includes('|');
    const isHeader = isRow && delimiterRow.test(source.line(line + 1));
    const hashes = bullet ? undefined : /^#{1,6}(?=\s|$)/.exec(text)?.[0].length;
    const last = '`~<'.includes(text.charAt(0)) ? endOfBlock(source, line, text) : undefined;
    const isTable = isHeader || (isRow && (wasInTable || text.startsWith('|')));
    if (bullet || hashes || isTable || last !== undefined || !previous) this.close(indent);
    if (bullet) {
      const own = last === undefined ? span : { start: span.start, end: span.start };
      const item = this.#item(own, indent, start + quotes.length + spaces.length);
      item.quoted = quoted || text.startsWith('> ');
      if (box) item.box = { ticked: 'xX'.includes(box), at: start + marks.indexOf('[') + 1 };
    }
    if (last !== undefined) return (this.#fence(line, last, span), last);
    const title = hashes && source.trim(span.start + hashes, span.end - (/ #+$/.exec(text)?.[0].length ?? 0));
    if (title) this.#heading(title, hashes, span, quoted);
    else if (isTable) this.#row(span, isHeader, quoted);
    else if (!bullet && !onlyMarkup.test(text)) this.#line(span, previous, quoted);
    return line;
  }

  #underline(title: Scalar | undefined, written: string, line: number): void {
    const parent = this.#parent;
    const isTitle =
      title?.form === 'line' && this.source.lineAt(title.span.start) === line - 1 && membersOf(parent).at(-1) === title;
    // Dashes beneath a labelled value are a rule, and not a title's underline.
    const level = written.startsWith('=') ? 1 : written.startsWith('-') && !title?.label ? 2 : 0;
    if (!isTitle || !level || parent.kind !== 'map') return;
    parent.members.pop();
    this.#heading(title.span, level, { start: title.span.start, end: this.source.lineEnd(line) }, false);
  }

  #heading(text: Span, level: number, span: Span, quoted: boolean): void {
    const head = headingText(this.source, text);
    [head.span, head.quoted] = [span, quoted];
    const section: MapNode = Object.assign(mapUnder(head, []), { level });
    const isEnded = ({ node }: Open): boolean =>
      node.form !== 'section' || (node.kind === 'map' && node.level >= level);
    const ended = this.#open.findIndex(isEnded);
    if (ended > 0 && !quoted) this.#open.length = ended;
    this.add(section, quoted ? undefined : -1);
  }

  #item(text: Span, indent: number, start: number): Scalar {
    const written = this.source.slice(text);
    // A list of YAML items is still one when prose above it makes the file Markdown.
    const yaml = written.startsWith('{') && written.endsWith('}') ? this.readYaml(text, 'yaml', text) : undefined;
    const item = yaml ? scalar('markdown', 'item', '', text) : labelledText(this.source, 'item', text);
    item.span = { start, end: text.end };
    this.add(item, indent);
    if (yaml) this.add(yaml);
    else this.#text = item;
    return item;
  }

  #line(span: Span, previous: Scalar | undefined, quoted: boolean): void {
    const line = labelledText(this.source, 'line', span);
    if (!previous || (quoted && !previous.quoted) || standsApart(line, previous)) {
      line.quoted = quoted;
      this.add(line, line.label && !line.raw ? -1 : undefined);
      this.#text = line;
      return;
    }
    if (this.#parent === previous && previous.form === 'line') this.#open.pop();
    previous.value = { start: previous.raw ? previous.value.start : span.start, end: span.end };
    previous.raw = this.source.slice(previous.value);
    previous.prefix &&= this.source.text.slice(previous.lead.start, previous.value.start);
    previous.span = { start: previous.span.start, end: span.end };
    this.#reach(span.end);
    this.#text = previous;
  }

  /** Rows that a blank line or some text parted from their table still have its columns. */
  #row(line: Span, isHeader: boolean, quoted: boolean): void {
    let table = membersOf(this.#parent).at(-1);
    this.#inTable = true;
    if (isHeader || table?.form !== 'table' || table.quoted !== quoted) {
      const cells = cellsOf(this.source, line);
      const continues = !isHeader && cells.length === this.#columns.length;
      if (!continues) this.#columns = cells;
      this.add((table = { ...list('markdown', 'table', line, []), columns: this.#columns, quoted }));
      if (!continues) return;
    }
    const cells = delimiterRow.test(this.source.slice(line)) ? [] : cellsOf(this.source, line, this.#columns);
    if (cells.some((cell) => cell.raw))
      table.members.push(mapUnder(scalar('markdown', 'line', '', line), cells, 'row'));
    table.span = { start: table.span.start, end: line.end };
    this.#reach(line.end);
  }

  #fence(line: number, last: number, opening: Span): void {
    const { source } = this;
    const language = fenceLine.exec(source.slice(opening))?.[2]?.trim().toLowerCase();
    if (language === undefined) return;
    const content = { start: source.lineStart(line + 1), end: source.lineStart(last) };
    const span = { start: opening.start, end: source.lineEnd(last) };
    const node =
      this.readYaml(content, language, span) ?? scalar('markdown', 'code', source.slice(content).trim(), content);
    this.add(Object.assign(node, { span, quoted: true }));
  }
}

/** The Markdown of a file. `placed` is YAML outside fences, already read, which goes where it stands. */
export function parseMarkdown(source: Source, placed: Node[], readYaml: YamlReader): MapNode {
  const outline = new Outline(source, readYaml);
  for (let [line, next] = [0, 0]; line < source.lineCount; line++) {
    const yaml = placed[next];
    if (!yaml || yaml.span.start > source.lineEnd(line)) {
      line = outline.read(line);
      continue;
    }
    outline.close(0);
    outline.add(yaml);
    [line, next] = [source.lineAt(yaml.span.end), next + 1];
  }
  return outline.root;
}
