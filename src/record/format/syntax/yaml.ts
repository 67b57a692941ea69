import { leadingId } from '../../model/ids';
import { list, mapUnder, membersOf, type Node, scalar } from './nodes';
import type { Yaml } from './reading';
import type { Source, Span } from './source';
import { ValueReader } from './yaml-values';

/** `state:`, `"a key":`, `2030-01-31T09:00Z:` */
const keyAhead =
  /(?:"([^"\r\n]*)"|'([^'\r\n]*)'|([\w$<./À-\u1FFF\u3040-\uD7FF](?:[^\r\n:#"]|:(?=\S)){0,200})):(?=\s|$)/y;
const dashAhead = /-(?=\s|$)/y;
/** "&anchor ", "!!str " */
const propertyAhead = /(?:&(\S+)|!\S+)(?=\s|$)/y;
/** "|", ">-", "|2" */
const blockHeader = /[|>][\d+-]{0,2}(?=[^\S\r\n]*(?:#|[\r\n]|$))/y;
const restIsEmpty = /[^\S\r\n]*(?:[\r\n]|$)|[^\S\r\n]+#/y;
const documentMark = /(?:---|\.\.\.)(?=\s|$)/y;
const comment = /\s#+(?:\s|$)/;

/**
 * Reads YAML by its indentation. Much of what agents write would fail in a strict parser, such as
 * `objective: Fix #482: the picker`, so bare text is read to its end and a fault costs only its own line.
 */
class YamlReader extends ValueReader {
  #line = 0;
  /** Where the next token stands on its line; -1 once the text has ended. */
  #column = 0;

  read(span: Span): Node {
    const whole = this.source.trim(span.start, span.end);
    const members: Node[] = [];
    let kind: Node['kind'] | undefined;
    // JSON Lines: each line is an item.
    const isLines = /^\{.*\}\s*[\r\n]\s*\{/.test(this.text.slice(whole.start, whole.start + 100_000));
    for (this.#advance(); this.#column >= 0; this.#advance()) {
      const isBracketed = '[{'.includes(this.text.charAt(this.at));
      const node =
        isLines && isBracketed ? this.brackets('block', this.lineEnd) : this.#node(isBracketed ? -1 : this.#column);
      if (node.kind === 'scalar') this.fault(node.span.start, 'this line has no "key:" in front of it');
      else kind ??= isLines ? 'list' : node.kind;
      for (const member of isLines ? [node] : membersOf(node)) members.push(member);
    }
    return kind === 'list'
      ? list('yaml', 'block', whole, members)
      : mapUnder(scalar('yaml', 'block', '', whole), members);
  }

  #advance(): void {
    for (this.skip(); this.at < this.text.length; this.skip()) {
      this.#line = this.source.lineAt(this.at);
      this.#column = this.at - this.source.lineStart(this.#line);
      if (this.#column > 0 || !this.match(documentMark)) return;
      this.at += 3;
    }
    this.#column = -1;
  }

  /** Where the lines that are indented beneath `parent` end. A closing bracket may stand level with it. */
  #limit(parent: number, inBrackets = false): number {
    if (parent < 0) return this.text.length;
    let last = this.#line;
    for (let line = last + 1; this.source.lineStart(line) < this.text.length; line++) {
      const text = this.source.line(line);
      const indent = text.length - text.trimStart().length;
      if (indent === text.length) continue;
      if (indent <= parent && !(inBrackets && ']}#'.includes(text.charAt(indent)))) break;
      last = line;
    }
    return Math.min(this.source.lineEnd(last), this.text.length);
  }

  #node(parent: number): Node {
    if (this.match(dashAhead)) return this.nested(() => this.#collection('list'));
    const key = this.match(keyAhead);
    // In "C1 builds. Evidence: log" the words up to the colon are no key.
    const id = key?.[3]?.includes(' ') && leadingId(key[3]);
    const isSentence = key && id && this.text.slice(this.at + key[0].length, this.lineEnd).trim() !== '';
    return key && !isSentence ? this.nested(() => this.#collection('map')) : this.#value(parent);
  }

  #collection(kind: 'map' | 'list'): Node {
    const [start, column] = [this.at, this.#column];
    const [members, seen]: [Node[], Set<string>] = [[], new Set()];
    for (; this.#column >= column; this.#advance()) {
      const isLevel = this.#column === column;
      const opening = isLevel ? this.match(kind === 'map' ? keyAhead : dashAhead) : null;
      if (!opening && isLevel && (kind === 'list' || this.match(dashAhead))) break;
      if (!opening) {
        this.fault(this.at, isLevel ? 'this line has no "key:" in front of it' : 'this line is indented out of step');
        this.at = this.lineEnd;
        continue;
      }
      const lead = { start: this.at, end: (this.at += opening[0].length) };
      const value = this.#after(column, kind === 'map');
      if (kind === 'list') members.push(value);
      else this.put(members, seen, opening[1] ?? opening[2] ?? opening[3]?.trimEnd() ?? '', lead, value);
    }
    const span = { start, end: Math.max(start, members.at(-1)?.span.end ?? 0) };
    return kind === 'map' ? mapUnder(scalar('yaml', 'block', '', span), members) : list('yaml', 'block', span, members);
  }

  /** What follows a key's colon or an item's dash, on its line or beneath it. */
  #after(parent: number, isOfKey: boolean, line = this.#line): Node {
    const end = this.at;
    this.#advance();
    const isBeneath = this.#line > line;
    const isLevelList = isOfKey && this.#column === parent && this.match(dashAhead);
    if (this.#column <= parent && !isLevelList) return scalar('yaml', 'block', '', { start: end, end });
    const property = this.match(propertyAhead);
    if (!property) return isOfKey && !isBeneath ? this.#value(parent) : this.#node(parent);
    this.at += property[0].length;
    const node = this.nested(() => this.#after(parent, isOfKey));
    if (property[1]) this.anchors.set(property[1], node);
    return node;
  }

  #value(parent: number): Node {
    const [start, first = ''] = [this.at, this.text[this.at]];
    const header = this.match(blockHeader)?.[0];
    if (header) {
      const body = { start: this.source.lineStart(this.#line + 1), end: this.#limit(parent) };
      this.at += header.length;
      this.skip(this.lineEnd);
      const value = this.source.trim(start, (this.at = body.end));
      return scalar('yaml', 'block', this.blockScalar(header, body, parent), value);
    }
    if (!'[{"\''.includes(first))
      return this.#bare(
        parent,
        '|>!&'.includes(first) || this.match(dashAhead) ? `it starts with ${first}` : undefined,
      );
    const [problems, comments, isQuote] = [this.problems.length, this.comments.length, '"\''.includes(first)];
    const node = isQuote
      ? this.quoted('block', this.#limit(parent))
      : this.brackets('block', this.#limit(parent, true));
    if (this.match(restIsEmpty) || parent < 0) return node;
    // "[x] C1 builds" only starts as a list does.
    [this.at, this.problems.length, this.comments.length] = [start, problems, comments];
    return this.#bare(parent, `text follows the closing ${isQuote ? 'quote' : 'bracket'}`);
  }

  #bare(parent: number, cause: string | undefined): Node {
    const written = this.text.slice(this.at, this.#limit(parent));
    const value = this.source.trim(this.at, this.at + (comment.exec(written)?.index ?? written.length));
    this.at = value.end;
    return this.alias('block', value) ?? this.bare('block', value, cause);
  }
}

/** A stretch of YAML as a node whose members are its outermost keys or items. Every scalar stays text: "007". */
export function parseYaml(source: Source, span: Span): Yaml {
  const reader = new YamlReader(source, span);
  return { root: reader.read(span), problems: reader.problems, comments: reader.comments };
}
