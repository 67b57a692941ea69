export const pageCharacters = 12_000;

/** Splits at the ends of lines, and within a line only when it is longer than a page. */
function pagesOf(text: string): string[] {
  const pages = [];
  let start = 0;
  while (text.length - start > pageCharacters) {
    const piece = text.slice(start, start + pageCharacters).replace(/[\ud800-\udbff]$/, '');
    const length = piece.lastIndexOf('\n') + 1 || piece.length;
    pages.push(piece.slice(0, length));
    start += length;
  }
  return [...pages, text.slice(start)];
}

/** One page of a text, counting from 1, with a line that says how to get the next. */
export function pageOf(text: string, page = 1): string {
  const pages = pagesOf(text);
  const content = pages[page - 1];
  if (content === undefined) return `There is no page ${page}: the last is ${pages.length}.`;
  if (pages.length === 1) return content;
  const next = page < pages.length ? ` Call again with page ${page + 1} for more.` : '';
  return `${content.trimEnd()}\n[Page ${page} of ${pages.length}.${next}]`;
}

/** For what cannot be paged: an error, or the result of a change, which must never be asked for twice. */
export const clipped = (text: string): string =>
  text.length > pageCharacters ? `${pagesOf(text)[0]}\n[Cut short. goal_list and goal_show have the rest.]` : text;
