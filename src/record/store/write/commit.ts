import { dirname, join } from 'node:path';
import type { FileRole } from '../../model/fields';
import { type Journal, journalName, stagedPath, type Unfinished } from '../journal';
import { causeOf, confine, exists, isMissing, statOf, unlessFailing } from '../paths';
import { type Content, hashOfStart, sha256 } from '../read/content';
import type { Sources } from '../read/sources';
import { flush, flushFolder, rename, requireWritable, writeNew } from './disk';
import { HistoryAppend } from './history-append';
import { newToken, remove } from './leftovers';
import type { Lock } from './lock';
import { Stop } from './outcome';

/** A file that may be written: inside the workspace, and readable. Empty for a new goal. */
export type Target = Content & { real: string; bytes: Buffer; text: string };

/** The new text of a record. */
export interface Writes {
  /** In the order of renaming. The history is among them only where a copy takes over another's, or a merge's. */
  replaced: { role: FileRole; target: Target; text: string }[];
  history: Target;
  appended: string;
}

/** The goal's real folder, held under its lock, and what was read there. */
export interface Held {
  folder: string;
  lock: Lock;
  sources: Sources;
}

export class LockLost extends Stop {
  constructor() {
    super('busy', 'Another writer took over this goal. Look at it again, and retry.');
  }
}

/** The lock was lost after the entry was written. Whoever took it may have finished the commit. */
export class TakenOver extends Stop {
  constructor(readonly append: HistoryAppend) {
    super('conflict', `Another writer took over while this change was being saved. ${keptInHistory}`);
  }
}

const keptInHistory = 'Its entry is in the history, so do not repeat it. Look at the goal, and reconcile it.';

function changed({ file, path }: Content): Stop {
  const how = exists(path) ? 'was changed by another writer' : 'was removed';
  return new Stop('conflict', `${file} ${how} while this change was being saved.`);
}

/** With `length`, only the start of the file must be as it was. */
function requireSame({ sources }: Held, file: Content | null, length?: number): void {
  // A file that was set aside unread is never written.
  if (file?.real === undefined || !file.bytes) return;
  const { real, path, hash } = file;
  const isSame = confine(sources.place.root, path) === real && unlessFailing(() => hashOfStart(real, length)) === hash;
  if (!isSame) throw changed(file);
}

function requireUnchanged(held: Held, files: (Content | null)[]): void {
  if (!held.lock.isHeld()) throw new LockLost();
  for (const file of files) requireSame(held, file);
  if (files.length > 0 && !held.lock.isHeld()) throw new LockLost();
}

function requireAllWritable(targets: Content[]): void {
  for (const { real, file } of targets) if (real) requireWritable(real, file);
}

function journalOf(token: string, { replaced, history, appended }: Writes): Journal {
  const hashes = Object.fromEntries(
    replaced.map(({ role, target, text }) => [role, { before: target.hash, after: sha256(text) }]),
  );
  const entry = { size: history.bytes.length, hash: history.hash, appended, after: hashes.history?.after };
  return { token, ...hashes, history: entry } as Journal;
}

/** Puts back a file that was already replaced, unless someone has built on the new one. */
async function restore(held: Held, { target, text }: Writes['replaced'][number], token: string): Promise<void> {
  const check = (): void => requireUnchanged(held, [{ ...target, hash: sha256(text) }]);
  const staged = stagedPath(target.real, token);
  await writeNew(staged, target.bytes, statOf(target.real));
  await rename(staged, target.real, check);
}

export interface Manner {
  /** Append after whatever others have appended since the reading, rather than give way to them. */
  isInsistent?: boolean;
  /** Skip the flushes, for a change that is already safe in another copy. */
  isRepeat?: boolean;
}

const nothing = async (): Promise<void> => undefined;

/**
 * Stage, journal, append, rename. Once the append begins, the journal and the staged files are enough for `finish`.
 * A failure that leaves the process alive is undone in the reverse order.
 */
