// Lengths of time in words. The webview imports this file, so it imports nothing.

const minute = 60_000;
const units = { w: 10_080 * minute, d: 1440 * minute, h: 60 * minute, m: minute };

/** The largest unit and, with `precision` 2, the one after it: "2 d 4 h", "3 h", "under 1 min". */
export function formatSpan(milliseconds: number, precision: 1 | 2 = 2): string {
  const minutes = Math.floor(milliseconds / minute);
  if (minutes < 1) return 'under 1 min';
  const parts = [`${Math.floor(minutes / 1440)} d`, `${Math.floor(minutes / 60) % 24} h`, `${minutes % 60} min`];
  const largest = parts.findIndex((part) => !part.startsWith('0'));
  return parts
    .slice(largest, largest + precision)
    .filter((part) => !part.startsWith('0'))
    .join(' ');
}

/** "3 h ago". A time ahead of the reader's clock is "just now", since writers' clocks differ. */
export function formatAge(time: Date | string | number, now: Date): string {
  const age = now.getTime() - new Date(time).getTime();
  return age < minute ? 'just now' : `${formatSpan(age, 1)} ago`;
}

/** The milliseconds in "90m", "12 h", "1.5d" or "2 weeks". */
export function parseSpan(text: string): number | undefined {
  const [, amount, unit] = /^(\d{1,4}(?:\.\d+)?) ?(w|weeks?|d|days?|h|hours?|m|min|minutes?)$/i.exec(text.trim()) ?? [];
  return unit ? Number(amount) * units[unit.charAt(0).toLowerCase() as keyof typeof units] : undefined;
}
