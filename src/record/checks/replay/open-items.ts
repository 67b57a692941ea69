import type { Entry } from '../../model/entry';
import type { Event } from '../../model/events';
import { nameKey } from '../../model/ids';
import { type Moment, saw } from './lineage';

export interface OpenItem {
  id: string;
  /** The entry that opened it. */
  entry: Entry;
}

/** What one kind of event opens under an id and another closes: an intent and its result, a question and its answer. */
export class OpenItems {
  /** By name key. An id is open twice only where two branches each used it. */
  readonly #open = new Map<string, (OpenItem & { moment: Moment })[]>();

  constructor(
    private readonly opener: Event['action'],
    private readonly closer: Event['action'],
  ) {}

  get items(): OpenItem[] {
    return [...this.#open.values()].flatMap((namesakes) => namesakes.slice(-1));
  }

  take(moment: Moment, event?: Event): void {
    if (event?.action !== this.opener && event?.action !== this.closer) return;
    const { entry } = moment;
    const id = entry.own?.subject ?? '';
    const left = this.#open.get(nameKey(id))?.filter((item) => !saw(moment, item.moment)) ?? [];
    if (event.action === this.opener) left.push({ id, entry, moment });
    if (left.length > 0) this.#open.set(nameKey(id), left);
    else this.#open.delete(nameKey(id));
  }
}
