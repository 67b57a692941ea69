import { branchChanges } from '../model/covers';
import { type Entry, eventOf } from '../model/entry';
import type { JudgedPin } from '../model/evidence';
import type { Hashes } from '../model/observations';
import { nothingThere, parsePins } from '../model/pins';
import type { Pin } from '../model/snapshot';

/** The pins on the work that an approval was given to. */
export function reviewedPins(entry: Entry): Pin[] {
  const event = entry.own?.action === 'approve' ? eventOf(entry) : undefined;
  return event?.action === 'approve' ? parsePins(event.reviewed) : [];
}

/** Those that are not known to be as they were. A path that the store did not look at is not in question. */
export const doubtedPins = (pins: readonly Pin[], hashes: Hashes): JudgedPin[] =>
  pins.flatMap((pin): JudgedPin[] => {
    const now = hashes.get(pin.path);
    if (now === 'unchecked') return [{ ...pin, freshness: now }];
    // Once the work is on the main branch, nothing tells its list of files from other people's.
    if (now === undefined || (now ?? [nothingThere]).some((hash) => hash === pin.sha256 || hash === branchChanges))
      return [];
    return [{ ...pin, freshness: now ? 'stale' : 'missing' }];
  });

export interface VerdictOnWork {
  verdict: 'approve' | 'reject';
  owner?: string;
  commit?: string;
  tree?: string;
}

/** The last verdict that recorded what the checkout held. */
export function lastVerdictOnWork(history: readonly Entry[]): VerdictOnWork | undefined {
  const entry = history.findLast(({ own, discarded }) => own?.details.tree && !discarded);
  const event = entry && eventOf(entry);
  if (event?.action !== 'approve' && event?.action !== 'reject') return undefined;
  return { verdict: event.action, owner: event.owner, commit: event.commit, tree: event.tree };
}
