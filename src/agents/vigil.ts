import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { keyOfGoal, type Place, type Vigil } from '../record';
import type { Presence } from './sessions/presence';
import { userStateFolder } from './sessions/session';

export const snoozesFolder = (): string => join(userStateFolder(), 'snoozes');
const nameOf = (place: Place): string => createHash('sha256').update(keyOfGoal(place)).digest('hex').slice(0, 32);

/** Until when each goal is snoozed, in milliseconds. A file a goal, so that two hosts never undo each other's. */
export type Snoozes = ReadonlyMap<string, number>;

/** A snooze that is lost or damaged is no snooze. */
export function readSnoozes(): Snoozes {
  const snoozes = new Map<string, number>();
  try {
    for (const name of readdirSync(snoozesFolder())) {
      snoozes.set(name, Date.parse(readFileSync(join(snoozesFolder(), name), 'utf8')) || 0);
    }
  } catch {
    // There are none yet, or one was removed meanwhile.
  }
  return snoozes;
}

/** Keeps a goal from counting as quiet until then, for this user, in every host. No record changes. */
export function snooze(place: Place, until: Date, now: Date): void {
  mkdirSync(snoozesFolder(), { recursive: true, mode: 0o700 });
  for (const [name, end] of readSnoozes()) {
    if (end > 0 && end <= now.getTime()) rmSync(join(snoozesFolder(), name), { force: true });
  }
  writeFileSync(join(snoozesFolder(), nameOf(place)), until.toISOString());
}

export function vigilOf(place: Place, quietAfter: number, presence: Presence, snoozes: Snoozes): Vigil {
  const snoozedUntil = snoozes.size > 0 ? snoozes.get(nameOf(place)) : undefined;
  return { quietAfter, seenAt: presence.on(place)[0]?.lastSeen.getTime(), snoozedUntil };
}
