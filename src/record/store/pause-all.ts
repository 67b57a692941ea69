import type { Actor } from '../model/change';
import type { Goal, Place } from '../model/goal';
import { isWorking } from '../model/states';
import { noContents } from './content/contents';
import { loadGoal } from './read/load';
import type { Outcome } from './write/outcome';
import { perform } from './write/perform';

export interface NotPaused {
  place: Place;
  id: string;
  why: string;
  /** It needed a pause, and did not get one in every copy. Otherwise it is waiting or blocked, and may become active later. */
  failed: boolean;
}

export interface PauseAll {
  paused: Goal[];
  /** Goals that were paused or closed already are in neither list. */
  notPaused: NotPaused[];
  /** One for each pause that was tried. */
  outcomes: Outcome[];
}

interface Options {
  actor: Actor;
  input?: Record<string, unknown>;
  /** Called once for each place, for a progress bar. */
  onEach?(): void;
}

/**
 * An agent that reads only GOAL.md works on while it says active. A state that cannot be read may be active, and so may
 * that of a copy which has diverged.
 */
export const needsPause = ({
  state,
  recordedState,
  copies,
}: Pick<Goal, 'state' | 'recordedState' | 'copies'>): boolean =>
  state === 'active' ||
  state === 'unknown' ||
  (state === 'paused' && recordedState === 'active') ||
  (isWorking(state) && Boolean(copies?.diverged.length));

/** Pauses every goal that is active when its turn comes, whatever the caller saw earlier. */
export async function pauseAll(places: readonly Place[], { actor, input, onEach }: Options): Promise<PauseAll> {
  const reason = `${actor.agent ?? 'The user'} paused all active goals.`;
  const result: PauseAll = { paused: [], notPaused: [], outcomes: [] };

  /** Gives the goal if it is left in a state from which it could wake. */
  async function visit(place: Place): Promise<Goal | undefined> {
    const goal = await loadGoal(place, { contents: noContents });
    const mayBeActiveApart = goal.state === 'paused' && Boolean(goal.copies?.diverged.length);
    if (!needsPause(goal) && !mayBeActiveApart) return isWorking(goal.state) ? goal : undefined;
    const outcome = await perform(place, { action: 'pause', input: { reason, ...input }, actor });
    // Someone else has paused or closed it meanwhile.
    if (!outcome.ok && outcome.unmet.some(({ code }) => code === 'wrong-state')) return undefined;
    result.outcomes.push(outcome);
    if (outcome.ok) {
      result.paused.push(outcome.goal);
      const why = outcome.unreached?.join(' ');
      if (why)
        result.notPaused.push({
          place,
          id: place.name,
          why: `Only some of its copies are paused. ${why}`,
          failed: true,
        });
    } else {
      const why = outcome.unmet.map(({ message }) => message).join(' ') || outcome.message;
      result.notPaused.push({ place, id: place.name, why, failed: true });
    }
    return undefined;
  }

  const resting: Place[] = [];
  for (const place of places) {
    if (await visit(place)) resting.push(place);
    onEach?.();
  }
  // One of these may have woken while the others were being paused.
  for (const place of resting) {
    const goal = await visit(place);
    if (goal) result.notPaused.push({ place, id: place.name, why: `It is ${goal.state}.`, failed: false });
  }
  return result;
}
