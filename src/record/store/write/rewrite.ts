import type { FileRole } from '../../model/fields';
import type { Place } from '../../model/goal';
import { confine } from '../paths';
import { Parser, readSources } from '../read/sources';
import { commit, type Held, type Writes } from './commit';
import { requireWritable } from './disk';
import { sweep } from './leftovers';
import { withLock } from './lock';
import { Stop } from './outcome';
import { targetOf } from './plan';

/** The whole text of a record. `tasks` is null to leave that file as it is. */
export interface Texts {
  goal: string;
  tasks: string | null;
  history: string;
}

/** Runs `work` under the lock of exactly this copy, once no interrupted commit stands in the way. */
export function withCopy<T>(
  place: Place,
  parser: Parser,
  work: (held: Held) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const folder = confine(place.root, place.folder);
  if (!folder) throw new Stop('failed', `${place.path} leads outside the workspace.`);
  requireWritable(folder, place.path);
  const turn = (lock: Held['lock']): Promise<T> => {
    const sources = readSources(place, parser);
    if (sources.unfinished) throw new Stop('conflict', `A change to ${place.folder} was interrupted. Reconcile it.`);
    sweep(sources, folder);
    return work({ folder, lock, sources });
  };
  return withLock(folder, turn, signal);
}

function writesFor({ sources: { files, place } }: Held, texts: Texts): Writes {
  const headline = `${place.path} cannot be rewritten.`;
  const history = targetOf(files.history, Buffer.byteLength(texts.history), headline);
  const appended = texts.history.startsWith(history.text) ? texts.history.slice(history.text.length) : '';
  const roles: FileRole[] = appended ? ['tasks', 'goal'] : ['history', 'tasks', 'goal'];
  const replaced = roles.flatMap((role) => {
    const [content, text] = [files[role], texts[role]];
    if (!content || text === null || (role === 'tasks' && text === content.text)) return [];
    return { role, text, target: targetOf(content, Buffer.byteLength(text), headline) };
  });
  return { replaced, history, appended };
}

/** Gives one copy this text in a journalled commit, if it is still as the caller read it. Throws a `Stop` otherwise. */
export function rewriteRecord(
  place: Place,
  texts: Texts,
  expectFingerprint: string,
  signal?: AbortSignal,
): Promise<void> {
  const rewrite = (held: Held): Promise<void> => {
    if (held.sources.fingerprint !== expectFingerprint)
      throw new Stop('conflict', `${place.folder} was edited in the meantime. Nothing was changed there.`);
    return commit(held, writesFor(held, texts));
  };
  return withCopy(place, new Parser(), rewrite, signal);
}
