import { CST } from 'yaml';
import { limits } from '../../model/fields';
import { type Problem, problem } from '../../model/problem';
import { labelled, list, mapUnder, membersOf, type Node, type Scalar, scalar } from './nodes';
import { LimitExceeded } from './reading';
import type { Source, Span } from './source';

export const invisible = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\uFEFF\uFFFE\uFFFF]/gu;

/** A double-quoted scalar on one line. JSON's escapes are all valid YAML. */
export const quote = (text: string): string =>
  JSON.stringify(text).replace(invisible, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** "so \" on", 'it''s' */
const quoted = /"[^"\\]*(?:\\[^][^"\\]*)*"|'[^']*(?:''[^']*)*'(?!')/y;
const gap = /\s*/y;
const bareEnd = /[,[\]{}]|:(?=[\s,[\]{}])|\s#+\s|$/g;
const nulls = new Set(['~', 'null', 'Null', 'NULL']);

const unindented = (text: string): string => text.replace(/^\s+/gm, (indent) => indent.replace(/[^\r\n]/g, ''));

/** Why other readers would not take a bare text whole: "@name", "Fix #482", "Fix: it". */
function whyCutShort(text: string): string | undefined {
  if ('@`%*'.includes(text[0] ?? ' ')) return `it starts with ${text[0]}`;
  const stop = /(?:^|\s)(#)|:(?:\s|$)/.exec(text) ?? undefined;
  return stop && (stop[1] ? '" #" starts a comment' : '": " starts another key');
}

/** Reads single YAML values, and collections in brackets. What lies at or past `limit` is no part of a value. */
export class ValueReader {
  readonly problems: Problem[] = [];
  readonly comments: Span[] = [];
  protected readonly text: string;
  protected readonly anchors = new Map<string, Node>();
  protected at: number;
  #depth = 0;
  #aliased = 0;

  constructor(
    protected readonly source: Source,
    span: Span,
  ) {
    this.text = source.text.slice(0, span.end);
    this.at = span.start;
  }

  protected match(sticky: RegExp): RegExpExecArray | null {
    sticky.lastIndex = this.at;
    return sticky.exec(this.text);
  }

  protected get lineEnd(): number {
    return Math.min(this.source.lineEnd(this.source.lineAt(this.at)), this.text.length);
  }

  /** Passes white space and comments. */
  protected skip(limit = this.text.length): void {
    for (;;) {
      this.at = Math.min(limit, this.at + (this.match(gap)?.[0].length ?? 0));
      if (this.at === limit || this.text[this.at] !== '#') return;
      // After a value, "#482" is more of its text.
      if (this.source.before(this.at).trim() && /[^\s#]/.test(this.text.charAt(this.at + 1))) return;
      this.comments.push({ start: this.at, end: (this.at = this.lineEnd) });
    }
  }

  protected fault(at: number, cause: string): void {
    const line = this.source.lineAt(at);
    const location = this.source.locate(this.source.trim(this.source.lineStart(line), this.source.lineEnd(line)));
    const message = `Not valid YAML: ${cause}. Correct it; until then this part may be read wrongly.`;
    if (this.problems.at(-1)?.line !== location.line) this.problems.push(problem('yaml-syntax', location, message));
  }

  protected nested<T>(read: () => T): T {
    if (++this.#depth > limits.nesting) throw new LimitExceeded('nesting', this.at);
    const result = read();
    this.#depth--;
    return result;
  }

  /** Text without quotes. Where other readers would stop short or fail, it is read whole, with a warning. */
  protected bare(form: 'block' | 'flow', value: Span, cause?: string): Scalar {
    const written = this.source.slice(value);
    const raw = /[\r\n]/.test(written) ? this.#resolve('scalar', unindented(written), value.start, true) : written;
    cause ??= whyCutShort(raw);
    if (cause) {
      const location = this.source.locate(value);
      const message = `Other YAML readers will not see this whole value, because ${cause}. Put it in quotes.`;
      const last = this.problems.at(-1);
      if (last?.line === location.line && last.column === location.column) this.problems.pop();
      const fixes = [{ title: 'Put the value in quotes', location, text: quote(raw) }];
      this.problems.push(problem('value-cut-short', location, message, { fixes }));
    }
    return scalar('yaml', form, nulls.has(raw) ? '' : raw, value);
  }

  /** Escapes and folding are the library's work. */
  #resolve(type: CST.FlowScalar['type'], text: string, offset: number, isLenient = false): string {
    const token = { type, offset, indent: 0, source: text.replace(/\r\n?/g, '\n') };
    return CST.resolveAsScalar(token, true, (_at, _code, cause) => isLenient || this.fault(offset, cause))?.value ?? '';
  }

  /** `header` is "|" or ">-", and `body` the lines beneath it. */
  protected blockScalar(header: string, body: Span, indent: number): string {
    const source = this.source
      .slice(body)
      .replace(/\r\n?/g, '\n')
      .replace(/^[\t\u00A0]+/gm, (run) => ' '.repeat(run.length));
    const props = [{ type: 'block-scalar-header' as const, offset: 0, indent, source: header }];
    const token = { type: 'block-scalar' as const, offset: body.start, indent, props, source };
    return CST.resolveAsScalar(token, true, (_at, _code, cause) => this.fault(body.start, cause)).value.trimEnd();
  }

  protected quoted(form: 'block' | 'flow', limit: number): Scalar {
    const start = this.at;
    const written = this.match(quoted)?.[0];
    if (!written || start + written.length > limit) {
      this.fault(start, 'the closing quote is missing');
      const value = { start, end: (this.at = this.lineEnd) };
      return scalar('yaml', form, this.source.slice(value).slice(1), value);
    }
    const type = written.startsWith('"') ? 'double-quoted-scalar' : 'single-quoted-scalar';
    const raw = /[\\\r\n]|''/.test(written) ? this.#resolve(type, written, start) : written.slice(1, -1);
    return scalar('yaml', form, raw, { start, end: (this.at += written.length) });
  }

  /** What "*name" stands for, if it names an anchor. */
  protected alias(form: 'block' | 'flow', value: Span): Node | undefined {
    const target = this.text[value.start] === '*' && this.anchors.get(this.source.slice(value).slice(1));
    if (!target) return undefined;
    const count = (node: Node): void => {
      if (++this.#aliased > limits.aliasedValues) throw new LimitExceeded('aliases', value.start);
      for (const member of membersOf(node)) this.nested(() => count(member));
    };
    count(target);
    return labelled({ ...target, form, value }, '', value, value);
  }

  /** Adds a value under its key. "<<" adds the members of another map, which the map's own keys then replace. */
  protected put(members: Node[], seen: Set<string>, key: string, lead: Span, value: Node): void {
    if (key === '<<') {
      const merged = value.kind === 'list' ? value.members.flatMap(membersOf) : membersOf(value);
      return void members.push(...merged.filter(({ label }) => !seen.has(label)));
    }
    if (seen.has(key)) this.fault(lead.start, `the key "${key}" appears twice`);
    const replaced = this.anchors.size > 0 && !seen.has(key) ? members.findIndex(({ label }) => label === key) : -1;
    if (replaced >= 0) members.splice(replaced, 1);
    seen.add(key);
    members.push(labelled(value, key, lead, { start: lead.start, end: Math.max(lead.end, value.value.end) }));
  }

  /** One value inside brackets. A key ends at its colon. */
  #inside(limit: number, isKey: boolean): Node {
    this.skip(limit);
    const [start, first = ''] = [this.at, this.at < limit ? this.text[this.at] : ''];
    if (first === '[' || first === '{') return this.brackets('flow', limit);
    if (first === '"' || first === "'") return this.quoted('flow', limit);
    let end = this.match(bareEnd);
    while (end?.[0] === ':' && !isKey) end = bareEnd.exec(this.text);
    const value = this.source.trim(start, (this.at = Math.min(end?.index ?? limit, limit)));
    return this.alias('flow', value) ?? this.bare('flow', value);
  }

  /** "[a, b]" or "{a: 1}". One that is cut off gives what it holds so far. */
  protected brackets(form: 'block' | 'flow', limit: number): Node {
    const start = this.at++;
    const closing = this.text[start] === '{' ? '}' : ']';
    const [members, seen]: [Node[], Set<string>] = [[], new Set()];
    const takes = (mark: string): boolean => {
      this.skip(limit);
      return this.at < limit && this.text[this.at] === mark && ++this.at > 0;
    };
    for (let isClosed = takes(closing); !isClosed; isClosed = takes(closing)) {
      const [node, previous] = [this.nested(() => this.#inside(limit, true)), members.at(-1)];
      if (node.kind === 'scalar' && takes(':')) {
        const lead = { start: node.span.start, end: this.at };
        const value = this.nested(() => this.#inside(limit, false));
        const pair = closing === '}' ? members : [];
        this.put(pair, closing === '}' ? seen : new Set(), node.raw, lead, value);
        if (pair !== members) members.push(mapUnder(scalar('yaml', 'flow', '', value.span), pair));
      } else if (closing === ']') {
        members.push(node);
      } else if (
        previous?.kind === 'scalar' &&
        previous.raw &&
        this.source.slice(previous.value).endsWith(previous.raw)
      ) {
        const value = { start: previous.value.start, end: node.value.end };
        previous.raw = this.bare('flow', value, '"," ends a value inside braces').raw;
        [previous.value, previous.span] = [value, { start: previous.span.start, end: value.end }];
      } else if (node.kind === 'scalar') {
        this.put(members, seen, node.raw, node.span, scalar('yaml', 'flow', '', { start: this.at, end: this.at }));
      }
      if (takes(',') ? this.at < limit : this.at < limit && this.text[this.at] === closing) continue;
      this.fault(Math.min(this.at, this.source.trim(start, limit).end), `a "," or "${closing}" is missing`);
      this.at = this.source.trim(start, limit).end;
      break;
    }
    const span = { start, end: this.at };
    return closing === '}' ? mapUnder(scalar('yaml', form, '', span), members) : list('yaml', form, span, members);
  }
}
