import { diffArrays } from 'diff';
import { endOfLine, linesOf, type SideName } from './side';

/** What a side did at one line of the base. `line` is absent where it removed that line. */
interface Slot {
  before: string[];
  line?: string;
}

/** What a line is about: `  status` in "  status: done", and `| T2 ` in "| T2 | Write it | ready |". */
const headOf = (line: string): string => /^\|?[^:|]*/.exec(line)?.[0] ?? '';

/** Finding the shortest diff is quadratic in the lines changed. */
const maxEditLength = 4000;

function slotsOf(base: string[], side: string[]): Slot[] | undefined {
  const parts = diffArrays(base, side, { maxEditLength });
  if (!parts) return undefined;
  const slots: Slot[] = [];
  let added: string[] = [];
  let removed: string[] = [];
  const pairRemoved = (): void => {
    const isLineForLine = removed.length === added.length;
    for (const line of removed) {
      const at = isLineForLine ? 0 : added.findIndex((each) => headOf(each) === headOf(line));
      const taken = added.splice(0, at + 1);
      slots.push({ line: taken.pop(), before: taken });
    }
    removed = [];
  };
  for (const { value, added: isAdded, removed: isRemoved } of parts) {
    if (isAdded) added = added.concat(value);
    else if (isRemoved) removed = removed.concat(value);
    else {
      pairRemoved();
      for (const line of value) slots.push({ line, before: added.splice(0) });
    }
  }
  pairRemoved();
  return [...slots, { before: added }];
}

/** Lines that both added at one place, with those that they open with alike kept once. */
function union(ours: string[], theirs: string[]): string[] {
  let alike = 0;
  while (alike < theirs.length && ours[alike] === theirs[alike]) alike++;
  const isWhole = alike === ours.length || alike === theirs.length;
  // A blank line or a fence opens what each side added, and belongs to both.
  while (!isWhole && alike > 0 && /^\s*(?:$|```|~~~)/.test(theirs[alike - 1] ?? '')) alike--;
  return [...ours, ...theirs.slice(alike)];
}

/**
 * A three-way merge of lines that never conflicts. Unlike git's, it takes changes to neighbouring lines and keeps what
 * both sides added at one place. A line that both changed is taken from `preferred`.
 */
export function mergeLines(texts: Record<SideName | 'base', string>, preferred: SideName): string | undefined {
  const eol = endOfLine(texts.ours);
  const ended = (text: string): string[] => linesOf(/\n$|^$/.test(text.slice(-1)) ? text : text + eol);
  const base = ended(texts.base);
  const [ourSlots, theirSlots] = [slotsOf(base, ended(texts.ours)), slotsOf(base, ended(texts.theirs))];
  if (!ourSlots || !theirSlots) return undefined;
  return ourSlots
    .flatMap((ours, index) => {
      const theirs = theirSlots[index] ?? ours;
      const mover = ours.line === base[index] ? 'theirs' : theirs.line === base[index] ? 'ours' : preferred;
      return [...union(ours.before, theirs.before), { ours, theirs }[mover].line ?? ''];
    })
    .join('');
}
