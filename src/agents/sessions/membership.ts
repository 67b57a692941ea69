import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import {
  type Actor,
  type Entry,
  type Goal,
  keyOfGoal,
  loadGoal,
  noContents,
  mayWork,
  needsRecovery,
  personsWords,
  type Place,
  type Problem,
} from '../../record';
import type { Caller } from '../caller';
import { type Membership, readSession, type Session, sessionFile, type Stop } from './session';
import { updateSession } from './storage';

export const shortHash = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** The same for a workspace in every worktree. */
export const workspaceKey = (root: string): string =>
  keyOfGoal({ root, workspace: root, folder: root, path: '', name: '' });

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
      'afresh. If git took them away, `git stash pop`, `git switch -` and `git merge --abort` will run, each by itself. ' +
      'If you cannot repair them, tell the user.';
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
  membership.place = { ...goal.place, here: undefined };
  membership.key = keyOfGoal(goal.place);
  membership.state = goal.state;
  membership.stop = stop && stop.key === earlier?.key ? { ...earlier, ...stop } : stop;
}

export const isOn = (session: Session, place: Place): boolean => session.goal?.key === keyOfGoal(place);

/** A stopped session stays with its goal until the person has spoken to it. */
const mayTurnAway = ({ goal }: Session): boolean => !goal?.stop || goal.stop.spokenTo === true;

function turnAway(session: Session): void {
  const { goal, left = [] } = session;
  if (goal?.stop) {
    session.left = [
      ...left.filter(({ key }) => key !== goal.key),
      { place: goal.place, key: goal.key, stop: goal.stop },
    ];
  }
  delete session.goal;
}

/** Puts a session on a goal, unless another holds it back. What the person said before this is not news. */
export function takeUp(session: Session, goal: Goal, knownProblems = goal.problems): void {
  const { place, state } = goal;
  if (!isOn(session, place) && mayTurnAway(session)) {
    turnAway(session);
    const told = personsWords(goal).map(({ key }) => shortHash(key));
    session.goal = { place, key: keyOfGoal(place), state, told, problems: knownProblems.map(problemKey) };
  }
  if (!session.goal || !isOn(session, place)) return;
  observe(session.goal, goal);
  delete session.goal.restsOn;
}

/** For presence, a client that names no session counts as one session on each goal. No hook reads that one. */
const fileOf = ({ client, session }: Caller, place: Place): string =>
  sessionFile(session ?? `${client}~${shortHash(keyOfGoal(place))}`);

/** Notes that an agent changed a goal or read its brief. It does nothing for a person, and never fails. */
export async function noteCall(caller: Actor, goal: Goal, how: 'change' | 'brief'): Promise<void> {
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

/** Takes a session off the goal that is named, by id or by path. False if it is on that goal and has to stay. */
export function leaveGoal(session: Session, name: string | undefined): boolean {
  if (!session.goal || basename(name ?? '') !== session.goal.place.name) return true;
  if (!mayTurnAway(session)) return false;
  turnAway(session);
  return true;
}

/** A hook has done this already, if there is one, and is the only way for a call that names no session. */
export async function leave({ session: id }: Actor, name: string): Promise<boolean> {
  const earlier = id === undefined ? undefined : readSession(sessionFile(id));
  if (id === undefined || !earlier?.goal) return true;
  const { place } = earlier.goal;
  return updateSession(sessionFile(id), earlier, async (session) => {
    // The goal may have been paused since the session last saw it.
    if (session.goal) observe(session.goal, await loadGoal(place, { contents: noContents }));
    return leaveGoal(session, name);
  });
}
