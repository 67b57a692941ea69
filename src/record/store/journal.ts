import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import { limits } from '../model/fields';
import { type Infer, lazy } from '../model/lazy';
import { exists, statOf, unlessFailing } from './paths';
import { readBytes, sha256 } from './read/content';
import type { RecordFiles } from './read/record-files';

export const journalName = '.mosaic-commit.json';
export const lockName = '.mosaic-lock';
export const stagedSuffix = '.mosaic-staged';

/** A lock that nobody has refreshed for this long was left by a writer that died. */
export const lockStaleMs = 5000;

/** In the order of renaming: a new GOAL.md means that the commit is complete. */
export const replacedRoles = ['tasks', 'goal'] as const;
export type ReplacedRole = (typeof replacedRoles)[number];

const hashes = lazy(() => z.object({ before: z.string(), after: z.string() }));

/** What a commit is about to do. It names no path, so a planted one cannot direct a write. */
const journalSchema = lazy(() =>
  z.object({
    token: z.string().regex(/^[\da-f]{1,32}$/),
    /** With `after`, the history is not appended to but replaced, before the other files. */
    history: z.object({
      size: z.int().nonnegative(),
      hash: z.string(),
      appended: z.string(),
      after: z.string().optional(),
    }),
    goal: hashes(),
    tasks: hashes().optional(),
  }),
);
export type Journal = Infer<typeof journalSchema>;

/** What is left to do of a commit whose entry has begun to reach the history. */
export interface Unfinished {
  /** The end of the entry; empty when all of it was written. */
  rest: Buffer;
  renames: { role: ReplacedRole; staged: string; target: string; text: string }[];
}

export const stagedPath = (target: string, token: string): string =>
  join(dirname(target), `.${basename(target).slice(0, 40)}.${token}${stagedSuffix}`);

export const hasJournal = (folder: string): boolean => exists(join(folder, journalName));

export const isLocked = (folder: string): boolean =>
  Math.abs(Date.now() - (statOf(join(folder, lockName))?.mtimeMs ?? 0)) < lockStaleMs;

function readJournal(folder: string): Journal | undefined {
  return unlessFailing(() =>
    journalSchema().parse(JSON.parse(readBytes(join(folder, journalName), limits.bytes.history).toString())),
  );
}

function restOfEntry({ size, hash, appended, after }: Journal['history'], history: Buffer): Buffer | undefined {
  if (after !== undefined) return sha256(history) === after ? Buffer.alloc(0) : undefined;
  const entry = Buffer.from(appended);
  const written = history.subarray(size, size + entry.length);
  const isOurs = written.length > 0 && written.equals(entry.subarray(0, written.length));
  return isOurs && sha256(history.subarray(0, size)) === hash ? entry.subarray(written.length) : undefined;
}

/** Nothing when the commit never began, is complete, or would now overwrite what someone else has written. */
export function findUnfinished(folder: string, files: RecordFiles): Unfinished | undefined {
  const journal = readJournal(folder);
  if (!journal || !files.history.bytes || files.goal.hash !== journal.goal.before) return undefined;
  const rest = restOfEntry(journal.history, files.history.bytes);
  if (!rest) return undefined;
  const renames: Unfinished['renames'] = [];
  for (const role of replacedRoles) {
    const [file, change] = [files[role], journal[role]];
    if (!change || file?.hash === change.after) continue;
    if (file?.real === undefined || file.hash !== change.before) return undefined;
    const staged = stagedPath(file.real, journal.token);
    const bytes = unlessFailing(() => readBytes(staged, limits.bytes[role]));
    if (!bytes || sha256(bytes) !== change.after) return undefined;
    renames.push({ role, staged, target: file.real, text: bytes.toString() });
  }
  return { rest, renames };
}
