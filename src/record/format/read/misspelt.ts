import { closest, distance } from 'fastest-levenshtein';
import type { Location } from '../../model/location';
import type { Fix } from '../../model/problem';
import { verdictWords, type Words } from '../../model/vocabulary';
import { pastOrnament } from '../marks/status';
import { headOf, type Node } from '../syntax/nodes';
import type { Source } from '../syntax/source';

/**
 * What to underline in a value that is none of `choices`, and the word that was clearly meant. A slip keeps the first
 * letter, so that "unblocked" is never taken for "blocked".
 */
export function wrongWord(
  source: Source,
  node: Node,
  words: Words<unknown>,
  choices: readonly string[],
): { location: Location; fixes: Fix[] } {
  const text = headOf(node);
  const start = pastOrnament(text.raw);
  const word = /^[a-z-]+/i.exec(text.raw.slice(start, start + 40))?.[0].toLowerCase() ?? '';
  const end = start + word.length;
  // In "not active" and "active -> paused" no single word is at fault.
  if (!word || words.meaningOf(word) || words.at(text.raw, end + 1))
    return { location: source.locate(text.raw ? node.value : node.span), fixes: [] };
  const at = source.slice(node.value).toLowerCase().indexOf(word);
  const location = source.locate(
    at < 0 ? node.value : { start: node.value.start + at, end: node.value.start + at + word.length },
  );
  const meant = closest(word, choices);
  // "passed" is a word of its own, and no slip for "paused".
  const isSlip =
    at >= 0 &&
    meant[0] === word[0] &&
    !verdictWords.meaningOf(word) &&
    distance(word, meant) <= (word.length > 5 ? 2 : 1);
  return { location, fixes: isSlip ? [{ title: `Change to "${meant}"`, location, text: meant }] : [] };
}
