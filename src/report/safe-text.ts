import { stripVTControlCharacters } from 'node:util';

/** Controls other than tab and line feed, and the marks that reorder or break a line. */
const unsafe = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Text that a terminal shows and does not obey. */
export const safeText = (text: string): string => text.replaceAll('\r\n', '\n').replace(unsafe, escaped);

/** JSON that is safe in a terminal and still parses to the exact value. */
export const safeJson = (value: unknown): string => JSON.stringify(value, null, 2).replace(unsafe, escaped);

export const oneLine = (text: string): string => text.trim().replace(/[ \t\r\n]+/g, ' ');

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** A program's output without its colours and cursor moves. A line that it would have redrawn starts anew. */
export const terminalText = (output: string): string => stripVTControlCharacters(output).replace(/\r\n?/g, '\n');
