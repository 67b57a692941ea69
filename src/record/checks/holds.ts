import type { Entry } from '../model/entry';
import type { Goal, Hold } from '../model/goal';
import type { Location } from '../model/location';
import type { Snapshot } from '../model/snapshot';
import { isHold, type State } from '../model/states';
import { markDiscarded } from './reconciliation';
import { replay } from './replay';
import type { WorkingState } from './replay/holds';

/** The state that guards use: a standing hold, else what the snapshot says. An unreadable state stays unknown. */
export function heldState(recorded: State, history: Entry[]): State {
  return recorded === 'unknown' ? recorded : (replay(markDiscarded(history)).hold?.state ?? recorded);
}

export function holdOf(snapshot: Snapshot, history: readonly Entry[], stateLocation: Location): Hold | null {
  const { state, stateReason, revision } = snapshot;
  const { hold } = replay(history);
  if (!hold) return isHold(state) ? { state, reason: stateReason, overridden: false, location: stateLocation } : null;
  const { entry } = hold;
  const merelyBehind = revision !== null && entry.revision !== null && revision < entry.revision;
  const contradicted = state !== hold.state && state !== 'unknown' && !merelyBehind;
  return {
    state: hold.state,
    reason: (state === hold.state && stateReason) || entry.reason || entry.summary,
    overridden: contradicted || hold.overriddenBy !== undefined,
    location: entry.location,
  };
}

/** Where lifting a hold leads: the last working state that history names, and its reason ('' if none is known). */
export function stateBeforeHold(goal: Pick<Goal, 'history' | 'recordedState' | 'stateReason' | 'wait'>): WorkingState {
  const { working } = replay(goal.history);
  if (working.state === 'waiting' && working.answered && !goal.wait) return { state: 'active', reason: '' };
  const stillRecorded = goal.recordedState === working.state && goal.stateReason !== '';
  return stillRecorded ? { ...working, reason: goal.stateReason } : working;
}

/** A goal is satisfied from active or waiting, or from a pause of one of those. */
export function mayClose(goal: Goal): boolean {
  const state = goal.state === 'paused' ? stateBeforeHold(goal).state : goal.state;
  return state === 'active' || state === 'waiting';
}

/** GOAL.md is older than a hold of ours, and lacks nothing else: writing the hold again settles the disagreement. */
export function lacksOnlyHold({ disagreement, history }: Goal): boolean {
  if (disagreement?.kind !== 'history-ahead') return false;
  return history
    .filter(({ revision, discarded }) => !discarded && (revision ?? 0) > disagreement.agreedRevision)
    .every(({ own }) => own?.action === 'pause');
}
