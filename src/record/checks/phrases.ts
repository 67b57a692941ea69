/** A line break that is all that parts two statements, as between what a scope allows and what it excludes. */
const endOfPart = /(?<=[^\s.,;:!?])\n(?=\p{Lu}|[\p{L} /_]{1,30}:\s)/gu;

/** Record text on one line and of bounded length, so that it cannot pose as the message around it. */
export function excerpt(text: string, length = 120): string {
  const line = text
    .replace(endOfPart, '; ')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  if (line.length <= length) return line;
  return `${line.slice(0, length - 1).replace(/[\uD800-\uDBFF]$|\s$/, '')}…`;
}

/** An excerpt that another sentence can follow. */
export function sentence(text: string, length = 240): string {
  const line = excerpt(text, length);
  return line === '' || /[.!?…。]["'”)]?$/.test(line) ? line : `${line}.`;
}

/** "A", "A and B", "A, B and 3 more". */
export function listed(names: readonly string[], most = 6, conjunction = 'and'): string {
  const shown = names.slice(0, most).map((name) => excerpt(name, 60));
  const last = names.length > most ? `${names.length - most} more` : shown.pop();
  return shown.length > 0 ? `${shown.join(', ')} ${conjunction} ${last}` : (last ?? '');
}

/** An item's id and text, without the id twice where the text opens with it. */
export const titled = (id: string, text: string): string => (text.startsWith(id) ? text : `${id} ${text}`.trim());

export const baseName = (file: string): string => file.slice(file.lastIndexOf('/') + 1);

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
