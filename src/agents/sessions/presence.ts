import { agentOf, formatAge, formatSpan, type Goal, keyOfGoal, type Place } from '../../record';
import { holdEntryOf, holdKey } from './membership';
import type { Tie } from './session';
import { readSessions, type SeenSession } from './storage';

/** A client with sessions on a goal. */
export interface Attendant {
  agent: string;
  sessions: number;
  lastSeen: Date;
}

/** What is known of how far a pause or cancellation has got. It says nothing of commands that were running. */
export interface Reach {
  /** Every session that may be at work has been told. */
  reached: boolean;
  text: string;
}

const seconds = (ms: number): string => (ms < 60_000 ? `${Math.max(0, Math.round(ms / 1000))} s` : formatSpan(ms));

/** No hook tells us that a session has ended, so one that has been silent this long is no longer counted or awaited. */
const endedAfterMs = 60 * 60 * 1000;

/** One session's tie to one goal. */
interface Visit extends Tie, Pick<SeenSession, 'client' | 'session' | 'lastSeen'> {
  hasLeft: boolean;
}

const visitsOf = ({ client, session, lastSeen, goal, left = [] }: SeenSession): Visit[] =>
  [...(goal ? [goal] : []), ...left.filter(({ key }) => key !== goal?.key)].map((tie) => ({
    ...tie,
    client,
    session,
    lastSeen,
    hasLeft: tie !== goal,
  }));

const wasRunning = ({ hasLeft, lastSeen }: Visit, time: number): boolean =>
  !hasLeft && time - lastSeen.getTime() < endedAfterMs;

/** Who was on which goal at one moment. */
export class Presence {
  readonly #byName = new Map<string, Visit[]>();

  constructor(sessions: Iterable<SeenSession> = readSessions()) {
    for (const visit of [...sessions].sort((a, b) => b.lastSeen.getTime() - a.lastSeen.getTime()).flatMap(visitsOf)) {
      const { name } = visit.place;
      this.#byName.set(name, [...(this.#byName.get(name) ?? []), visit]);
    }
  }

  #visitsByClient(place: Place): [string, Visit[]][] {
    const namesakes = this.#byName.get(place.name) ?? [];
    // A key takes a look at the disk, and most goals have nobody on them.
    const key = namesakes.length > 0 ? keyOfGoal(place) : '';
    const all = namesakes.filter((visit) => visit.key === key || visit.place.folder === place.folder);
    return [...new Set(all.map(({ client }) => client))].map((agent) => {
      const own = all.filter(({ client }) => client === agent);
      // A nameless session is one of the named ones, seen through a call that did not say which.
      const named = own.filter(({ session }) => session !== undefined);
      return [agent, named.length > 0 ? named : own];
    });
  }

  /** The most recently seen first. */
  on(place: Place): Attendant[] {
    return this.#visitsByClient(place)
      .flatMap(([agent, visits]) => {
        const lastSeen = visits.find(({ hasLeft }) => !hasLeft)?.lastSeen;
        if (!lastSeen) return [];
        return { agent, sessions: visits.filter((visit) => wasRunning(visit, lastSeen.getTime())).length, lastSeen };
      })
      .sort((a, b) => b.lastSeen.getTime() - a.lastSeen.getTime());
  }

  reachOf(goal: Goal): Reach | undefined {
    if (!goal.hold) return undefined;
    const entry = holdEntryOf(goal);
    const [key, since] = [holdKey(goal), Date.parse(entry?.instant ?? '')];
    const reachedAt = ({ stop }: Visit): number | undefined => (stop?.key === key ? stop.reachedAt : undefined);
    const clients = this.#visitsByClient(goal.place).map(([agent, visits]) => ({
      agent,
      times: visits.flatMap((visit) => reachedAt(visit) ?? []),
      awaited: visits.filter((visit) => !reachedAt(visit) && wasRunning(visit, since || Date.now())).length,
    }));
    const reached = clients.flatMap(({ agent, times, awaited }) => {
      if (times.length === 0) return [];
      const part = awaited > 0 ? ` (${times.length} of ${times.length + awaited} sessions)` : '';
      return `${agent}${Number.isNaN(since) ? '' : ` after ${seconds(Math.min(...times) - since)}`}${part}`;
    });
    const awaitsNone = clients.every(({ awaited }) => awaited === 0);
    if (reached.length === 0) {
      // An agent that recorded the hold has seen it, though no session of ours may tell of that.
      const byAgent = entry && agentOf(entry);
      if (byAgent && awaitsNone) return undefined;
      const hold = goal.hold.state === 'paused' ? 'pause' : 'cancellation';
      return { reached: false, text: `No ${byAgent ? 'other ' : ''}agent has seen this ${hold} yet` };
    }
    const others = clients.filter(({ times, awaited }) => times.length === 0 && awaited > 0).map(({ agent }) => agent);
    return {
      reached: awaitsNone,
      text: `Reached ${reached.join(', ')}${others.length > 0 ? `; not yet ${others.join(', ')}` : ''}`,
    };
  }
}

/** "claude-code (2 sessions), seen 3 min ago" */
export const describeAttendant = ({ agent, sessions, lastSeen }: Attendant, now: Date): string =>
  `${agent}${sessions > 1 ? ` (${sessions} sessions)` : ''}, seen ${formatAge(lastSeen, now)}`;
