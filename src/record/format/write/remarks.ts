import { flagWords, isNothing, taskWords, verdictWords, wordKey } from '../../model/vocabulary';
import type { ParsedFile } from '../layouts/file';
import { isKnownLabel, keyOf } from '../syntax/labels';
import { headOf, lineOf, membersOf, type Node } from '../syntax/nodes';
import type { Span } from '../syntax/source';
import type { Value } from './values';

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const textIn = (value: Value): string =>
  typeof value === 'object' ? Object.entries(value).flat().map(textIn).join('\n') : String(value);

/** Words that belong to a layout, and so change with it. */
const joining = new Set(
  'x not yet in progress started signed off for and is are last seen completion see below dep on'.split(' '),
);
const isOfLayout = (word: string): boolean =>
  joining.has(word) ||
  isKnownLabel(word) ||
  isNothing(word) ||
  [verdictWords, flagWords, taskWords].some((words) => words.meaningOf(word));

/** What a conversion would lose unless it is kept beside the item that it is about. Each remark is given out once. */
export class Remarks {
  /** Comments by the line on which they start. */
  readonly #comments = new Map<number, Span[]>();
  readonly #seen = new Set<Node>();
  /** The lines above an item whose comments went with it. */
  readonly movedLines = new Set<number>();

  constructor(private readonly parsed: ParsedFile) {
    const { source, blocks } = parsed;
    const inMarkdown = [...source.text.matchAll(/<!--[^]*?(?:-->|$)/g)].map(({ index, 0: { length } }) => ({
      start: index,
      end: index + length,
    }));
    for (const comment of [...blocks.flatMap(({ comments }) => comments), ...inMarkdown]) {
      const line = source.lineAt(comment.start);
      this.#comments.set(line, [...(this.#comments.get(line) ?? []), comment]);
    }
  }

  /** The comments from one line to another. */
  commentsOn(from: number, to: number): string[] {
    return Array.from({ length: to - from + 1 }, (_, index) => from + index).flatMap((line) => {
      const comments = this.#comments.get(line) ?? [];
      this.#comments.delete(line);
      return comments.map((span) =>
        this.parsed.source
          .slice(span)
          .replace(/^(?:#+|<!--)|-->$/g, '')
          .trim(),
      );
    });
  }

  /** The labels with a remark in brackets, and the texts with words, that `written` lacks. */
  lostFrom(node: Node, written: Value, isWanted: (node: Node) => boolean = () => true): string[] {
    const text = textIn(written);
    const kept = new Set(wordsOf(text));
    const visit = (each: Node): string[] => {
      if (this.#seen.has(each)) return [];
      const [{ label }, { raw }] = [each, headOf(each)];
      const own = raw ? lineOf(headOf(each)) : label;
      const isLost = (words: string): boolean => wordsOf(words).some((word) => !kept.has(word) && !isOfLayout(word));
      const isBracketLost = label.includes('(') && !text.includes(label);
      const said = isKnownLabel(keyOf(label)) ? own.slice(label.length) : own;
      const lost = isLost(said) && !isKnownLabel(wordKey(own)) ? own : isBracketLost ? label : '';
      return [...(lost && isWanted(each) ? [lost] : []), ...membersOf(each).flatMap(visit)];
    };
    const lost = visit(node);
    this.#seen.add(node);
    return lost;
  }

  /** All that is said about an item: YAML comments directly above it, comments on its lines, and what `written` lacks. */
  on(node: Node, written: Value): string[] {
    const { source } = this.parsed;
    const [first, last] = [source.lineAt(node.span.start), source.lineAt(node.span.end)];
    let from = first;
    // The first line of a file is its title.
    while (
      node.syntax === 'yaml' &&
      from > 1 &&
      this.#comments.has(from - 1) &&
      source
        .line(from - 1)
        .trimStart()
        .startsWith('#')
    )
      this.movedLines.add(--from);
    return [...(node.form === 'part' ? [] : this.commentsOn(from, last)), ...this.lostFrom(node, written)].filter(
      Boolean,
    );
  }
}

/** Lines as a file, with no run of blank lines between blocks, and the old file's line ending and byte-order mark. */
export function joinLines({ source }: ParsedFile, lines: string[]): string {
  const kept = lines.filter((line, index) => line.trim() !== '' || (lines[index - 1] ?? '').trim() !== '');
  return (source.text.startsWith('\uFEFF') ? '\uFEFF' : '') + kept.join(source.eol).trimEnd() + source.eol;
}
