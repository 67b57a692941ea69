import { type Entry, isDirect, relayingAgent } from '../../model/entry';
import type { Event } from '../../model/events';
import { nameKey } from '../../model/ids';
import { isHold } from '../../model/states';
import { type Moment, saw } from './lineage';

/** What a relayed entry decided, such that the person's own later word on the same matter settles it. */
function matterOf({ transition }: Entry, event: Event | undefined): string | undefined {
  if (event?.action === 'approve' || event?.action === 'reject') return `verdict ${nameKey(event.owner ?? '')}`;
  if (event?.action === 'budget') return `limit ${nameKey(event.unit ?? '')}`;
  if (event?.action === 'merge') return undefined;
  return transition && (isHold(transition.from) || isHold(transition.to)) ? 'hold' : undefined;
}

/** What agents did in the user's name. */
export class Relays {
  /** Not yet confirmed, oldest first, each with its matter. */
  readonly pending = new Map<Entry, string | undefined>();
  readonly confirmed = new Set<Entry>();
  /** What can be confirmed. Entries of two branches may share a revision, and only those that were seen count. */
  readonly #indirect = new Map<Entry, Moment>();

  take(moment: Moment, event?: Event): void {
    const { entry } = moment;
    if (!entry.own) return;
    if (!isDirect(entry)) {
      if (entry.own.authority !== 'relayed' && !entry.transition) return;
      this.#indirect.set(entry, moment);
      // The first release asked for no confirmation, and its records must not start to.
      // An answer authorizes nothing, so it is only marked.
      if (entry.own.details.link && relayingAgent(entry) && event?.action !== 'answer')
        this.pending.set(entry, matterOf(entry, event));
      return;
    }
    const wasSeen = (earlier: Entry): boolean => saw(moment, this.#indirect.get(earlier) ?? moment);
    if (event?.action === 'confirm') {
      const named = [...this.#indirect.keys()].filter(({ revision }) => event.confirmed?.includes(String(revision)));
      for (const each of named.filter(wasSeen)) {
        this.pending.delete(each);
        this.confirmed.add(each);
      }
    }
    const matter = this.pending.size > 0 && matterOf(entry, event);
    if (!matter) return;
    for (const [each, about] of this.pending) if (about === matter && wasSeen(each)) this.pending.delete(each);
  }
}
