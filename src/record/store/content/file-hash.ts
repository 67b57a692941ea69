import { createHash } from 'node:crypto';
import { createReadStream, openSync, statSync } from 'node:fs';
import { readBytes, readFlags, sha256 } from '../read/content';

/**
 * Gives the SHA-256 of a regular file: first the one to pin, then the others that mean the same content. Text is
 * pinned with LF line endings, and also answers to its hash as it is and with CRLF, which the first release pinned.
 */
export type Hasher = (real: string) => Promise<string[]>;

const chunkBytes = 256 * 1024;
/** Anything larger is an artefact rather than a source, and not worth hashing three times. */
const largestText = 16 * 1024 * 1024;

const withLf = (bytes: string): string => bytes.replaceAll('\r\n', '\n');
const withCrlf = (bytes: string): string => bytes.replace(/\r?\n/g, '\r\n');

export const hashFile: Hasher = async (real) => {
  const { size } = statSync(real);
  if (size <= chunkBytes) {
    const bytes = readBytes(real, Infinity);
    const respelt = bytes.includes(0) ? [] : [withLf, withCrlf].map((respell) => respell(bytes.toString('latin1')));
    return [...respelt.map((text) => sha256(Buffer.from(text, 'latin1'))), sha256(bytes)];
  }
  const [lf, crlf, raw] = [createHash('sha256'), createHash('sha256'), createHash('sha256')];
  let isText = size <= largestText;
  // A chunk may end between the two characters of a line ending.
  let carried = '';
  for await (const each of createReadStream(real, { fd: openSync(real, readFlags), highWaterMark: chunkBytes })) {
    const chunk = each as Buffer;
    raw.update(chunk);
    if (!(isText &&= !chunk.includes(0))) continue;
    const text = carried + chunk.toString('latin1');
    carried = text.endsWith('\r') ? '\r' : '';
    const whole = text.slice(0, text.length - carried.length);
    lf.update(withLf(whole), 'latin1');
    crlf.update(withCrlf(whole), 'latin1');
  }
  return [...(isText ? [lf, crlf] : []).map((hash) => hash.update(carried).digest('hex')), raw.digest('hex')];
};
