/** `C1`, `AC2`, `REQ-1`, `T1.2`, `send-001`; not the names of standards, which look the same. */
export const idPattern = String.raw`(?!(?:UTF|SHA|ISO|UTC|GMT|RFC|MD|ES)-?\d)(?:[A-Z]{1,8}-?|[A-Za-z]{1,12}-)\d{1,9}[a-z]?(?:\.\d{1,4})*(?![\p{L}\p{N}_]|\.\p{L}|/(?![A-Z]{1,8}-?\d|[a-z]{1,12}-\d))`;

const leading = new RegExp(`^${idPattern}`, 'u');
const anywhere = new RegExp(String.raw`\b(?=[A-Za-z]{1,12}-?\d)(?<![\p{L}\p{N}_.]|\p{Ll}[/-])${idPattern}`, 'gu');

export const leadingId = (text: string): string | undefined => leading.exec(text)?.[0];
export const isId = (text: string): boolean => leadingId(text) === text;

export function findIds(text: string): { id: string; start: number }[] {
  const found = [];
  for (let match; (match = anywhere.exec(text));) found.push({ id: match[0], start: match.index });
  return found;
}

/** The letters that a series of ids shares. */
export const seriesOf = (id: string): string => /^\D*/.exec(id)?.[0].toUpperCase() ?? '';

/** An item that the record gives no id is called by its position. */
export const positionalId = (index: number): string => `#${index + 1}`;
export const isPositional = (id: string): boolean => /^#\d+$/.test(id);

/** "The User", "@user" and "user" are one name, and so is an address with and without its angle brackets. */
export const nameKey = (name: string): string =>
  name
    .normalize('NFC')
    .trim()
    .toLowerCase()
    .replace(/^(?:the |[#@])|<(?=[^\s<>]+@)|(?<=@[^\s<>]+)>/g, '');

/** Ids and people's names compare without regard to case. */
export const sameName = (a: string, b: string): boolean => a === b || nameKey(a) === nameKey(b);

export const findById = <T extends { id: string }>(items: readonly T[], id: string): T | undefined =>
  items.find((item) => item.id === id) ?? items.find((item) => sameName(item.id, id));

export function indexById<T extends { id: string }>(items: readonly T[]): (id: string) => T | undefined {
  const index = new Map(items.toReversed().map((item) => [nameKey(item.id), item]));
  return (id) => index.get(nameKey(id));
}

export function uniqueNames(names: readonly string[]): string[] {
  const seen = new Set<string>();
  return names.filter((name) => !seen.has(nameKey(name)) && seen.add(nameKey(name)));
}

/** The next id in the series that `taken` ends with, or the first of `fallback`. */
export function nextId(taken: readonly string[], fallback: string): string {
  const [, series = fallback, digits = ''] = /^(\D+)(\d+)$/.exec(taken.findLast(isId) ?? '') ?? [];
  const highest = taken
    .filter((id) => seriesOf(id) === series.toUpperCase())
    .reduce((most, id) => Math.max(most, parseInt(id.slice(series.length), 10) || 0), 0);
  return series + String(highest + 1).padStart(digits.startsWith('0') ? digits.length : 0, '0');
}
