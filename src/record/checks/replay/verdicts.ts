import type { Entry } from '../../model/entry';
import type { Event } from '../../model/events';
import { nameKey } from '../../model/ids';
import type { Location } from '../../model/location';
import { type Moment, saw } from './lineage';

export interface Verdict {
  verdict: 'approve' | 'reject';
  /** Empty where a hand-written entry names nobody. */
  owner: string;
  moment: Moment;
  location: Location;
  /** What the verdict was about, if we recorded it. */
  basis?: string;
}

export class Verdicts {
  /** By name key: each owner's last verdict. */
  readonly given = new Map<string, Verdict>();
  /** The owners for whom we have recorded a verdict. */
  readonly recorded = new Map<string, string>();
  /** By name key: the position of the last entry that made the owner's approval stale. */
  readonly outdated = new Map<string, number>();
  /** The position of the last of our entries that changed what there is to judge. */
  lastWork = -1;
  /** The first handoff, which says who the writer was at the start. */
  firstHandoff?: Entry;

  take(moment: Moment, event?: Event): void {
    const { entry, index } = moment;
    for (const mark of entry.verdicts ?? []) this.#give({ ...mark, moment });
    for (const name of entry.own?.details.staleApprovals?.split(',') ?? []) this.outdated.set(nameKey(name), index);
    switch (event?.action) {
      case 'approve':
      case 'reject':
        if (!event.owner) return;
        this.recorded.set(nameKey(event.owner), event.owner);
        return this.#give({ ...event, verdict: event.action, owner: event.owner, moment, location: entry.location });
      case 'verify':
      case 'unverify':
      case 'reopen':
        this.lastWork = index;
        return;
      case 'handoff':
        this.firstHandoff ??= entry;
    }
  }

  /** An approval does not answer an objection that it never saw. */
  #give(verdict: Verdict): void {
    const earlier = this.given.get(nameKey(verdict.owner));
    if (earlier?.verdict === 'reject' && !saw(verdict.moment, earlier.moment)) return;
    this.given.set(nameKey(verdict.owner), verdict);
  }
}
