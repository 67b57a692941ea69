import type { Entry } from '../../model/entry';
import type { Event } from '../../model/events';
import { sum, unitKey } from '../../model/meter';
import { type Moment, saw, startsFork } from './lineage';

export interface Spent {
  unit: string;
  total: number;
  /** The last entry that added to it. */
  entry: Entry;
  /** GOAL.md may not count less. The first release let a hand edit lower the figure, so there only a fork binds. */
  binding: boolean;
}

export class Spending {
  /** By unit key. */
  readonly totals = new Map<string, Spent & { moment: Moment; forked: boolean }>();

  take(moment: Moment, event?: Event): void {
    if (startsFork(moment)) for (const spent of this.totals.values()) spent.binding ||= !saw(moment, spent.moment);
    if (event?.action === 'restore' && event.outcome === 'discarded') this.totals.clear();
    if (event?.action !== 'spend' || event.total === undefined) return;
    const { amount = 0, unit = '' } = event;
    const earlier = this.totals.get(unitKey(unit));
    // One branch says "spent 6, in all 6" and the other "spent 5, in all 5": that is 11.
    const forked = earlier !== undefined && (earlier.forked || !saw(moment, earlier.moment));
    const total = forked ? Math.max(event.total, sum(earlier.total, amount)) : event.total;
    this.totals.set(unitKey(unit), {
      unit,
      total,
      entry: moment.entry,
      binding: forked || moment.linked,
      moment,
      forked,
    });
  }
}
