const months = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const monthName = `(?:${months.join('|')})[a-z]{0,6}\\.?`;
const date = [
  String.raw`\d{4}[-/.]\d{1,2}[-/.]\d{1,2}`,
  String.raw`\d{4}年\d{1,2}月\d{1,2}日`,
  String.raw`\d{1,2}[-/.]\d{1,2}[-/.]\d{4}`,
  String.raw`\d{1,2}(?:st|nd|rd|th|\.)?[ -]${monthName},?[ -]\d{4}`,
  String.raw`${monthName} \d{1,2}(?:st|nd|rd|th)?,? \d{4}`,
  // With no year, only a clock time after it shows that "12-14" is a date.
  String.raw`\d\d-\d\d(?= \d\d:\d\d)`,
].join('|');
const clock = String.raw`(?<hour>\d{1,2}):(?<minute>\d{2})(?::(?<second>\d{2})(?:[.,]\d{1,9})?)?(?: ?(?<half>[ap]m)\b)?`;
const offset = String.raw`(?<zone> ?(?:(?:UTC|GMT)?[+-]\d{2}(?::?\d{2})?(?![\d-])|(?:Z|UTC|GMT)\b(?![+-]\d)))?`;
const timePattern = new RegExp(
  String.raw`(?<![a-z\d])(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?(?<date>${date})(?!\d)(?:(?:[T_]|,? (?:at )?)${clock}${offset})?`,
  'iu',
);
/** A time as we write it, on a day that every month has: most of a long history, and known without a calendar. */
const ourTime = /^[12]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\dZ\b(?![+-]\d)/;
const zoneName = /^ (?:[A-Z]{1,3}[SDE]T|(?:UTC|GMT)[+-]\d)\b/;

export interface Time {
  /** As written, and where. */
  text: string;
  start: number;
  /** `YYYY-MM-DD`; absent when day and month could be swapped, or there is no such day. */
  day?: string;
  /** In UTC; absent without a clock time and a clear zone. IST, say, names three zones. */
  instant?: string;
}

const twoDigits = (value: number | string): string => String(value).padStart(2, '0');

function dayOf(written: string): string | undefined {
  const numbers = (written.match(/\d+/g) ?? []).map(Number);
  const named = months.indexOf(/[a-z]{3}/i.exec(written)?.[0].toLowerCase() ?? '') + 1;
  const [first = 0, second = 0, third = 0] = numbers;
  let parts: [year: number, month: number, day: number];
  if (named) parts = [second, named, first];
  else if (first > 999) parts = [first, second, third];
  else if (first > 12 || first === second || written.includes('.')) parts = [third, second, first];
  else if (second > 12) parts = [third, first, second];
  else return undefined;
  const day = parts.map(twoDigits).join('-');
  return new Date(`${day}T00:00:00Z`).getUTCDate() === parts[2] ? day : undefined;
}

function instantOf(
  day: string,
  { hour, minute, second = '00', half, zone }: Record<string, string | undefined>,
): string | undefined {
  if (!zone) return undefined;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const [, signedHours = '+00', minutes = '00'] = /([+-]\d{2}):?(\d{2})?/.exec(zone) ?? [];
  const parsed = new Date(`${day}T${twoDigits(hours)}:${minute}:${second}${signedHours}:${minutes}`);
  return Number.isNaN(parsed.getTime()) ? undefined : formatInstant(parsed);
}

/** The first date in a text, with its clock time and zone if it has them. */
export function findTime(written: string): Time | undefined {
  const ours = ourTime.exec(written)?.[0];
  if (ours) return { text: ours, start: 0, day: ours.slice(0, 10), instant: ours };
  // Web pages and date formatters join the parts of a time with no-break spaces.
  const text = written.replace(/[\u00A0\u202F]/g, ' ');
  const match = timePattern.exec(text);
  if (!match?.groups) return undefined;
  const end = match.index + match[0].length;
  const zone = match.groups.hour && !match.groups.zone ? zoneName.exec(text.slice(end, end + 8))?.[0] : '';
  const day = dayOf(match.groups.date ?? '');
  const asWritten = written.slice(match.index, end + (zone?.length ?? 0));
  return { text: asWritten, start: match.index, day, instant: day && instantOf(day, match.groups) };
}

export const formatInstant = (time: Date): string => time.toISOString().replace(/\.\d+Z$/, 'Z');

/** A deadline with no clear instant lasts to the end of its day where the reader is. */
export function endOfDeadline(deadline: string): Date | undefined {
  const time = findTime(deadline);
  return time?.day ? new Date(time.instant ?? `${time.day}T23:59:59.999`) : undefined;
}

export function hasPassed(deadline: string, now: Date): boolean {
  const end = endOfDeadline(deadline);
  return end !== undefined && end < now;
}
