import { oneLine, safeText } from './safe-text';
import { widthOf, wrap } from './screen-width';
import { type Line, type Span, styled, textOf } from './lines';

export const gap = 2;
const narrowestWrap = 20;
/** A longer cell pushes its own row out instead of widening every row. */
const widestColumn = 60;

const withText = (span: Span, text: string): Span => styled(typeof span === 'string' ? undefined : span.style, text);

/** Aligns columns by their width on screen. On a terminal the last column wraps; a pipe gets one line a row. */
export function table(rows: Span[][], { indent = 0, columns = 0 }: { indent?: number; columns?: number } = {}): Line[] {
  const measured = rows.map((row) =>
    row.map((cell, column) => {
      const text = safeText(oneLine(textOf(cell)));
      return { span: withText(cell, text), width: column < row.length - 1 ? widthOf(text) : 0 };
    }),
  );
  const widths: number[] = [];
  for (const row of measured) {
    row.forEach(({ width }, column) => (widths[column] = Math.max(widths[column] ?? 0, Math.min(width, widestColumn))));
  }
  const margin = widths.slice(0, -1).reduce((sum, width) => sum + width + gap, indent);
  const room = columns - margin;

  return measured.flatMap((row): Line[] => {
    const last = row.at(-1)?.span ?? '';
    const lead = row
      .slice(0, -1)
      .flatMap(({ span, width }, column) => [span, ' '.repeat(Math.max((widths[column] ?? 0) - width, 0) + gap)]);
    if (!textOf(last)) return [[' '.repeat(indent), ...lead.slice(0, -1)]];
    const pieces = room >= narrowestWrap ? wrap(textOf(last), room) : [textOf(last)];
    return pieces.map((piece, index) =>
      index === 0 ? [' '.repeat(indent), ...lead, withText(last, piece)] : [' '.repeat(margin), withText(last, piece)],
    );
  });
}
