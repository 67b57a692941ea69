import { stripVTControlCharacters } from 'node:util';

const keptBytes = 32 * 1024;
const keptLines = 200;

/** What a terminal would be left showing of a line that a progress bar rewrote, with nothing for it to obey. */
const asText = (line: string): string =>
  (stripVTControlCharacters(line).split('\r').findLast(Boolean) ?? '')
    .replace(/(?!\t)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, '\uFFFD')
    .trimEnd();

/** The end of a command's output, in bounded memory however much it prints. */
export class Tail {
  #kept = Buffer.alloc(0);
  #total = 0;

  add(chunk: Buffer): void {
    this.#total += chunk.length;
    this.#kept = Buffer.concat([this.#kept, chunk.subarray(-keptBytes)]).subarray(-keptBytes);
  }

  get text(): string {
    const lines = this.#kept.toString().trimEnd().split('\n');
    const lostBytes = this.#total > this.#kept.length;
    // The first line was cut anywhere, perhaps inside a character or an escape code.
    const shown = lines.slice(lostBytes && lines.length > 1 ? 1 : 0).slice(-keptLines);
    const note = lostBytes || shown.length < lines.length ? [`[The end of ${this.#total} bytes of output.]`] : [];
    // A replacement character takes three bytes, so binary output would otherwise outgrow the bound.
    const text = shown
      .map(asText)
      .join('\n')
      .replace(/\uFFFD+/g, '?');
    return [...note, text].join('\n');
  }
}
