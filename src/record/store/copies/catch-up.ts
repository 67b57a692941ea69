import { dirname } from 'node:path';
import { commonCommit, joinTexts, mayBeIgnored, storedTexts } from '../../git/stored';
import type { Place } from '../../model/goal';
import { confine, exists, namesIn } from '../paths';
import { type Content, plainLines } from '../read/content';
import { isRecordName } from '../read/find';
import { Parser, readSources, type Sources } from '../read/sources';
import { createFolder } from '../write/create';
import { refusal, type Stop } from '../write/outcome';
import { rewriteRecord } from '../write/rewrite';
import { markOf } from './across';
import { copyAttachments } from './attachments';

/** Text with the line ends and byte order mark of the file that it replaces. */
export function inStyleOf({ text: old = '' }: Content, text: string): string {
  const plain = plainLines(text);
  if (plain === plainLines(old)) return old;
  return (old.startsWith('\uFEFF') ? '\uFEFF' : '') + (old.includes('\r\n') ? plain.replaceAll('\n', '\r\n') : plain);
}

/** The part of the newest history that a copy lacks; all of it where a merge has changed the order. */
export function lackedBy({ files }: Sources, newest: Sources): string {
  const [old, all] = [plainLines(files.history.text ?? ''), plainLines(newest.files.history.text ?? '')];
  return all.startsWith(old) ? all.slice(old.length) : all;
}

const cannotCatchUp = ({ place }: Sources, newest: Sources, why: string): Stop =>
  refusal(`"${place.name}" has a newer copy in ${newest.place.root}, and this one cannot catch up.`, {
    code: 'cannot-catch-up',
    message: why,
    remedy: 'Merge the copies, which keeps both; or undo that edit, and make it again after your next change.',
    step: { label: 'Merge', action: 'merge' },
  });

/** The newest text of GOAL.md or TASKS.md, with whatever was edited by hand in the copy that is behind. */
async function caughtUp(own: Sources, newest: Sources, role: 'goal' | 'tasks', lacked: string): Promise<string | null> {
  const [mine, theirs] = [own.files[role], newest.files[role]];
  if (!theirs) return null;
  if (mine?.text === undefined || theirs.text === undefined || mine.file !== theirs.file)
    throw cannotCatchUp(own, newest, `${theirs.file} cannot be read in both.`);
  const [old, text] = [plainLines(mine.text), plainLines(theirs.text)];
  // A later entry was decided on this very text, so the newest copy has all that it holds.
  if (old === text || lacked.includes(markOf(mine))) return inStyleOf(mine, text);
  const commit = await commonCommit(own.place.root, newest.place.root);
  const [base] = commit ? await storedTexts(own.place.root, commit, [mine.file]) : [];
  const joined = base === undefined ? undefined : await joinTexts(plainLines(base), old, text);
  if (joined === undefined) throw cannotCatchUp(own, newest, `${mine.file} has an edit that the newer copy lacks.`);
  return inStyleOf(mine, joined);
}

/** Whether a checkout has, or can be given, a copy of its own. Of a folder that git ignores there is only one. */
export async function mayHaveCopy(place: Place, newest: Sources): Promise<boolean> {
  if (exists(place.folder)) return namesIn(place.folder).some(isRecordName);
  const { goal, tasks, history } = newest.files;
  const isWhole = [goal, tasks, history].every(
    (file) => !file || (file.text !== undefined && dirname(file.path) === newest.place.folder),
  );
  return isWhole && !(await mayBeIgnored(newest.place.root, goal.file));
}

/** Brings a copy that is behind, or absent, level with the newest. It loses no hand edit: it refuses instead. */
export async function catchUp(place: Place, newest: Sources): Promise<void> {
  const folder = confine(place.root, place.folder);
  if (folder && !exists(folder)) {
    const files = Object.values(newest.files).flatMap((file: Content | null) =>
      file ? { path: file.path, text: file.text ?? '' } : [],
    );
    await createFolder(place, folder, files);
  } else {
    const own = readSources(place, new Parser());
    const lacked = lackedBy(own, newest);
    const history = inStyleOf(own.files.history, newest.files.history.text ?? '');
    const [goal, tasks] = [await caughtUp(own, newest, 'goal', lacked), await caughtUp(own, newest, 'tasks', lacked)];
    await rewriteRecord(place, { goal: goal ?? '', tasks, history }, own.fingerprint);
  }
  copyAttachments(newest.place, place);
}
