import { type Entry, isDirect, type Transition } from '../../model/entry';
import type { Event } from '../../model/events';
import type { Hold } from '../../model/goal';
import { isHold, isWorking, type workingStates } from '../../model/states';
import { type Moment, saw } from './lineage';

export interface StandingHold {
  state: Hold['state'];
  /** The entry that set the hold, or last restored it. */
  entry: Entry;
  /** The person set it themselves. */
  direct: boolean;
  /** A later transition that took no notice of the hold. */
  overriddenBy?: Entry;
  /** An entry further down that would lift the hold, had it not been decided before it. */
  lateLift?: Entry;
}
type Placed = StandingHold & { moment: Moment };

export interface WorkingState {
  state: (typeof workingStates)[number];
  /** Empty if the history does not say. */
  reason: string;
  /** A rejection has ended the wait that the hold interrupted. */
  handedBack?: true;
  /** A question was answered during the hold, which may have ended that wait. */
  answered?: true;
}

/** An agent may leave the revision as it found it, so its entry can follow a hold under the same number. */
const knew = (moment: Moment, { moment: hold, lateLift }: Placed): boolean =>
  saw(moment, hold) || (!moment.entry.own && !lateLift && moment.entry.revision === hold.entry.revision);

export class Holds {
  /** The transitions that took effect, which those against a hold did not. */
  readonly transitions: (Transition & { entry: Entry })[] = [];
  /** A hold that the person set and someone else lifted, with no sign of the person since. */
  relayedResume?: { hold: StandingHold; entry: Entry };
  /** Where lifting a hold leads. */
  working: WorkingState = { state: 'active', reason: '' };
  /** Several only where branches each set their own. */
  #standing: Placed[] = [];

  /** A cancellation is the stronger hold. */
  get current(): StandingHold | undefined {
    return this.#standing.findLast(({ state }) => state === 'canceled') ?? this.#standing.at(-1);
  }

  take(moment: Moment, event?: Event): void {
    const { entry } = moment;
    if (isDirect(entry)) this.relayedResume = undefined;
    if (event?.action === 'reject' && moment.linked && this.current && this.working.state === 'waiting')
      this.working = { state: 'active', reason: entry.reason, handedBack: true };
    if (event?.action === 'answer' && this.current) this.working = { ...this.working, answered: true };
    if (entry.transition) this.#move(moment, entry.transition);
  }

  #move(moment: Moment, { from, to }: Transition): void {
    const { entry } = moment;
    const hold = this.current;
    const unseen = this.#standing.filter((each) => !knew(moment, each));
    const keepsHold = to === hold?.state || to === 'canceled';
    if (hold && !keepsHold && from !== hold.state) {
      // What we wrote on another branch could not have known of the hold, and the merged snapshot decides.
      if (!moment.linked || unseen.length === 0) hold.overriddenBy = entry;
      // Confirming the resume accepts where this entry went.
      if (isWorking(to)) this.working = { state: to, reason: entry.reason };
      return;
    }
    if (unseen.length > 0 && !keepsHold) {
      this.#standing = unseen;
      for (const each of unseen) each.lateLift = entry;
      return;
    }

    this.transitions.push({ from, to, entry });
    if (hold?.direct && !isHold(to) && !isDirect(entry)) this.relayedResume = { hold, entry };
    const direct = isDirect(entry) || hold?.direct === true;
    this.#standing = isHold(to) ? [...unseen.slice(-1), { state: to, entry, direct, moment }] : [];
    if (isWorking(to)) this.working = { state: to, reason: entry.reason };
    // Blocked, paused, overridden to active, paused again: a resume must lead back to blocked, not to active.
    else if (isWorking(from) && (!hold || entry.own?.action === 'merge')) {
      const known = from === this.working.state ? this.working.reason : '';
      this.working = { state: from, reason: entry.own?.details.earlierReason ?? known };
    }
  }
}
