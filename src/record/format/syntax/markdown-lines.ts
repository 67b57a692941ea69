import { leadingId, seriesOf } from '../../model/ids';
import { findTime } from '../../model/time';
import { isKnownLabel, keyOf } from './labels';
import { blot } from './markdown-text';
import { bare, labelled, type Scalar, scalar, wholeText } from './nodes';
import type { Source, Span } from './source';
import { findRevision, letters, startsWithRevision, startsWithTime } from './stamps';

/** "Next action", "🎯 Goal", "Budget (estimate)" */
const words = String.raw`[^${letters}\d\s*_\x60\[({"'\uFFFC]{0,3} ?[${letters}][${letters}\d _/&'-]{0,39}(?:\([^()]{1,80}\) ?)?`;
/** "**Label:** value", "**Label**: value", "**Label** — value", "**Label**"; then "Label: value", "**Label: value**" */
const labelForms = new RegExp(
  String.raw`^(\*\*|__|\*|_|\x60)(${words})(?:[:：\uFFFC]\1|\1\s?[:：]|\1\s[—–-](?=\s|$)|\1$)|^(\*\*|__)?(${words})(?::(?=\s|$)|：)`,
);

/** A line's text, with its label split off when it starts with one. */
export function labelledText(source: Source, form: Scalar['form'], span: Span): Scalar {
  const written = source.slice(span);
  const { 0: lead = '', 2: marked, 3: open, 4: plain } = labelForms.exec(blot(written.slice(0, 140))) ?? [];
  const label = (marked ?? plain)?.trim();
  // Bold text alone on a line is a label only if we know it as one.
  const isOnlyBold = lead.length === written.length && !lead.includes(':') && !isKnownLabel(keyOf(label ?? ''));
  if (!label || isOnlyBold) return scalar('markdown', form, written, span);
  const value = source.trim(span.start + lead.length, span.end - (open && written.endsWith(open) ? open.length : 0));
  const text = scalar('markdown', form, source.slice(value), value);
  text.prefix = source.text.slice(span.start, value.start);
  return labelled(text, label, { start: span.start, end: span.start + lead.length }, span);
}

/** A heading such as "2. Acceptance (in full)" is all label. */
export function headingText(source: Source, span: Span): Scalar {
  const text = labelledText(source, 'section', span);
  const label = text.label || text.raw.length > 120 ? '' : bare(text.raw).replace(/^\d+[.)] /, '');
  if (!label || label.includes(':') || !isKnownLabel(keyOf(label))) return text;
  const heading = scalar('markdown', 'section', '', { start: span.end, end: span.end });
  heading.prefix = text.raw;
  return labelled(heading, label, span, span);
}

function seriesOpening(text: string): string | undefined {
  const id = leadingId(bare(text.slice(0, 40).replace('[', '')));
  return id && seriesOf(id);
}

/** Lines of a log or a list open alike: each with a time, a revision or an id of one series. */
function opensLike(line: string, previous: string): boolean {
  if (startsWithTime(line)) return startsWithTime(previous) || findRevision(line) !== undefined;
  if (startsWithRevision(line)) return startsWithRevision(previous) || findTime(line.slice(0, 60)) !== undefined;
  const series = seriesOpening(line);
  return series !== undefined && series === seriesOpening(previous);
}

/** Whether a line inside a paragraph says something of its own, rather than wrapping the line before. */
export function standsApart(line: Scalar, previous: Scalar): boolean {
  const isMarked = '*_'.includes(line.prefix.charAt(0));
  if (line.label && (isKnownLabel(line.key) || isMarked || (previous.label && !line.label.includes(' ')))) return true;
  return opensLike(wholeText(line).raw, previous.prefix + previous.raw.slice(0, 100));
}

/** The cells of one table line, each labelled by its column. A header's cells are their own labels. */
export function cellsOf(source: Source, line: Span, columns?: Scalar[]): Scalar[] {
  const written = source.slice(line).replace(/\\./g, '  ');
  const cells: Scalar[] = [];
  for (let from = written.startsWith('|') ? 1 : 0; from < written.length;) {
    const to = written.includes('|', from) ? written.indexOf('|', from) : written.length;
    const value = source.trim(line.start + from, line.start + to);
    const cell = scalar('markdown', 'cell', source.slice(value), value);
    cells.push(labelled(cell, columns ? (columns[cells.length]?.label ?? '') : bare(cell.raw)));
    from = to + 1;
  }
  return cells;
}
