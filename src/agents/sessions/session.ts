// Every hook call loads this file, so it imports nothing but Node's own modules.
import { readFileSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { Place, State } from '../../record';
import type { Caller } from '../caller';

/** Why a session may not work. */
export interface Stop {
  kind: 'held' | 'unreadable';
  /** Tells one hold from the next. */
  key: string;
  /** What the agent is told. */
  message: string;
  /** When it was first told, in milliseconds. */
  reachedAt?: number;
  /** The person has spoken to the session since, so it may turn to something else. */
  spokenTo?: boolean;
}

/** A session's being on a goal. */
export interface Membership {
  place: Place;
  /** The same in every worktree. */
  key: string;
  state: State;
  /** The keys of the news that it has had. */
  told: string[];
  /** The keys of the problems that it knows of. */
  problems: string[];
  stop?: Stop;
  /** The files that the above rests on, with their stamps. While these stand, there is nothing new to say. */
  restsOn?: Record<string, string>;
}

export type Tie = Pick<Membership, 'place' | 'key' | 'stop'>;

export interface Session extends Caller {
  /** The workspace in which a hook last fired for it. */
  hookedIn?: string;
  goal?: Membership;
  /** The held goals that it has turned away from, so that their pause still shows as having reached it. */
  left?: Tie[];
  /** The stamps of the records that a running tool may change, by goal folder. */
  watched?: Record<string, string>;
}

/** Where this user's disposable state is kept. */
export function userStateFolder(env = process.env): string {
  if (env.MOSAIC_GOALS_STATE) return env.MOSAIC_GOALS_STATE;
  if (env.XDG_STATE_HOME && isAbsolute(env.XDG_STATE_HOME)) return join(env.XDG_STATE_HOME, 'mosaic-goals');
  return join(homeFolder(env), '.local', 'state', 'mosaic-goals');
}

export const homeFolder = (env = process.env): string =>
  (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || process.getBuiltinModule('node:os').homedir();

export const sessionsFolder = (): string => join(userStateFolder(), 'sessions');

/** Named by the session alone, because one client may run another's hooks. The file's time is when it was last seen. */
export const sessionFile = (id: string): string => join(sessionsFolder(), `${id}.json`);

function isSession(value: Partial<Session> | null): value is Session {
  if (typeof value?.client !== 'string') return false;
  const { goal, left = [] } = value;
  if (!Array.isArray(left) || left.some((tie) => typeof tie?.place?.folder !== 'string')) return false;
  return !goal || (typeof goal.place?.folder === 'string' && Array.isArray(goal.told) && Array.isArray(goal.problems));
}

/** A file that is lost or damaged is a session on no goal. */
export function readSession(file: string): Session | undefined {
  try {
    const value = JSON.parse(readFileSync(file, 'utf8')) as Partial<Session> | null;
    return isSession(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Changes whenever a file is written, replaced, made or removed. */
export function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join() : '';
  } catch {
    return '';
  }
}
