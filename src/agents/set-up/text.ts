export type Table = Record<string, unknown>;

export const isTable = (value: unknown): value is Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function tableAt(value: unknown, name: string): Table {
  if (value === undefined) return {};
  if (!isTable(value)) throw new Error(`${name} is not an object`);
  return value;
}

export const lineEnding = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

export const spliced = (text: string, from: number, to: number, put = ''): string =>
  text.slice(0, from) + put + text.slice(to);

/** Always after one more line break, so that `without` can tell how the text ended. */
export function appended(text: string, lines: string[]): string {
  const eol = lineEnding(text);
  if (!text) return lines.join(eol) + eol;
  return text.endsWith('\n') ? text + eol + lines.join(eol) + eol : text + eol + eol + lines.join(eol);
}

/** Undoes `appended` for the lines between two offsets, wherever they now stand. */
export function without(text: string, from: number, to: number): string {
  const [before, after] = [text.slice(0, from), text.slice(to)];
  if (after === '') return before.replace(/(?:\r?\n){1,2}$/, '');
  return before.replace(/(?<=\n)\r?\n$/, '') + after.replace(before ? /^\r?\n/ : /^(?:\r?\n)+/, '');
}
