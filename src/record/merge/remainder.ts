import type { FileRole } from '../model/fields';
import { baseName } from '../checks/phrases';
import { type Fork, otherThan } from './fork';
import { mergeLines } from './lines';
import { linesOf, type SideName, sideNames } from './side';

type Counts = Map<string, number>;

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+|\p{So}/gu) ?? [];

function count(text: string): Counts {
  const counts: Counts = new Map();
  for (const word of wordsIn(text)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

export interface Weighed {
  text: string;
  /** For each side, its lines that hold words which it added and `text` lacks. */
  lost: Record<SideName, string[]>;
  /** How many words are there although a side removed them. */
  revived: number;
}

/** Judges a text by the words that each side added to the base. Without a base, every word counts as added. */
export function scales(texts: Record<SideName, string> & { base?: string }): (text: string) => Weighed {
  const [base, ours, theirs] = [texts.base ?? '', texts.ours, texts.theirs].map(count) as [Counts, Counts, Counts];
  const gain = (side: Counts, word: string): number => (side.get(word) ?? 0) - (base.get(word) ?? 0);
  const due = (word: string): number => {
    const [one, other] = [gain(ours, word), gain(theirs, word)];
    // Where both went the same way, they may have made the same change.
    const change = one * other > 0 ? Math.sign(one) * Math.max(Math.abs(one), Math.abs(other)) : one + other;
    return (base.get(word) ?? 0) + change;
  };
  return (text) => {
    const counts = count(text);
    const lines = new Set(linesOf(text).map((line) => line.trim()));
    const lostOf = (name: SideName, side: Counts): string[] => {
      const isLost = (word: string): boolean => gain(side, word) > 0 && (counts.get(word) ?? 0) < due(word);
      const candidates = linesOf(texts[name]).map((line) => line.trim());
      return candidates.filter((line) => !lines.has(line) && wordsIn(line).some(isLost));
    };
    const revived = [...base.keys()].filter((word) => (counts.get(word) ?? 0) > due(word)).length;
    return { text, lost: { ours: lostOf('ours', ours), theirs: lostOf('theirs', theirs) }, revived };
  };
}

/**
 * One file with the merged values, and with all else that either side wrote in it: remarks, headings, fields of their
 * own. `write` puts the merged values into a text, or gives nothing where they have no place. Written into each version,
 * they leave only that remainder to differ. Nothing is returned if no text can take them.
 */
export function mergeFile(fork: Fork, role: FileRole, write: (text: string) => string | undefined): string | undefined {
  const [ours, theirs, base] = [fork.ours.text[role], fork.theirs.text[role], fork.base?.text[role]];
  const written = new Map<string, string | undefined>();
  const writeOnce = (text: string): string | undefined =>
    written.has(text) ? written.get(text) : written.set(text, write(text)).get(text);
  const levelled = (text: string): string => writeOnce(text) ?? text;
  const weigh = scales({ ours: levelled(ours), theirs: levelled(theirs), base: base && levelled(base) });

  const merged = (preferred: SideName) => (): string | undefined =>
    base === undefined ? undefined : mergeLines({ base, ours, theirs }, preferred);
  const results: Weighed[] = [];
  for (const start of [() => ours, merged('ours'), merged('theirs'), () => theirs]) {
    const candidate = start();
    const text = candidate === undefined ? undefined : writeOnce(candidate);
    if (text === undefined) continue;
    const result = weigh(text);
    if (result.revived + result.lost.ours.length + result.lost.theirs.length === 0) return text;
    results.push(result);
  }

  const bestFor = (name: SideName): Weighed | undefined => {
    const other = otherThan(name);
    return results.toSorted(
      (a, b) =>
        a.lost[name].length - b.lost[name].length ||
        a.lost[other].length - b.lost[other].length ||
        a.revived - b.revived,
    )[0];
  };
  const [forOurs, forTheirs] = sideNames.map(bestFor);
  if (!forOurs || !forTheirs) return undefined;
  if (forOurs.lost.ours.length > 0 || forTheirs.lost.theirs.length > 0) return undefined;
  if (forOurs.lost.theirs.length === 0) return forOurs.text;
  const file = baseName(fork.ours.names[role]);
  const kept = fork.choose({
    id: file,
    what: `text in ${file}`,
    ours: forTheirs.lost.ours.join('\n'),
    theirs: forOurs.lost.theirs.join('\n'),
  });
  return (kept === 'ours' ? forOurs : forTheirs).text;
}
