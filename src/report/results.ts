import type { Goal } from '../record';

/** What an action that went through tells its caller. */
export interface Done extends Pick<Goal, 'id' | 'revision' | 'state' | 'stateReason'> {
  ok: true;
  path: string;
  /** What the history entry is about, such as the id given to a new task or intent. */
  subject: string;
  authority?: 'direct' | 'relayed';
  notices: string[];
}

export function doneOf({ goal, notices }: { goal: Goal; notices: string[] }): Done {
  const { id, revision, state, stateReason, place, history } = goal;
  const { subject = '', authority } = history.findLast((entry) => entry.own)?.own ?? {};
  return { ok: true, id, path: place.path, revision, state, stateReason, subject, authority, notices };
}
