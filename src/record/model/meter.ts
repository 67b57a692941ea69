import { nameKey } from './ids';
import type { Meter } from './snapshot';

/** Sums of decimals, without the noise of binary fractions. */
export const sum = (a: number, b: number): number => Number((a + b).toPrecision(15));
export const difference = (a: number, b: number): number => Number(sum(a, -b).toFixed(9));

export const amountOf = (value: number, unit: string): string => `${value} ${unit}`.trim();

export const consumedOf = ({ limit, consumed, remaining }: Meter): number | undefined =>
  consumed ?? (limit === undefined || remaining === undefined ? undefined : difference(limit, remaining));

/** "Runs" and "run" are one unit. */
export const unitKey = (unit: string): string => nameKey(unit).replace(/s$/, '');

/** A budget's only meter answers to any unit if it has none itself. */
export const meterNamed = (meters: readonly Meter[], unit: string): Meter | undefined =>
  meters.find((meter) => unitKey(meter.unit) === unitKey(unit) || (!meter.unit && meters.length === 1));

export function withLimit(meter: Meter, limit: number, consumed = consumedOf(meter) ?? 0): Meter {
  return { unit: meter.unit, limit, consumed, remaining: Math.max(0, difference(limit, consumed)) };
}

export function withSpending(meter: Meter, amount: number): Meter {
  const consumed = sum(consumedOf(meter) ?? 0, amount);
  // A record may state less than its limit leaves, and the stricter figure holds.
  const left = Math.min(
    meter.limit === undefined ? Infinity : difference(meter.limit, consumed),
    meter.remaining === undefined ? Infinity : difference(meter.remaining, amount),
  );
  return { ...meter, consumed, ...(left < Infinity && { remaining: Math.max(0, left) }) };
}
