import { decide } from '../../actions';
import { writeEdit } from '../../format';
import type { Goal } from '../../model/goal';
import type { Sources } from '../read/sources';
import type { Target } from './commit';
import { cannot, refusal, type Request, Stop } from './outcome';
import { targetOf } from './plan';

export interface LonePause {
  target: Target;
  text: string;
  notices: string[];
}

/**
 * A pause where there is no history to append to. GOAL.md alone holds it, so nothing is recreated, and its raised
 * revision makes the goal ask to be reconciled once the history is back. Other worktrees would never learn of it.
 */
export function planLonePause({ files }: Sources, goal: Goal, request: Request): LonePause | undefined {
  const { action, input, actor } = request;
  const { place } = goal;
  if (action !== 'pause' || files.history.text !== undefined || goal.copies) return undefined;
  const decision = decide(action, goal, input, { actor, now: new Date(), place, pinned: new Map() });
  if (!decision.ok) throw new Stop(decision.kind, decision.message, decision.unmet);

  const headline = cannot(request, place);
  const target = targetOf(files.goal, 0, headline);
  const written = writeEdit(
    { goal: target, tasks: null, history: { ...files.history, text: '' } },
    decision.edit,
    place,
  );
  if (!written.ok) throw refusal(headline, written.unmet);
  const notice = `Only GOAL.md records this pause, as ${files.history.file} cannot be read. Restore it, then reconcile.`;
  return { target, text: written.goal, notices: [...decision.notices, notice] };
}
