// Each is made when first used: making one loads locale data, which would delay the first screen.
let clock: Intl.DateTimeFormat | undefined;
let moment: Intl.DateTimeFormat | undefined;
let date: Intl.DateTimeFormat | undefined;
let number: Intl.NumberFormat | undefined;

export const formatNumber = (value: number): string =>
  (number ??= new Intl.NumberFormat('en', { maximumFractionDigits: 6 })).format(value);
export const formatClock = (instant: string): string =>
  (clock ??= new Intl.DateTimeFormat(undefined, { timeStyle: 'short' })).format(new Date(instant));
export const formatMoment = (instant: string): string =>
  (moment ??= new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })).format(
    new Date(instant),
  );

/** An instant falls on the reader's day; a time with no clear zone stays on the day that it names. */
export function formatDay({ instant, day }: { instant?: string; day?: string }): string {
  const time = instant ?? (day && `${day}T12:00:00`);
  date ??= new Intl.DateTimeFormat(undefined, { dateStyle: 'full' });
  return time ? date.format(new Date(time)) : 'No clear date';
}
