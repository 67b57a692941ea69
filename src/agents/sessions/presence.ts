import { formatAge, formatSpan, type Goal, keyOfGoal, type Place } from '../../record';
import { holdEntryOf, holdKey } from './membership';
import { readSessions, type SeenSession } from './storage';

/** A client with sessions on a goal. */
export interface Attendant {
  agent: string;
  sessions: number;
  lastSeen: Date;
}

/** What is known of how far a pause or cancellation has got. It says nothing of commands that were running. */
export interface Reach {
  reached: boolean;
  text: string;
}

const seconds = (ms: number): string => (ms < 60_000 ? `${Math.max(0, Math.round(ms / 1000))} s` : formatSpan(ms));

/** Who was on which goal at one moment. */
export class Presence {
  readonly #byName = new Map<string, SeenSession[]>();

  constructor(sessions: Iterable<SeenSession> = readSessions()) {
    for (const session of [...sessions].sort((a, b) => b.lastSeen.getTime() - a.lastSeen.getTime())) {
      const name = session.goal?.place.name;
      if (name) this.#byName.set(name, [...(this.#byName.get(name) ?? []), session]);
    }
  }

  #sessionsByClient(place: Place): [string, SeenSession[]][] {
    const namesakes = this.#byName.get(place.name) ?? [];
    // A key takes a look at the disk, and most goals have nobody on them.
    const key = namesakes.length > 0 ? keyOfGoal(place) : '';
    const all = namesakes.filter(({ goal }) => goal?.key === key || goal?.place.folder === place.folder);
    return [...new Set(all.map(({ client }) => client))].map((agent) => {
      const own = all.filter(({ client }) => client === agent);
      // A nameless session is one of the named ones, seen through a call that did not say which.
      const named = own.filter(({ session }) => session !== undefined);
      return [agent, named.length > 0 ? named : own];
    });
  }

  /** The most recently seen first. */
  on(place: Place): Attendant[] {
    return this.#sessionsByClient(place).flatMap(([agent, sessions]) =>
      sessions[0] ? { agent, sessions: sessions.length, lastSeen: sessions[0].lastSeen } : [],
    );
  }

  reachOf(goal: Goal): Reach | undefined {
    if (!goal.hold) return undefined;
    const [key, since] = [holdKey(goal), Date.parse(holdEntryOf(goal)?.instant ?? '')];
    const reached = this.#sessionsByClient(goal.place).flatMap(([agent, sessions]) => {
      const times = sessions.flatMap(({ goal: on }) => (on?.stop?.key === key && on.stop.reachedAt) || []);
      if (times.length === 0) return [];
      const part = times.length < sessions.length ? ` (${times.length} of ${sessions.length} sessions)` : '';
      return `${agent}${Number.isNaN(since) ? '' : ` after ${seconds(Math.min(...times) - since)}`}${part}`;
    });
    if (reached.length > 0) return { reached: true, text: `Reached ${reached.join(', ')}` };
    const hold = goal.hold.state === 'paused' ? 'pause' : 'cancellation';
    return { reached: false, text: `No agent has seen this ${hold} yet` };
  }
}

/** "claude-code (2 sessions), seen 3 min ago" */
export const describeAttendant = ({ agent, sessions, lastSeen }: Attendant, now: Date): string =>
  `${agent}${sessions > 1 ? ` (${sessions} sessions)` : ''}, seen ${formatAge(lastSeen, now)}`;
