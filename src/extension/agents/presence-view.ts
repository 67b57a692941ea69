import { describeAttendant, type Presence, type Reach } from '../../agents';
import type { Goal } from '../../record';

/** Who is on a goal, in the words that the tree and the panel show. */
export interface PresenceView {
  /** The most recently seen first. */
  agents: string[];
  reach?: Reach;
}

export function presenceViewOf(presence: Presence, goal: Goal, now: Date): PresenceView {
  const agents = presence.on(goal.place).map((attendant) => describeAttendant(attendant, now));
  // A goal that was canceled long ago should not wait for an agent for ever.
  const matters = agents.length > 0 || goal.state === 'paused';
  return { agents, reach: matters ? presence.reachOf(goal) : undefined };
}

/** For the goal's row, which says nothing unless somebody is on it and it is not finished. */
export function presenceInBrief({ agents, reach }: PresenceView, { state }: Goal): string | undefined {
  const [latest, ...others] = agents;
  if (latest === undefined || state === 'satisfied') return undefined;
  return reach?.text ?? (others.length > 0 ? `${latest} +${others.length}` : latest);
}
