import { createHash, hash as digest } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readFileSync, readSync, type Stats } from 'node:fs';
import { basename } from 'node:path';
import { type FileRole, limits } from '../../model/fields';
import { startOf } from '../../model/location';
import { type Problem, problem, type ProblemCode } from '../../model/problem';
import { causeOf, confine, exists, isMissing, relativePath, statOf } from '../paths';

/** One file of a record as it was found: with `text`, or with the `problem` that kept it from being read. */
export interface Content {
  role: FileRole;
  /** Absolute, as the record names it. */
  path: string;
  /** Relative to the root. */
  file: string;
  /** With links followed; absent when that is outside the root. */
  real?: string;
  bytes?: Buffer;
  /** As the file was when it was opened. */
  stats?: Stats;
  /** Of the bytes; the problem's code when there are none. */
  hash: string;
  text?: string;
  problem?: Problem;
}

export const sha256 = (data: Uint8Array | string): string => digest('sha256', data);

/** For a path whose links are already followed. Without `O_NONBLOCK`, opening a named pipe waits for a writer. */
export const readFlags = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW;

class TooLarge extends Error {}

function readFile(real: string, limit: number): { bytes: Buffer; stats: Stats } {
  const descriptor = openSync(real, readFlags);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
    if (stats.size > limit) throw new TooLarge();
    return { bytes: readFileSync(descriptor), stats };
  } finally {
    closeSync(descriptor);
  }
}

export const readBytes = (real: string, limit: number): Buffer => readFile(real, limit).bytes;

/** The hash of a file, or of its first `length` bytes, without holding it in memory. */
export function hashOfStart(real: string, length = Infinity): string {
  const descriptor = openSync(real, readFlags);
  try {
    const [hash, chunk] = [createHash('sha256'), Buffer.allocUnsafe(64 * 1024)];
    for (let left = length; left > 0;) {
      const count = readSync(descriptor, chunk, 0, Math.min(left, chunk.length), null);
      if (count === 0) break;
      hash.update(chunk.subarray(0, count));
      left -= count;
    }
    return hash.digest('hex');
  } finally {
    closeSync(descriptor);
  }
}

/** Whether a file has been replaced or cut since it was read. Growing does not count. */
export function isReplaced({ real, stats, role }: Content): boolean {
  if (!real || !stats) return false;
  const now = statOf(real);
  return now?.ino !== stats.ino || (role === 'history' ? now.size < stats.size : now.ctimeMs !== stats.ctimeMs);
}

/** Without a byte order mark, and with the line ends that git stores. */
export const plainLines = (text: string): string => text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');

/**
 * A history without what may change although no entry does: spaces and carriage returns at the ends of lines, which
 * an editor or git may change, and a closing fence, which a writer must move to append inside it.
 * "- rev: 1  \r\n```\r\n" gives "- rev: 1".
 */
export const historyEssence = (text: string): string =>
  plainLines(text)
    .replace(/(?<![ \t])[ \t]+$/gm, '')
    .trimEnd()
    .replace(/\n(?:```|~~~)$/, '')
    .trimEnd();

const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** UTF-16 without a byte order mark can pass for UTF-8; its NUL characters give it away. */
function decode(bytes: Buffer): string | undefined {
  try {
    return bytes.includes(0) ? undefined : decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

const restore = "restore it from git or the editor's local history";

export const limitText = (role: FileRole): string => `${limits.bytes[role] / 2 ** 20} MiB`;

type Named = Pick<Content, 'role' | 'path' | 'file' | 'real'>;

export const named = (root: string, role: FileRole, path: string): Named => ({
  role,
  path,
  file: relativePath(root, path),
});

export function unread({ role, path, file, real }: Named, code: ProblemCode, fault: string): Content {
  return { role, path, file, real, hash: code, problem: problem(code, startOf(file), `${basename(path)} ${fault}`) };
}

const tooLarge = (name: Named): Content =>
  unread(name, 'limit-exceeded', `is larger than the limit of ${limitText(name.role)}. Shorten it, or ${restore}.`);

export function withBytes(name: Named, bytes: Buffer): Content {
  if (bytes.length > limits.bytes[name.role]) return tooLarge(name);
  const { role, path, file, real } = name;
  const text = decode(bytes);
  const hash = sha256(bytes);
  if (text !== undefined) return { role, path, file, real, bytes, hash, text };
  return { ...unread(name, 'file-not-utf8', `is not UTF-8 text. Save it as UTF-8, or ${restore}.`), bytes, hash };
}

export function readContent(root: string, role: FileRole, path: string): Content {
  const name = { ...named(root, role, path), real: confine(root, path) };
  if (name.real === undefined)
    return unread(name, 'outside-workspace', 'is reached by a link that leaves the workspace, so it is not read.');
  try {
    const { bytes, stats } = readFile(name.real, limits.bytes[role]);
    return { ...withBytes(name, bytes), stats };
  } catch (error) {
    if (error instanceof TooLarge) return tooLarge(name);
    if (isMissing(error))
      return unread(name, 'file-missing', "is missing. Restore it from git or the editor's local history.");
    const cause = exists(path) && !statOf(path) ? 'it is a link that leads nowhere' : causeOf(error);
    return unread(name, 'file-unreadable', `cannot be read: ${cause}. Put that right, or ${restore}.`);
  }
}
