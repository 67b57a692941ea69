import type { Entry, NewEntry } from '../../model/entry';
import { findTime } from '../../model/time';
import { type EntryProp, entryProps, findEntries, type PlacedEntry } from '../layouts/entries';
import { type FileText, type ParsedFile, parseFile } from '../layouts/file';
import { readEntry } from '../read/entry';
import { entryLabels } from '../syntax/labels';
import { fenceLine } from '../syntax/markdown';
import { membersOf, type Node, wholeText } from '../syntax/nodes';
import { lineBreak } from '../syntax/source';
import { findRevision } from '../syntax/stamps';
import { Unwritable } from './draft';
import { rowCells } from './lists';
import { bulletsOf, headingLike, inline, linesLike, nextMarks, rowOf } from './markdown-edits';
import { fenced } from './standard';
import { filled, spelled, type Value, type Values } from './values';
import { dashOf, isBracketed } from './yaml-edits';
import { block, flow, json } from './yaml-text';

/** The reason comes last and is always there, so that an entry without one is known to be cut off. */
function payloadOf(entry: NewEntry): Values<EntryProp> {
  const { time, revision, action: event, subject, actor, channel, authority, details, evidence } = entry;
  const transition = entry.transition && `${entry.transition.from} -> ${entry.transition.to}`;
  const reason = entry.reason || event;
  return filled({
    time,
    revision,
    event,
    subject,
    transition,
    actor,
    channel,
    authority,
    ...details,
    evidence,
    reason,
  });
}

/** The first line and the other values. Time and revision are spelled as in the last entry, if it opens with no more. */
function inMarkdown(last: Node | undefined, entry: NewEntry): { opening: string; values: Record<string, Value> } {
  const line = last ? wholeText(last).raw.slice(0, 100) : '';
  const [oldTime, mark] = [findTime(line), findRevision(line)];
  const end = Math.max(mark?.end ?? 0, oldTime ? oldTime.start + oldTime.text.length : 0);
  const written = line.slice(0, end) + (/^(?:[ \]):|·,—–-]|\*\*(?= ))*/.exec(line.slice(end))?.[0] ?? '');
  const template = written.replace(oldTime?.text ?? '\0', '\0').replace(/\d+/, '\n');
  // A symbol in front of it was about that entry.
  const fits = mark && /^[ -/:-@[-`|·—–\0\n]*(?:r|rev|revision)?[\W_]* $/i.test(template);
  const stamp = (fits ? template : '\0 · rev \n · ').replace('\n', String(entry.revision)).replace('\0', entry.time);
  const values = { ...payloadOf(entry), time: stamp.includes(entry.time) ? '' : entry.time, revision: '', event: '' };
  return { opening: stamp + entry.action, values: spelled(entryLabels, values) };
}

function asHeading(last: Node | undefined, entry: NewEntry): string[] {
  const { opening, values } = inMarkdown(last, entry);
  return ['', headingLike(last, opening), '', ...bulletsOf(values)];
}

/** The entry's values, with time, revision and event under the labels that `last` gives them. */
function labelledLike(last: Node, entry: NewEntry): Record<string, Value> {
  const { found } = entryProps(last);
  return spelled(entryLabels, payloadOf(entry), (name) =>
    ['time', 'revision', 'event'].includes(name) ? found[name]?.label : '',
  );
}

function asYaml({ source }: ParsedFile, { node, parent }: PlacedEntry, entry: NewEntry): string[] {
  const value = labelledLike(node, entry);
  if (parent.syntax === 'markdown') return ['', ...fenced('yaml', block(value))];
  const isJson = source.text.startsWith('{"', node.span.start);
  const lines =
    node.kind === 'map' && !isBracketed(source, node) ? block([value]) : [`- ${isJson ? json(value) : flow(value)}`];
  const isInFence =
    source.findLine(source.lineAt(node.span.end) + 1, (line) => fenceLine.test(line)) < source.lineCount;
  if (isInFence) return ['', ...fenced('yaml', lines)];
  return source.before(node.span.start) === ''
    ? [json(value)]
    : lines.map((line) => dashOf(source, node).indent + line);
}

/** The entry in the container that the file's last entry uses, or in the empty one that awaits a first. */
function inKind(parsed: ParsedFile, last: PlacedEntry | undefined, entry: NewEntry): string[] {
  const { source, blocks } = parsed;
  if (!last)
    return blocks.some(({ kind }) => kind === 'file')
      ? block([spelled(entryLabels, payloadOf(entry))])
      : asHeading(last, entry);
  const { node, parent } = last;
  if (node.syntax === 'yaml') return asYaml(parsed, last, entry);
  if (node.form === 'section') return asHeading(node, entry);
  if (node.form === 'group') return linesLike(source, node, labelledLike(node, entry));
  if (parent.form === 'table') return [rowOf(rowCells(parent.columns, entryLabels, payloadOf(entry), 'event'))];
  const { opening, values } = inMarkdown(node, entry);
  const isSpaced =
    node.form === 'line' &&
    node.span.start > (membersOf(parent)[0]?.span.start ?? 0) &&
    !source.line(source.lineAt(node.span.start) - 1).trim();
  return [...(isSpaced ? [''] : []), `${nextMarks(source, node)}${opening}; ${inline(values)}`];
}

function isSame({ own, revision, instant, transition, reason, evidence }: Entry, meant: NewEntry): boolean {
  const read = own && revision !== null && { ...own, time: meant.time, revision, transition, reason, evidence };
  const asText = (entry: NewEntry): string => JSON.stringify(Object.entries(payloadOf(entry)).sort());
  return !!read && instant === findTime(meant.time)?.instant && asText(read) === asText(meant);
}

/** The text that adds exactly one entry to a history. It reads back whatever state a torn write left the file's end in. */
export function entryText({ file, text, fenced: inFences }: FileText & { fenced?: boolean }, entry: NewEntry): string {
  const parsed = parseFile('history', { file, text });
  const { eol } = parsed.source;
  const placed = findEntries(parsed, inFences).entries;
  const [lines, heading] = [inKind(parsed, placed.at(-1), entry), asHeading(undefined, entry)];
  const old = text.slice(-100_000).split(lineBreak);
  const closers = [...new Set(old.flatMap((line) => fenceLine.exec(line)?.[1] ?? []))].slice(-3).concat('-->');
  const endsBlank = old.length > 1 && old.at(-1) === '' && old.at(-2)?.trim() === '';
  const closed = closers.flatMap((closer) => [lines, heading].map((way) => [closer, ...way]));
  for (const way of [lines, ['', ...lines], ...closed, heading]) {
    const appended = (old.at(-1) === '' ? '' : eol) + way.slice(endsBlank && way[0] === '' ? 1 : 0).join(eol) + eol;
    const result = parseFile('history', { file, text: text + appended });
    const [added, ...more] = findEntries(result, inFences).entries.slice(placed.length);
    if (added && more.length === 0 && isSame(readEntry(result.source, added.node), entry)) return appended;
  }
  throw new Unwritable('The history entry');
}
