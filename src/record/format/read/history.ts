import type { Entry } from '../../model/entry';
import { type Problem, problem } from '../../model/problem';
import { entryProps, findEntries, type PlacedEntry } from '../layouts/entries';
import { type FileText, type ParsedFile, parseFile } from '../layouts/file';
import { holds, levelOf, membersOf } from '../syntax/nodes';
import { lineBreak } from '../syntax/source';
import { readEntry } from './entry';

/** A tree is many times the size of its text, so a long history is read a stretch at a time. Each starts at an entry. */
interface Stretch {
  offset: number;
  /** How many lines come before it. */
  line: number;
  /** What the entry needs in front of it to be read alone, such as its table's header. */
  prelude: string;
  /** Whether the history is kept in fences, once its first entry has shown that. */
  fenced?: boolean;
}

export interface History {
  entries: Entry[];
  problems: Problem[];
  /** The last stretch of `text`, which is all that must be read again when the file grows, and what came before it. */
  tail?: Stretch & { text: string; entries: Entry[]; problems: number };
}

const stretchLength = 16 * 1024;
/** Text that runs on for this long with no new entry is cut anywhere. */
const longestStretch = 4 * 1024 * 1024;
const wholeFile: Stretch = { offset: 0, line: 0, prelude: '' };
/** Keeps a stretch of Markdown from being taken for YAML by its first line. */
const markdownPrelude = 'Continued.\n\n';

function preludeOf({ source, blocks }: ParsedFile, placed: PlacedEntry[], { node, parent }: PlacedEntry): string {
  const opening = levelOf(node) > 1 || blocks.some(({ kind }) => kind === 'file') ? '' : markdownPrelude;
  const startOfLine = (offset: number): number => source.lineStart(source.lineAt(offset));
  if (parent.form === 'table')
    return `${opening}${source.line(source.lineAt(parent.columns[0]?.span.start ?? 0))}\n${'|-'.repeat(parent.columns.length)}|\n`;
  const container =
    parent.form === 'code' ? parent : blocks.find(({ root }) => root !== node && holds(root.span, node.span))?.root;
  const first = placed.find((each) => each.parent === parent)?.node ?? node;
  return container
    ? opening + source.text.slice(startOfLine(container.span.start), startOfLine(first.span.start))
    : opening;
}

/** A missing final line break alone is how many editors save; the entry must also lack what its neighbours have. */
function isCutOff({ source }: ParsedFile, placed: PlacedEntry[], entries: Entry[]): boolean {
  const [last, previous] = [placed.at(-1), placed.at(-2)];
  if (!last || source.line(source.lineCount - 1).trim() === '') return false;
  const { node, parent } = last;
  if (entries.at(-1)?.revision === null && typeof entries.at(-2)?.revision === 'number') return true;
  if (parent.form === 'table')
    return (
      source.text[parent.span.start] === '|' &&
      (!source.slice(node.span).endsWith('|') || membersOf(node).length < parent.columns.length)
    );
  if (node.form === 'section' && membersOf(node).length === 0) return membersOf(previous?.node).length > 0;
  // Our own entries end with their reason.
  const { found } = entryProps(node);
  return entries.at(-1)?.summary === '' || (found.channel !== undefined && !found.reason);
}

/** History is never edited, so a damaged entry is pointed out and nothing is asked of the reader. */
function tornEntries(parsed: ParsedFile, placed: PlacedEntry[], entries: Entry[]): Problem[] {
  const advice = 'It is kept as it is. Record what it should have said in a new entry.';
  const broken = parsed.blocks
    .filter(({ problems }) => problems.length > 0)
    .filter(({ kind, root }) => kind === 'file' || placed.some(({ parent }) => holds(root.span, parent.span)))
    .flatMap(({ problems }) => problems.filter(({ code }) => code === 'yaml-syntax'))
    .map((at) => problem('history-torn', at, `This entry is cut off or is not valid YAML. ${advice}`));
  const last = entries.at(-1);
  if (broken.length > 0 || !last || !isCutOff(parsed, placed, entries)) return broken;
  return [problem('history-torn', last.location, `The last entry was cut off while it was being written. ${advice}`)];
}

