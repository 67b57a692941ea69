import type { Entry } from '../model/entry';
import { type Goal, type Hold, locationOf } from '../model/goal';
import { isWorking } from '../model/states';
import type { Attention } from './attention';
import { needsRecovery } from './damage';
import { excerpt } from './phrases';

/**
 * What a host remembers of a hold that the person set. When all three files are put back, as `git stash` does, the
 * record is sound and has no trace of the hold, so only this shows that it is gone.
 */
export interface HoldMark {
  state: Hold['state'];
  reason: string;
  /** The time of its entry, as written. */
  time: string;
}

const isPersons = ({ own }: Entry): boolean => own?.actor === 'user' || own?.authority !== undefined;

function markOf({ hold, history }: Goal): HoldMark | undefined {
  const entry = hold && history.findLast(({ transition, discarded }) => transition?.to === hold.state && !discarded);
  return hold && entry && isPersons(entry) ? { state: hold.state, reason: hold.reason, time: entry.time } : undefined;
}

const isOnRecord = (mark: HoldMark, { history }: Goal): boolean =>
  history.some(({ time, transition }) => time === mark.time && transition?.to === mark.state);

/** What a host should keep after seeing the goal. A hold is let go only once history shows it and its end. */
export function holdToRemember(earlier: HoldMark | undefined, goal: Goal): HoldMark | undefined {
  if (needsRecovery(goal)) return earlier;
  if (goal.hold) return markOf(goal) ?? earlier;
  return earlier && isOnRecord(earlier, goal) ? undefined : earlier;
}

const words = {
  paused: { title: 'Your pause is gone', label: 'Restore Pause', action: 'pause' },
  canceled: { title: 'Your cancellation is gone', label: 'Restore Cancellation', action: 'cancel' },
};

export function lostHold(mark: HoldMark | undefined, goal: Goal): Attention | undefined {
  if (!mark || goal.hold || !isWorking(goal.state) || needsRecovery(goal) || isOnRecord(mark, goal)) return undefined;
  const { title, label, action } = words[mark.state];
  return {
    key: `hold-gone:${mark.time}`,
    kind: 'hold-overridden',
    title,
    why:
      `You ${mark.state} this goal ("${excerpt(mark.reason, 120)}"), and it is ${goal.state} again with no trace of ` +
      'that. Earlier files were put back, as git stash or a checkout does.',
    steps: [{ label, action, input: { reason: mark.reason || undefined } }],
    location: locationOf(goal, 'state'),
    settling: false,
  };
}
