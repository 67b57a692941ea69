import type { Words } from '../../model/vocabulary';
import { blot } from '../syntax/markdown-text';
import { headOf, type Node, partOf, type Scalar } from '../syntax/nodes';
import { letters } from '../syntax/stamps';
import type { Span } from '../syntax/source';
import {
  addsCircumstance,
  type Clause,
  clausesOf,
  isBracket,
  joinsSentence,
  opensWithReference,
  plain,
  setsCondition,
} from './clauses';

/** A word of a vocabulary that counts where it stands. */
export interface StatusMark<T> {
  meaning: T;
  word: Scalar;
  /** What the text adds after the word. */
  remark: Scalar;
  /** The word and its remark, with the brackets or the separator that set them apart. */
  whole: Span;
}

function markAt<T>(text: Scalar, meaning: T, word: Span, remarkEnd: number, whole: Span): StatusMark<T> {
  const gap = /^[*_`"']*(?:[\s.,;:—–-]|(?<=\.)[*_]+)*/.exec(blot(text.raw.slice(word.end, remarkEnd)))?.[0].length ?? 0;
  return { meaning, word: partOf(text, word.start, word.end), remark: partOf(text, word.end + gap, remarkEnd), whole };
}

/** "✅ **", "[x] " */
const ornament = new RegExp(String.raw`^(?:\[[ xX]\]|[^${letters}\d~]){0,12}`);
export const pastOrnament = (text: string): number => ornament.exec(text)?.[0].length ?? 0;

/** The word that a labelled value opens with: "✅ Verified on build 2". Not "active -> paused", "done?" or "met if…". */
export function labelledStatus<T>(node: Node | undefined, words: Words<T>): StatusMark<T> | undefined {
  const text = node && headOf(node);
  const found = text && words.at(text.raw, pastOrnament(text.raw));
  if (!found) return undefined;
  const { length } = text.raw;
  const rest = found.end < length ? plain(text.raw.slice(found.end, found.end + 60)) : '';
  const choice = /^[ "']*(?:→|[|/]|or |to )[ "']*/.exec(rest)?.[0].length;
  if (rest.trimStart().startsWith('?') || (choice && words.at(rest, choice))) return undefined;
  if (found.meaning === words.permitting && joinsSentence(rest)) return undefined;
  return markAt(text, found.meaning, found, length, { start: 0, end: length });
}

/** After a status that has no label comes the clause's end or a reference, not more of a sentence. */
function standsAlone<T>(clause: Clause, rest: string, written: string, meaning: T, words: Words<T>): boolean {
  const comma = /^ *, */.exec(rest)?.[0].length;
  // "Passed, failed and skipped tests are counted" only lists the words.
  if (comma && (words.at(rest, comma)?.meaning ?? meaning) !== meaning) return false;
  const ends = rest.trim() === '';
  if (meaning !== words.permitting)
    return ends || !!comma || (clause.opener !== '' && addsCircumstance(rest)) || opensWithReference(written);
  // "verified 12-15, stale since"
  const isContradicted = rest.split(', ').some((each) => (words.at(each, 0)?.meaning ?? meaning) !== meaning);
  if (clause.sequel || isContradicted) return false;
  if (opensWithReference(written)) return !setsCondition(rest.split(',')[0] ?? '');
  // "The badge says: verified" names the word, and "Verified: never" does not use it.
  if (ends) return clause.opener !== ':' && (clause.closer !== ':' || opensWithResult(written));
  return !!comma && clause.opener !== '' && !joinsSentence(rest);
}

/** A reference or a measurement, as in "Verified: 14 s". Neither "0 runs" nor a share such as "2 of 3" is a result. */
export function opensWithResult(text: string): boolean {
  const [, number, total] = /^[\s:*_]*(\d[\d.,]*)(?: ?(?:\/|of) ?(\d[\d.,]*))?/.exec(text) ?? [];
  const isWhole =
    number !== undefined && number !== '0' && (total === undefined || parseInt(total) === parseInt(number));
  return isWhole || opensWithReference(text);
}

/** Where the bracket that opens before `from` closes. */
function closingBracket(text: string, from: number): number {
  let depth = 1;
  for (const { 0: bracket, index } of blot(text)
    .slice(from)
    .matchAll(/[()（）[\]]/g)) {
    if ((depth += isBracket(bracket) ? 1 : -1) === 0) return from + index;
  }
  return text.length;
}

/** The statuses that open a clause of an item's own text: "(done)", "[verified, run.txt]", " - verified d3". */
export function statusMarks<T>(scalar: Scalar, words: Words<T>): StatusMark<T>[] {
  const text = scalar.raw;
  if (!words.occurIn(text)) return [];
  return clausesOf(text, ':')
    .slice(0, 200)
    .flatMap((clause) => {
      const found = words.at(clause.text, clause.text.length - clause.text.trimStart().length);
      if (!found) return [];
      const word = { start: clause.start + found.start, end: clause.start + found.end };
      const written = text.slice(word.end, word.end + 400);
      if (!standsAlone(clause, clause.text.slice(found.end), written, found.meaning, words)) return [];
      const end = isBracket(clause.opener) ? closingBracket(text, word.end) : text.length;
      const whole = { start: clause.start - clause.opener.length, end: Math.min(end + 1, text.length) };
      return markAt(scalar, found.meaning, word, end, whole);
    });
}

/** An item's text up to its status, or after it where the status comes first: "T1 [done] Build". */
export function textBeside(text: Scalar, mark: StatusMark<unknown> | undefined): Scalar {
  if (!mark) return text;
  if (mark.whole.start > 0) return partOf(text, 0, mark.whole.start);
  return partOf(text, mark.whole.end + (/^[\s:—–-]*/.exec(text.raw.slice(mark.whole.end))?.[0].length ?? 0));
}
