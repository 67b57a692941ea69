import { Transform } from 'node:stream';

export const requestBytes = 8 * 1024 * 1024;
const keptEnds = 512;
const lineFeed = 0x0a;

/** The id of `{"jsonrpc":"2.0","id":7,"params":{…}}` or `{"params":{…},"id":7}`, and never one inside `params`. */
function idOf(head: string, tail: string): string | number | null {
  const id = String.raw`"id"\s*:\s*(-?\d{1,15}|"[\w .:-]*")`;
  const found =
    new RegExp(String.raw`^\s*\{[^{]*?${id}`).exec(head) ?? new RegExp(String.raw`${id}[^{}]*\}\s*$`).exec(tail);
  return found?.[1] ? (JSON.parse(found[1]) as string | number) : null;
}

/** Passes on whole lines. The SDK would end the connection at an oversized one; here it is dropped and reported. */
export function boundedRequests(onOversized: (id: string | number | null) => void): Transform {
  let parts: Buffer[] = [];
  let size = 0;
  let head: string | undefined;

  function add(part: Buffer): void {
    parts.push(part);
    size += part.length;
    if (size <= requestBytes) return;
    const kept = Buffer.concat(parts);
    head ??= kept.subarray(0, keptEnds).toString();
    parts = [kept.subarray(-keptEnds)];
  }
  function endLine(stream: Transform): void {
    const line = Buffer.concat(parts);
    if (head === undefined) stream.push(line);
    else onOversized(idOf(head, line.toString()));
    [parts, size, head] = [[], 0, undefined];
  }

  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      let start = 0;
      for (let end; (end = chunk.indexOf(lineFeed, start) + 1) > 0; start = end) {
        add(chunk.subarray(start, end));
        endLine(this);
      }
      add(chunk.subarray(start));
      done();
    },
    flush(done) {
      if (size > 0) {
        add(Buffer.of(lineFeed));
        endLine(this);
      }
      done();
    },
  });
}
