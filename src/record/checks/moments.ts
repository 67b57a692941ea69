import type { Entry } from '../model/entry';
import type { Goal } from '../model/goal';
import { findTime, formatInstant } from '../model/time';

/** A written time in milliseconds, near enough for an age. Without a clear zone it is local; without a clock, noon. */
export function momentOf(written: string): number | undefined {
  const time = findTime(written);
  if (!time?.day) return undefined;
  if (time.instant) return Date.parse(time.instant);
  // "2027-01-31 09:30 IST" is read as "2027-01-31 09:30Z", and the Z is then dropped.
  const clock = findTime(`${time.text.replace(/\s(?![AP]M$)[A-Z]{3,5}(?:[+-]\d)?$/, '')}Z`)?.instant?.slice(0, -1);
  return new Date(clock ?? `${time.day}T12:00:00`).getTime();
}

export const momentOfEntry = ({ instant, time }: Entry): number | undefined =>
  instant ? Date.parse(instant) : momentOf(time);

/** When the record says that it was last written, in UTC. File times would not do: a checkout renews them. */
export function lastWrittenOf({ history, updatedAt }: Pick<Goal, 'history' | 'updatedAt'>): string | null {
  const newest = history.findLast((entry) => momentOfEntry(entry) !== undefined);
  const moments = [newest && momentOfEntry(newest), momentOf(updatedAt)].filter((moment) => moment !== undefined);
  return moments.length > 0 ? formatInstant(new Date(Math.max(...moments))) : null;
}
