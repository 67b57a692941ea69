import { baseName, excerpt } from '../checks/phrases';
import { readHistory } from '../format';
import type { Entry } from '../model/entry';
import { pairEntries } from './entries';
import { scales } from './remainder';
import { endOfLine, linesOf, type Side, Unmergeable } from './side';

type History = Pick<Side, 'label' | 'names' | 'entries'> & { text: { history: string } };

const inFileOrder = (entries: Entry[]): Entry[] => entries.toSorted((a, b) => a.location.line - b.location.line);

/** The lines of each entry with those that lead up to it, or else with those that follow it. */
function piecesOf(lines: string[], entries: Entry[], wanted: Set<Entry>, lead: boolean): string[] {
  const placed = inFileOrder(entries);
  return placed.flatMap((entry, index) => {
    if (!wanted.has(entry)) return [];
    const { line, endLine } = entry.location;
    return lead
      ? lines.slice(placed[index - 1]?.location.endLine ?? line - 1, endLine)
      : lines.slice(line - 1, (placed[index + 1]?.location.line ?? Infinity) - 1);
  });
}

/** Texts that may hold our entries and then the `added` ones, for each way in which histories are kept. */
function* ways(ours: History, theirs: History, added: Set<Entry>): Generator<string> {
  const eol = endOfLine(ours.text.history || theirs.text.history);
  const ended = ({ text }: History): string[] => linesOf(text.history).map((line) => line.replace(/(?<!\n)$/, eol));
  const [mine, other] = [ended(ours), ended(theirs)];
  const [led, followed] = [true, false].map((lead) => piecesOf(other, theirs.entries, added, lead)) as [
    string[],
    string[],
  ];
  const placed = inFileOrder(ours.entries);
  const end = placed.at(-1)?.location.endLine ?? mine.length;
  const start = (placed[0]?.location.line ?? 1) - 1;
  const theirEnd = other.slice(inFileOrder(theirs.entries).at(-1)?.location.endLine ?? other.length);

  if (placed.length === 0) yield theirs.text.history;
  // One list in a fence, which closes after the last entry.
  if (mine.slice(end).some((line) => line.trim())) yield [...mine.slice(0, end), ...led, ...mine.slice(end)].join('');
  yield [...mine, ...led, ...theirEnd].join('');
  yield [...mine, eol, ...followed].join('');
  // Newest first.
  yield [...mine.slice(0, start), ...followed, ...mine.slice(start)].join('');
}

/** Our history, followed by the `added` entries of theirs. Every entry reads back as it did, once. */
export function joinHistories(
  ours: History,
  theirs: History,
  added: Entry[],
  base?: History,
): { text: string; entries: Entry[] } {
  const file = ours.names.history;
  const meant = [...ours.entries, ...added];
  const outsideEntries = (text: string, entries: Entry[]): string => {
    const lines = linesOf(text);
    for (const { location } of entries) lines.fill('', location.line - 1, location.endLine);
    return lines.join('');
  };
  const [mine = '', other = '', earlier] = [ours, theirs, base].map(
    (each) => each && outsideEntries(each.text.history, each.entries),
  );
  const weigh = scales({ ours: mine, theirs: other, base: earlier });

  let lost: string | undefined;
  for (const text of [...(added.length > 0 ? [] : [ours.text.history]), ...ways(ours, theirs, new Set(added))]) {
    const { entries } = readHistory({ file, text });
    if (entries.length !== meant.length || pairEntries(meant, entries).size !== meant.length) continue;
    const result = weigh(outsideEntries(text, entries));
    const [line] = [...result.lost.ours, ...result.lost.theirs];
    if (line === undefined) return { text, entries };
    lost ??= line;
  }
  throw new Unmergeable(
    'unwritable',
    lost === undefined
      ? `The entries of ${theirs.label} would not read back in the layout that ${baseName(file)} has on ${ours.label}.`
      : `${baseName(file)} has text outside its entries that only one side has, and it would be lost: ${excerpt(lost)}`,
    'Make the two files alike in that respect and merge again, or join them by hand.',
  );
}
