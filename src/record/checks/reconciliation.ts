import type { Entry } from '../model/entry';
import type { Disagreement } from '../model/goal';

const revisionIn = (detail: string | undefined): number => (detail && /^\d+$/.test(detail) ? Number(detail) : Infinity);

/**
 * Marks the entries that a later `reconcile` set aside: "discarded after revision 4" at revision 7 marks 5 and 6.
 * Our own pauses never are: stopping always works. Nor are another branch's 5 and 6, which a merge has put above them.
 */
export function markDiscarded(history: Entry[]): Entry[] {
  if (!history.some(({ own }) => own?.details.discardedAfter !== undefined)) return history;
  let keptUpTo = Infinity;
  let merged = false;
  let below = Infinity;
  return history
    .toReversed()
    .map((entry) => {
      const { revision, own } = entry;
      if (merged && revision !== null && (own ? revision >= below : revision > below)) keptUpTo = Infinity;
      const discarded = revision !== null && revision > keptUpTo && own?.action !== 'pause';
      if (own?.action === 'reconcile') keptUpTo = Math.min(keptUpTo, revisionIn(own.details.discardedAfter));
      merged ||= own?.action === 'merge';
      below = revision ?? below;
      return discarded ? { ...entry, discarded } : entry;
    })
    .reverse();
}

/** The last of the entries with the highest revision. */
export function newestEntry(history: readonly Entry[]): Entry | undefined {
  let newest: Entry | undefined;
  for (const entry of history) {
    if (entry.revision !== null && entry.revision >= (newest?.revision ?? 0)) newest = entry;
  }
  return newest;
}

/** The pauses that were written over a disagreement which nobody has reconciled since. */
export function unreconciledPauses(history: readonly Entry[]): Entry[] {
  const reconciled = history.findLastIndex((entry) => entry.own?.action === 'reconcile');
  return history.slice(reconciled + 1).filter((entry) => entry.own?.details.unreconciled !== undefined);
}

export function disagreementOf(revision: number | null, history: readonly Entry[]): Disagreement | null {
  // A goal that has changed has entries, so a history without any was emptied or cannot be read.
  const emptied = history.length === 0 && (revision ?? 0) > 1;
  const historyRevision = emptied ? 0 : (newestEntry(history)?.revision ?? null);
  if (revision === null || historyRevision === null) return null;
  const pauses = unreconciledPauses(history);
  const agreedRevision = pauses.reduce(
    (lowest, entry) => Math.min(lowest, revisionIn(entry.own?.details.unreconciled)),
    Math.min(revision, historyRevision),
  );
  if (pauses.length > 0) return { kind: 'unreconciled', agreedRevision, historyRevision };
  if (revision === historyRevision) return null;
  return { kind: historyRevision > revision ? 'history-ahead' : 'snapshot-ahead', agreedRevision, historyRevision };
}