export async function commit(held: Held, writes: Writes, { isInsistent, isRepeat }: Manner = {}): Promise<void> {
  const { folder, sources } = held;
  const { replaced, history } = writes;
  const { goal, tasks } = sources.files;
  requireAllWritable([history, ...replaced.map(({ target }) => target)]);

  const token = newToken();
  const journal = join(folder, journalName);
  const append = new HistoryAppend(history.real, history.bytes.length, Buffer.from(writes.appended));
  const renamed: Writes['replaced'] = [];
  const sync = isRepeat ? nothing : flush;
  const folders = new Set(isRepeat ? [] : [folder, ...replaced.map(({ target }) => dirname(target.real))]);
  const flushFolders = (): Promise<unknown> => Promise.all([...folders].map(flushFolder));
  const removeStaged = (): void => replaced.forEach(({ target }) => remove(stagedPath(target.real, token)));

  try {
    for (const { target, text } of replaced)
      await writeNew(stagedPath(target.real, token), text, statOf(target.real), sync);
    requireUnchanged(held, []);
    await writeNew(journal, JSON.stringify(journalOf(token, writes)), statOf(history.real), sync);
    await flushFolders();

    requireSame(held, history, isInsistent ? history.bytes.length : undefined);
    requireUnchanged(held, [goal, tasks]);
    if (writes.appended) {
      await append.write(sync);
      const distance = await append.distance();
      if (isInsistent ? distance < 0 : distance !== 0) throw changed(history);
    }
    for (const each of replaced) {
      const waiting = [tasks, goal].filter((file) => !renamed.some(({ role }) => role === file?.role));
      await rename(stagedPath(each.target.real, token), each.target.real, () => requireUnchanged(held, waiting));
      renamed.push(each);
    }
  } catch (error) {
    const hasBegun = append.hasBegun || renamed.length > 0;
    if (hasBegun && !held.lock.isHeld() && exists(folder)) throw new TakenOver(append);
    if (hasBegun && exists(folder) && !(await undo(held, renamed, append, token))) throw halfDone(error);
    if (held.lock.isHeld()) remove(journal);
    removeStaged();
    if (error instanceof Stop && !(error instanceof LockLost)) error.message += ' The change was not made.';
    throw error;
  }
  await flushFolders();
  if (held.lock.isHeld()) remove(journal);
}

/** Replaces one file with no entry beside it. A rename is whole or not at all, so this needs no journal. */
export async function replaceAlone(held: Held, { target, text }: { target: Target; text: string }): Promise<void> {
  requireAllWritable([target]);
  const staged = stagedPath(target.real, newToken());
  try {
    await writeNew(staged, text, statOf(target.real));
    await rename(staged, target.real, () => requireUnchanged(held, [target]));
  } finally {
    remove(staged);
  }
  await flushFolder(dirname(target.real));
}

async function undo(held: Held, renamed: Writes['replaced'], append: HistoryAppend, token: string): Promise<boolean> {
  try {
    for (const each of renamed.toReversed()) await restore(held, each, token);
  } catch {
    return false;
  }
  return !append.hasBegun || append.undo().catch(isMissing);
}

function halfDone(error: unknown): Stop {
  const cause = error instanceof Stop ? error.message : `The change could not be completed: ${causeOf(error)}.`;
  return new Stop(error instanceof Stop ? 'conflict' : 'failed', `${cause} ${keptInHistory}`);
}

/** Completes an interrupted commit. It may be interrupted in turn, and then be run again. */
export async function finish(held: Held, { rest, renames }: Unfinished): Promise<void> {
  const { files } = held.sources;
  const { history } = files;
  requireAllWritable([history, ...renames.flatMap(({ role }) => files[role] ?? [])]);
  requireUnchanged(held, [files.goal, files.tasks, history]);
  try {
    if (history.real && history.bytes) await new HistoryAppend(history.real, history.bytes.length, rest).write();
    for (const { role, staged, target } of renames) {
      await rename(staged, target, () => requireUnchanged(held, [files[role]]));
      await flushFolder(dirname(target));
    }
  } catch (error) {
    if (error instanceof Stop) throw error;
    throw new Stop('failed', `The interrupted change could not be finished: ${causeOf(error)}. It is still kept.`);
  }
}