/** Reads one stretch. `next` is absent once the text has ended, or cannot be read any further. */
function readStretch({ file, text }: FileText, stretch: Stretch, length = stretchLength): History & { next?: Stretch } {
  const { offset, line, prelude } = stretch;
  const end = text.indexOf('\n', offset + length) + 1 || text.length;
  const linesBefore = line + 1 - prelude.split(lineBreak).length;
  const parsed = parseFile('history', { file, text: prelude + text.slice(offset, end) }, linesBefore);
  const { source } = parsed;
  const { entries: placed, fenced } = findEntries(parsed, stretch.fenced);
  const entries = placed.map(({ node }) => readEntry(source, node));
  const problems = parsed.fatal ? [parsed.fatal] : tornEntries(parsed, placed, entries);
  if (end === text.length || parsed.fatal?.code === 'limit-exceeded') return { entries, problems };

  // The last entry may go on past the end of the stretch, so the next one starts with it.
  const cut = entries.findLastIndex(({ revision, time }) => revision !== null || time !== '');
  const [last, cutLine] = [placed[cut], (entries[cut]?.location.line ?? 0) - 1];
  const advance = source.lineStart(cutLine - source.linesBefore) - prelude.length;
  if (last && cut > 0 && advance > 0) {
    const next = { offset: offset + advance, line: cutLine, prelude: preludeOf(parsed, placed, last), fenced };
    return { entries: entries.slice(0, cut), problems: problems.filter((each) => each.line <= cutLine), next };
  }
  if (length < longestStretch) return readStretch({ file, text }, stretch, length * 4);
  const next = { offset: end, line: linesBefore + source.lineCount - 1, prelude: markdownPrelude, fenced };
  return { entries, problems, next };
}

/**
 * Entries in file order, unless the file opens by counting down to its oldest revision. Ours are appended even then,
 * so only the revisions tell the order of such a file.
 */
function oldestFirst(entries: Entry[]): Entry[] {
  const numbered = entries.filter((entry): entry is Entry & { revision: number } => entry.revision !== null);
  const rise = numbered.findIndex(({ revision }, at) => revision > (numbered[at - 1]?.revision ?? Infinity));
  const oldest = numbered.at(rise < 0 ? -1 : rise - 1);
  const isLowest = oldest && numbered.every(({ revision }) => revision >= oldest.revision);
  if (!isLowest || oldest.revision === numbered[0]?.revision) return entries;
  const count = entries.indexOf(oldest) + 1;
  let revision = 0;
  return [...entries.slice(0, count).reverse(), ...entries.slice(count)]
    .map((entry) => ({ entry, rank: (revision = entry.revision ?? revision) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry);
}

/** The entries of a history, a stretch a step. With an `earlier` reading that the text still begins with, only the end is parsed. */
export function* readHistoryInSteps(history: FileText, earlier?: History): Generator<void, History> {
  const { file, text } = history;
  const known = earlier?.tail;
  const isGrown =
    known && earlier.entries[0]?.location.file === file && text.slice(0, known.text.length) === known.text;
  const entries = isGrown ? [...known.entries] : [];
  const problems = isGrown ? earlier.problems.slice(0, known.problems) : [];
  for (let stretch: Stretch = isGrown ? known : wholeFile; ; yield) {
    const read = readStretch(history, stretch);
    const tail =
      !read.next && stretch.offset > 0
        ? { ...stretch, text, entries: [...entries], problems: problems.length }
        : undefined;
    for (const entry of read.entries) entries.push(entry);
    for (const each of read.problems) problems.push(each);
    if (!read.next) return { entries: oldestFirst(entries), problems, ...(tail && { tail }) };
    stretch = read.next;
  }
}

export function finished<Result>(steps: Generator<void, Result>): Result {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}

export const readHistory = (history: FileText, earlier?: History): History =>
  finished(readHistoryInSteps(history, earlier));

/** The end of a history as a text of its own: enough to choose a new entry's form and to read it back. */
export function endOfHistory(history: FileText, earlier?: History): FileText & { fenced?: boolean } {
  const { offset, prelude, fenced } =
    (history.text.length > stretchLength && readHistory(history, earlier).tail) || wholeFile;
  return { file: history.file, text: prelude + history.text.slice(offset), fenced };
}
