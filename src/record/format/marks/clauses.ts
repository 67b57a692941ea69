import { blot, hidden } from '../syntax/markdown-text';
import { matchesOf, type Span } from '../syntax/source';
import { arrow, hasWords } from '../syntax/stamps';

/*
 * The one rule for prose. A mark counts where a field would stand, which in prose is the opening of a clause: the
 * start, or after `;`, `|`, `·`, a full stop, a spaced dash or an opening bracket. A comma opens none, and quotations
 * and questions hold none. What follows a mark can only take it away, never make one.
 */

export interface Clause extends Span {
  /** Its text without decoration, and with whatever it quotes hidden. */
  text: string;
  /** The punctuation on either side; empty at the ends of the text. */
  opener: string;
  closer: string;
  /** For a clause in brackets amid a sentence, how that goes on: " can post" in "Accounts (verified) can post". */
  sequel: string;
}

/** Arrows, then emphasis and emoji: "✅ **done**". */
const decoration = new RegExp(
  String.raw`(${arrow})|[*\x60\uFE0F]|[^\S ]|(?=[^\0-\x7F])\p{So}(?<![\uFFF0-\uFFFF])|\b_+|_+\b`,
  'gu',
);
/** "so", “so”, „so“, «so», 'so', and what is ~~struck out~~. In key="value" the marks only delimit a value. */
const quotation =
  /(=?)(?:"[^"]*"|[“„][^“”]*[“”]|«[^»]*»|(?<!\w)['‘](?:[^'‘’]|(?<=\w)['’](?=\w))*['’](?!\w)|~~[^~]*~~)/g;
/** As a formatter or a web page may leave it. */
const escapedArrow = /-&gt;|\\->|-\\>/g;
const boundary =
  /[;；|·•]|(?<!\b(?:e\.g|i\.e|vs|cf)|\.)[.!](?= |$)|。|\?(?!\w)|？| [-–—]{1,2} |[()（）[\]]|,|[:：](?= |$)/g;

/** The same length of text, with decoration as spaces and each arrow as "→". */
export function plain(text: string): string {
  const unescaped = text.replace(escapedArrow, (match) => '->'.padEnd(match.length));
  return blot(unescaped).replace(decoration, (match, isArrow?: string) => (isArrow ? '→' : '').padEnd(match.length));
}

const withoutQuotations = (text: string): string =>
  plain(text).replace(quotation, (match, isValue: string) =>
    isValue ? `= ${match.slice(2, -1)} ` : hidden.repeat(match.length),
  );

export const isBracket = (mark: string): boolean => mark !== '' && '(（['.includes(mark);
const isClosing = (mark: string): boolean => mark !== '' && ')）]'.includes(mark);

/** `also` adds punctuation that parts fields where the text stands, such as the commas of a heading. */
export function clausesOf(written: string, also: '' | ',' | ':' = ''): Clause[] {
  const text = withoutQuotations(written);
  const clauses: Clause[] = [];
  let [start, opener, sentence] = [0, '', 0];
  /** Words stand before the bracket, so what follows it goes on with them. After "[T2]" alone, a clause opens. */
  let interrupted = false;
  const close = (end: number, closer: string): void => {
    const [clause, last] = [{ start, end, text: text.slice(start, end), opener, closer, sequel: '' }, clauses.at(-1)];
    if (!isClosing(opener) || !interrupted) clauses.push(clause);
    else if (last && /^ *[a-z]/.test(clause.text)) last.sequel = clause.text;
    if (isBracket(closer)) interrupted ||= hasWords(clause.text);
    else if (!isClosing(closer) && !isBracket(opener)) interrupted = false;
    if ('?？'.includes(closer || ' ')) clauses.length = sentence;
    if (';；|·•.!。?？'.includes(closer)) sentence = clauses.length;
    [start, opener] = [end + closer.length, closer];
  };
  for (const { 0: mark, index } of matchesOf(boundary, text)) {
    if (!',:：'.includes(mark) || mark === also) close(index, mark);
  }
  close(text.length, '');
  return clauses;
}

/** "12-19", "2030-01-31", "6 Nov", "Nov 6" */
const date = String.raw`\d{1,4}[-.]\d\d\b(?!%)|\d{1,4}/\d\d?/\d|\d\d? ?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* \d`;
/** "build 2", "v1.4", "5ba8911f" */
const build = String.raw`(?:build|draft|version|rev|revision|commit|run|turn) +#?\w*\d|v\d|(?=[a-f]*\d)[\da-f]{7}`;
/** A link, "logs/x.log", "AC2", "send-1", "d3" */
const named = String.raw`\[[^[\]]*\]\(|https?:|[\w./\\-]*\w\.[a-z]|[a-z]+-?\d`;

const referenceTo = (kinds: string): RegExp =>
  new RegExp(String.raw`^[\s,:*_\x60]*(?:(?:in|on|at|with|against|via|per|see) +)?[*_\x60]*(?:${kinds})`, 'i');
const [anyReference, occasion] = [referenceTo(`${date}|${build}|${named}`), referenceTo(`${date}|${build}`)];

/** Whether a text opens by pointing at something, rather than going on as a sentence. */
export const opensWithReference = (text: string): boolean => anyReference.test(text);

/** As `opensWithReference`, for a date or a build alone. */
export const opensWithOccasion = (text: string): boolean => occasion.test(text);

const conditions = 'but|if|once|when|unless|provided|except|only';
const joining = new RegExp(String.raw`^[\s,]*(?:and|or|which|${conditions})\b`, 'i');
const condition = new RegExp(String.raw`\b(?:${conditions})\b`, 'i');

/** What joins a word to more of its sentence even across a comma: "met, and documented", "verified once QA agrees". */
export const joinsSentence = (rest: string): boolean => joining.test(rest);

/** "with test.sh once it exists" */
export const setsCondition = (rest: string): boolean => condition.test(rest);

/** A value that answers the mark before it: "Approved: no", "paused -> active (pending)". */
export const takesBack = (rest: string): boolean =>
  /^[\s*_`]*[,:([—–-][\s*_]*(?:not|never|pending|no(?! \w))\b/i.test(rest);

const preposition = 'by|on|in|at|per|for|as|since|until|after|with|due to|following|via';
/** "at the user's explicit request" */
const phrase = String.raw` *(?:${preposition})(?: +the)?(?: +(?!(?:is|are|was|were|has|needs|will) )[^\s,]+(?![^\s,])){1,3}`;
const circumstance = new RegExp(String.raw`^\s*(?:${preposition}|because)\b`, 'i');
const shortCircumstance = new RegExp(`^ *because |^(?:${phrase}){1,3} *(?:,|$)`, 'i');

/** What a mark that permits nothing may add: "waiting on T4", "paused by the user". */
export const addsCircumstance = (rest: string): boolean => circumstance.test(rest);

/** As `addsCircumstance`, with no room left for a verb: "at the user's request", not "in the player is broken". */
export const addsOnlyCircumstance = (rest: string): boolean => shortCircumstance.test(rest);
