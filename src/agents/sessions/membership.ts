import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import {
  type Actor,
  type Entry,
  type Goal,
  mayWork,
  needsRecovery,
  personsWords,
  type Place,
  type Problem,
} from '../../record';
import type { Caller } from '../caller';
import { type Membership, type Session, sessionFile, type Stop } from './session';
import { updateSession } from './storage';

export const shortHash = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** Names a goal, whichever worktree or link it is reached by. */
export function goalKey(place: Place): string {
  try {
    return realpathSync.native(place.folder);
  } catch {
    return place.folder;
  }
}

export const problemKey = ({ code, file, message }: Problem): string => shortHash(`${code} ${file} ${message}`);

export const holdEntryOf = ({ hold, history }: Goal): Entry | undefined =>
  history.findLast(({ transition, discarded }) => !discarded && transition?.to === hold?.state);

export function holdKey(goal: Goal): string {
  const entry = holdEntryOf(goal);
  return [goal.hold?.state, entry?.revision, entry?.time].join(' ');
}

const isUnreadable = (goal: Goal): boolean =>
  needsRecovery(goal) || goal.problems.some(({ code }) => code === 'yaml-syntax');

function stopOf(goal: Goal): Stop | undefined {
  const { name, folder } = goal.place;
  const reasons = mayWork(goal).reasons.join('\n');
  if (isUnreadable(goal)) {
    const message =
      `The record of goal ${name} cannot be read, so it is not known whether you may work.\n${reasons}\n` +
      `You may read and repair the files in ${folder}, and nothing else. Restore what they said; do not start them ` +
      'afresh. If you cannot, tell the user.';
    return { kind: 'unreadable', key: goal.hold ? holdKey(goal) : 'unreadable', message };
  }
  if (!goal.hold) return undefined;
  const message =
    `Stop work on goal ${name}. ${reasons}\n` +
    'Record where you stopped with a checkpoint, name anything that is still running, and end your turn. Until the ' +
    'hold is lifted only reading tools, the goal tools and a `mosaic-goal` command on its own will run.';
  return { kind: 'held', key: holdKey(goal), message };
}

/** Brings what is remembered of a goal up to date. What is known of a stop lasts as long as that stop does. */
export function observe(membership: Membership, goal: Goal): void {
  const [earlier, stop] = [membership.stop, stopOf(goal)];
  membership.place = goal.place;
  membership.state = goal.state;
  membership.stop = stop && stop.key === earlier?.key ? { ...earlier, ...stop } : stop;
}

export const isOn = (session: Session, place: Place): boolean => session.goal?.key === goalKey(place);

/** A stopped session stays with its goal until the person has spoken to it. */
export const mayTurnAway = ({ goal }: Session): boolean => !goal?.stop || goal.stop.spokenTo === true;

/** Puts a session on a goal, unless another holds it back. What the person said before this is not news. */
export function takeUp(session: Session, goal: Goal): void {
  const { place, state } = goal;
  if (!isOn(session, place) && mayTurnAway(session)) {
    const told = personsWords(goal).map(({ key }) => shortHash(key));
    session.goal = { place, key: goalKey(place), state, told, problems: goal.problems.map(problemKey) };
  }
  if (!session.goal || !isOn(session, place)) return;
  observe(session.goal, goal);
  delete session.goal.restsOn;
}

/** For presence, a client that names no session counts as one session on each goal. No hook reads that one. */
export const fileOf = ({ client, session }: Caller, place: Place): string =>
  sessionFile(session ?? `${client}~${shortHash(goalKey(place))}`);

/** Notes that an agent changed a goal or read its brief. It does nothing for a person, and never fails. */
export async function noteCall(caller: Actor & Partial<Caller>, goal: Goal, how: 'change' | 'brief'): Promise<void> {
  const { client, session: id } = caller;
  if (client === undefined) return;
  const fresh = { client, session: id };
  await updateSession(fileOf(fresh, goal.place), fresh, (session) => {
    if (how === 'change' || goal.state === 'active' || isOn(session, goal.place)) takeUp(session, goal);
    const stop = isOn(session, goal.place) && session.goal?.stop;
    // Both answers give the goal's state.
    if (stop) stop.reachedAt ??= Date.now();
  });
}
