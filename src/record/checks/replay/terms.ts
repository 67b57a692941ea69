import type { Event } from '../../model/events';
import { nameKey } from '../../model/ids';
import { unitKey } from '../../model/meter';
import { type Moment, saw, startsFork } from './lineage';

/** The last word that one of our entries had on one part of the goal. */
export type Term = {
  /** A criterion's id, `objective`, `scope`, a budget's unit, or the writer's name. */
  id: string;
  moment: Moment;
  /** An entry further down was decided without it. */
  missed?: boolean;
  /** A later hand-written entry speaks of the criterion, and may have changed it on purpose. */
  discussed?: boolean;
} & (
  | { kind: 'added' | 'reworded'; /** Absent in entries of the first release. */ text?: string; replaces: string[] }
  | { kind: 'removed'; replaces: string[] }
  | { kind: 'reset' }
  | { kind: 'writer' }
  | { kind: 'limit'; limit: number }
);

const resetKey = (id: string): string => `reset ${nameKey(id)}`;

const withdrawsProof = (event: Event): boolean =>
  event.action === 'unverify' || event.action === 'reopen' || (event.action === 'verify' && event.status === 'failed');

/** What our entries have laid down or taken back, so that a GOAL.md which lacks it can be told. */
export class Terms {
  readonly standing = new Map<string, Term>();
  /** The rule for signing off, if an entry has set one. */
  signOff?: string;

  take(moment: Moment, event?: Event): void {
    const { standing } = this;
    if (standing.size > 0) this.#notice(moment);
    if (!event) return;
    // Whoever merged or discarded has seen the record whole, and left it as it is meant to be.
    if (event.action === 'merge' || (event.action === 'restore' && event.outcome === 'discarded')) standing.clear();
    if ('signOff' in event) this.signOff = event.signOff ?? this.signOff;
    if ('limit' in event && event.limit !== undefined) {
      const { limit, unit = '' } = event;
      standing.set(`limit ${unitKey(unit)}`, { kind: 'limit', id: unit, limit, moment });
    }
    if (event.action === 'handoff' && event.writer)
      standing.set('the writer', { kind: 'writer', id: event.writer, moment });
    const subject = moment.entry.own?.subject;
    if (event.action === 'amend' || event.action === 'restore') this.#amend(moment, event);
    else if (subject && withdrawsProof(event)) standing.set(resetKey(subject), { kind: 'reset', id: subject, moment });
    else if (event.action === 'verify' || event.action === 'approve')
      for (const id of moment.entry.ids) standing.delete(resetKey(id));
  }

  #notice(moment: Moment): void {
    if (startsFork(moment)) for (const term of this.standing.values()) term.missed ||= !saw(moment, term.moment);
    if (moment.entry.own) return;
    for (const id of moment.entry.ids) {
      const term = this.standing.get(nameKey(id));
      if (term) term.discussed = true;
    }
  }

  #amend(moment: Moment, event: Extract<Event, { action: 'amend' | 'restore' }>): void {
    const { standing } = this;
    const { replaces = [] } = event;
    const word = (kind: 'added' | 'reworded', id: string, text?: string): void => {
      const earlier = standing.get(nameKey(id));
      const older = text && earlier && 'replaces' in earlier ? earlier.replaces.slice(-20) : [];
      standing.set(nameKey(id), { kind, id, text, replaces: [...older, ...replaces], moment });
    };
    if (event.action === 'restore') for (const term of standing.values()) term.missed &&= term.kind !== 'reset';
    for (const id of event.removed ?? []) standing.set(nameKey(id), { kind: 'removed', id, replaces, moment });
    for (const id of event.reset ?? []) standing.set(resetKey(id), { kind: 'reset', id, moment });
    for (const field of ['objective', 'scope'] as const) if (event[field]) word('reworded', field, event[field]);
    for (const kind of ['added', 'reworded'] as const) {
      for (const item of event[kind] ?? []) {
        const [id = ''] = item.split(' ', 1);
        word(kind, id, item.slice(id.length + 1) || undefined);
      }
    }
  }
}
