import type { Entry } from '../model/entry';
import type { Goal } from '../model/goal';
import { findTime, formatInstant } from '../model/time';

/** A written date and clock time in milliseconds. Without a clear zone it is taken as local. */
export function clockMomentOf(written: string): number | undefined {
  const time = findTime(written);
  // "2027-01-31 09:30 IST" is read as "2027-01-31 09:30Z", and the Z is then dropped.
  const zoneless = time?.text.replace(/\s(?![AP]M$)[A-Z]{3,5}(?:[+-]\d)?$/, '');
  const moment = time?.instant ?? findTime(`${zoneless}Z`)?.instant?.slice(0, -1);
  return moment === undefined ? undefined : new Date(moment).getTime();
}

/** Near enough for an age: a date with no clock time stands for its noon. */
function momentOf(written: string): number | undefined {
  const day = findTime(written)?.day;
  return day === undefined ? undefined : (clockMomentOf(written) ?? new Date(`${day}T12:00:00`).getTime());
}

export const momentOfEntry = ({ instant, time }: Entry): number | undefined =>
  instant ? Date.parse(instant) : momentOf(time);

/** When the record says that it was last written, in UTC. File times would not do: a checkout renews them. */
export function lastWrittenOf({ history, updatedAt }: Pick<Goal, 'history' | 'updatedAt'>): string | null {
  const newest = history.findLast((entry) => momentOfEntry(entry) !== undefined);
  const moments = [newest && momentOfEntry(newest), momentOf(updatedAt)].filter((moment) => moment !== undefined);
  return moments.length > 0 ? formatInstant(new Date(Math.max(...moments))) : null;
}
