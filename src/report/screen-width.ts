/* eslint-disable @typescript-eslint/no-require-imports -- These libraries take 25 ms to load, and most output needs neither. */

/** How many columns of a terminal the text takes. */
export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return (require('string-width') as typeof import('string-width')).default(text);
}

/** The text in lines of at most that many columns. */
export function wrap(text: string, columns: number): string[] {
  if (widthOf(text) <= columns) return [text];
  return (require('wrap-ansi') as typeof import('wrap-ansi')).default(text, columns, { hard: true }).split('\n');
}

/** The text on one line of at most that many columns, with "…" for what is left out. */
export function cut(text: string, columns: number): string {
  if (columns === Infinity || widthOf(text) <= columns) return text;
  if (/^[ -~]*$/.test(text)) return `${text.slice(0, Math.max(0, columns - 1)).trimEnd()}…`;
  let kept = '';
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if (widthOf(kept + segment) >= columns) break;
    kept += segment;
  }
  return `${kept.trimEnd()}…`;
}
