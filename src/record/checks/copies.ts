import type { Actor, Unmet } from '../model/change';
import { agentOf, type Entry, isDirect } from '../model/entry';
import { type Goal, type Hold, locationOf } from '../model/goal';
import { startOf } from '../model/location';
import { type Copies, type Copy, describeCopy } from '../model/place';
import { problem } from '../model/problem';
import { listed } from './phrases';

export interface HoldElsewhere extends Pick<Hold, 'state' | 'reason'> {
  copy: Copy;
}

/** What the store found in the other checkouts of a goal. */
export interface Elsewhere {
  copies: Copies;
  holds: HoldElsewhere[];
  unread: { copy: Copy; cause: string }[];
}

/** Written through one of our hosts by the person, or with no agent named or detected. */
export const isByUser = (entry: Entry): boolean => entry.own !== undefined && (isDirect(entry) || !agentOf(entry));

export const isAgent = ({ agent, client, direct }: Actor): boolean => !direct && Boolean(agent ?? client);

export const describeDiverged = ({ read, diverged }: Copies): string =>
  `This goal has been changed separately in ${listed([read, ...diverged].map(describeCopy), 4)}.`;

/** The other side may have added a criterion, or failed one. */
export function unmetForCopies({ copies }: Goal): Unmet[] {
  if (!copies?.diverged.length) return [];
  const step = { label: 'Merge', action: 'merge' };
  return [{ code: 'copies-diverged', message: describeDiverged(copies), remedy: 'Merge the copies first.', step }];
}

/** A goal as read from one copy, with what the others add. A hold in any of them holds. */
export function withCopies(goal: Goal, { copies, holds, unread }: Elsewhere): Goal {
  const state = locationOf(goal, 'state');
  const strongest = holds.find((each) => each.state === 'canceled') ?? holds[0];
  const held = strongest?.state !== goal.state && goal.state !== 'unknown' ? strongest : undefined;
  const problems = [...goal.problems];
  if (held)
    problems.push(
      problem(
        'held-elsewhere',
        state,
        `The goal is ${held.state} in ${describeCopy(held.copy)}, which holds here too.`,
      ),
    );
  if (copies.diverged.length > 0) {
    const last = goal.history.at(-1)?.location ?? startOf(goal.files.history);
    const remedy = `Merge the copies, as with "mosaic-goal merge ${goal.id}".`;
    const fixes = [{ title: 'Merge the copies', action: 'merge' }];
    problems.push(problem('copies-diverged', last, `${describeDiverged(copies)} ${remedy}`, { fixes }));
  }
  for (const { copy, cause } of unread) {
    const message = `The copy in ${describeCopy(copy)} is not compared: ${cause}. It may be newer than this one.`;
    problems.push(problem('copy-unread', startOf(goal.files.goal), message));
  }
  return {
    ...goal,
    place: copies.own.place,
    copies,
    problems,
    ...(held && {
      state: held.state,
      hold: { state: held.state, reason: held.reason, overridden: false, location: state },
    }),
  };
}
