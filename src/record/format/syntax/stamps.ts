import { findTime } from '../../model/time';
import type { Span } from './source';

/** "->", "=>", "➡️" */
export const arrow = '(?:[-=–—]{1,2}>|[→⇒⟶⟹➜➔➡]\uFE0F?)';
/** The letters of most scripts. A class of all of them would take milliseconds to compile, in every pattern. */
export const letters = String.raw`A-Za-zÀ-ÖØ-öø-\u1FFF\u3040-\uD7FF`;
const letter = new RegExp(`[${letters}]`);
export const hasWords = (text: string): boolean => letter.test(text);

/** "5", and the second number in "4 -> r5". */
const number = String.raw`(?:\d{1,15}\s{0,3}${arrow}\s{0,3}(?:r|rev\.? ?)?)?(\d{1,15})(?![a-zA-Z\d]|[.-]\d)`;
/** "rev 5", "**Revision:** 5", "r5". Only a small `r`: `R1` is a request. */
const revisionMark = new RegExp(
  String.raw`(?<![${letters}\d/._-])(?:[Rr]ev(?:ision)?|REV(?:ISION)?|r(?=\d))[*_]{0,2}[.:#=：]?[*_]{0,2}\s?[#\x60]?${number}`,
  'g',
);
const revisionValue = new RegExp(String.raw`^[*_\x60]*(?:r|rev\.? ?|#)?${number}`, 'i');

/** How far into its first line an entry's time and revision are looked for. */
export const searchedLength = 300;

/** The revision in an entry's first words, or set apart later on its line; not one that a sentence mentions. */
export function findRevision(line: string): (Span & { revision: number }) | undefined {
  const searched = line.slice(0, searchedLength);
  revisionMark.lastIndex = 0;
  for (let match; (match = revisionMark.exec(searched));) {
    const [before, end] = [line.slice(0, match.index), revisionMark.lastIndex];
    const found = { revision: Number(match[1]), start: match.index, end };
    if (/[([|·,;—–-][\s*_]*$/.test(before) && /^[\s*_`]*(?:[)\]|·,;:.—–-]|$)/.test(line.slice(end, end + 8)))
      return found;
    const words = before
      .replace(findTime(before)?.text ?? '', '')
      .split(' ')
      .filter((word) => word.length > 1 && hasWords(word));
    if (words.length <= 2 && !/\b(?:see|in|at|of|since|from|to) $/i.test(before)) return found;
  }
  return undefined;
}

/** The number in a value that is labelled as an entry's revision. */
export function parseRevision(value: string): number | undefined {
  const digits = revisionValue.exec(value)?.[1];
  return digits ? Number(digits) : undefined;
}

export const startsWithRevision = (line: string): boolean =>
  /^.{0,3}r(?:ev|\d)/i.test(line) && (findRevision(line)?.start ?? Infinity) < 4;

export function startsWithTime(line: string): boolean {
  const time = /^[^\d:]{0,24}\d/.test(line) ? findTime(line.slice(0, 60)) : undefined;
  return time !== undefined && !hasWords(line.slice(0, time.start));
}
