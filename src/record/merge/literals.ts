import { replay } from '../checks/replay';
import { eventOf } from '../model/entry';
import { findIds, isId } from '../model/ids';
import { findPointers } from '../model/pointers';
import type { Side } from './side';

/** What the product runs and hashes. In `grep T2 notes.txt` or `T2-report.pdf`, T2 is no reference to a task. */
export function commandsAndPaths({ snapshot, entries }: Side): string[] {
  const verifications = [...replay(entries).verifications.values()].flat();
  const given = entries.map(eventOf).flatMap((event) => (event && 'commands' in event && event.commands) || []);
  return [
    ...snapshot.criteria.flatMap(({ command }) => command ?? []),
    ...verifications.flatMap(({ run }) => run?.command ?? []),
    ...given.map((spelled) => spelled.replace(/^.+?: ?/, '')),
    ...[...snapshot.criteria, ...verifications].flatMap(({ pins }) => pins.map(({ path }) => path)),
  ];
}

/** Finds `grep 'T2'` also where a layout has quoted or folded it, as in `'grep ''T2'''`. */
const patternOf = (literal: string): string =>
  literal.replace(/\s+|[^\p{L}\p{N}]/gu, (sign) =>
    /^\s/.test(sign) ? String.raw`\s+` : String.raw`[\\'"]{0,2}\u{${sign.codePointAt(0)?.toString(16)}}`,
  );

/** Gives a function that puts spaces over this side's commands, paths and addresses in a text. */
export function literalMask(side: Side): (text: string) => string {
  const cited = Object.values(side.text).flatMap((text) => findPointers(text).map(({ target }) => target));
  const patterns = [...new Set([...commandsAndPaths(side), ...cited])]
    .filter((literal) => !isId(literal) && findIds(literal).length > 0)
    .sort((a, b) => b.length - a.length)
    .map(patternOf);
  if (patterns.length === 0) return (text) => text;
  const any = new RegExp(patterns.join('|'), 'gu');
  return (text) => text.replace(any, (found) => found.replace(/[^\n]/g, ' '));
}
