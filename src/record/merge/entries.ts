import type { Entry } from '../model/entry';
import { findIds, nameKey } from '../model/ids';

export const isMergeEntry = ({ own }: Entry): boolean => own?.action === 'merge';

/** The ids, old and new, that the merges in these histories have changed. */
export function renumberedIds(...histories: (readonly Entry[])[]): Set<string> {
  const lists = histories.flatMap((history) =>
    history.filter(isMergeEntry).map(({ own }) => own?.details.renamed ?? ''),
  );
  return new Set(lists.flatMap(findIds).map(({ id }) => nameKey(id)));
}

/** `masked` is the same text with spaces over whatever must stay. */
export function replaceIds(text: string, replace: (id: string) => string | undefined, masked = text): string {
  let [result, done] = ['', 0];
  for (const { id, start } of findIds(masked)) {
    result += text.slice(done, start) + (replace(id) ?? id);
    done = start + id.length;
  }
  return result + text.slice(done);
}

/**
 * From each entry of `from` to the same entry in `to`, where it has one. An entry that was copied by a merge may name
 * a task by another number, so those ids are left out of the comparison.
 */
export function pairEntries(from: readonly Entry[], to: readonly Entry[]): Map<Entry, Entry> {
  const renumbered = renumberedIds(from, to);
  const exact = ({ revision, time, text }: Entry): string => `${revision} ${time} ${text.replace(/\s+/g, ' ')}`;
  const masked = (entry: Entry): string => replaceIds(exact(entry), (id) => (renumbered.has(nameKey(id)) ? '#' : id));
  const pairs = new Map<Entry, Entry>();
  for (const keyOf of renumbered.size > 0 ? [exact, masked] : [exact]) {
    const taken = new Set(pairs.values());
    const free = new Map<string, Entry[]>();
    for (const entry of to.filter((each) => !taken.has(each))) {
      const key = keyOf(entry);
      if (!free.get(key)?.push(entry)) free.set(key, [entry]);
    }
    for (const entry of from.filter((each) => !pairs.has(each))) {
      const twin = free.get(keyOf(entry))?.shift();
      if (twin) pairs.set(entry, twin);
    }
  }
  return pairs;
}

/** Whether one history holds every entry of another, in whatever order a merge has put them. */
export const includesHistory = (longer: readonly Entry[], shorter: readonly Entry[]): boolean =>
  longer.length >= shorter.length && pairEntries(shorter, longer).size === shorter.length;
