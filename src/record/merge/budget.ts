import type { Entry } from '../model/entry';
import { consumedOf, difference, unitKey, withLimit, withSpending } from '../model/meter';
import type { Meter } from '../model/snapshot';
import type { Fork } from './fork';
import { same, type Side, type SideName, sideNames } from './side';
import { spentBy } from './traces';

const meterIn = (side: Side | undefined, unit: string): Meter | undefined =>
  side?.snapshot.budget.meters.find((meter) => unitKey(meter.unit) === unitKey(unit));

function consumedIn(side: Side | undefined, unit: string): number {
  const meter = meterIn(side, unit);
  return (meter && consumedOf(meter)) ?? 0;
}

const spentIn = (entries: Entry[], unit: string): number =>
  entries
    .map(spentBy)
    .reduce((sum, spent) => sum + (spent && unitKey(spent.unit) === unitKey(unit) ? spent.amount : 0), 0);

/** What was consumed when the sides parted. */
function consumedAtFork(fork: Fork, unit: string): number {
  const { base, sinceBase, tails } = fork;
  const most = Math.min(...sideNames.map((name) => consumedIn(fork[name], unit) - spentIn(tails[name], unit)));
  const earlier = meterIn(base, unit);
  if (earlier && consumedOf(earlier) !== undefined && sinceBase.every(({ own }) => own))
    return Math.min(consumedIn(base, unit) + spentIn(sinceBase, unit), most);
  const isByHand = sideNames.every((name) => tails[name].some(({ own }) => !own));
  if (isByHand && most > consumedIn(base, unit))
    fork.remarks.push(
      `check what was consumed${unit && ` in ${unit}`}: both sides kept it by hand, and git has no figure from where they parted`,
    );
  return most;
}

function mergeMeter(fork: Fork, ours: Meter, theirs: Meter): Meter {
  const { unit } = ours;
  const limit = fork.settle(
    'limit',
    (side) => meterIn(side, unit)?.limit,
    (one = Infinity, other = Infinity) => {
      const lower = Math.min(one, other);
      fork.remarks.push(`both sides set a limit, so the lower one holds: ${`${lower} ${unit}`.trim()}`);
      return lower;
    },
  );
  const [mine, other] = [consumedOf(ours), consumedOf(theirs)];
  if (mine === undefined && other === undefined) {
    const before = meterIn(fork.base, unit)?.remaining;
    if (ours.remaining === undefined || theirs.remaining === undefined) return ours.limit === limit ? ours : theirs;
    // A budget that gives only what is left.
    const used = (before ?? Math.max(ours.remaining, theirs.remaining)) - theirs.remaining;
    return { ...ours, remaining: difference(ours.remaining, used) };
  }
  const added = difference(other ?? 0, consumedAtFork(fork, unit));
  const limited = limit === undefined || limit === ours.limit ? ours : withLimit(ours, limit);
  return added > 0 ? withSpending(limited, added) : limited;
}

/** Spending adds up. */
export function mergeMeters(fork: Fork): Meter[] {
  const [ours, theirs] = [fork.ours.snapshot.budget.meters, fork.theirs.snapshot.budget.meters];
  const isDropped = (meter: Meter, name: SideName): boolean =>
    same(meterIn(fork.base, meter.unit), meter) && spentIn(fork.tails[name], meter.unit) === 0;
  return [
    ...ours.flatMap((meter) => {
      const twin = meterIn(fork.theirs, meter.unit);
      if (twin) return mergeMeter(fork, meter, twin);
      return isDropped(meter, 'ours') ? [] : meter;
    }),
    ...theirs.filter((meter) => !meterIn(fork.ours, meter.unit) && !isDropped(meter, 'theirs')),
  ];
}

/** How the sum was measured, where our own spending has left the sides with different words for it. */
export function mergeSource(fork: Fork): string | undefined {
  const [ours, theirs] = sideNames.map((name) =>
    /partly estimated|estimated|measured/.exec(fork[name].snapshot.budget.text)?.at(0),
  );
  if (ours === theirs || !sideNames.some((name) => fork.tails[name].some(spentBy))) return undefined;
  return ours && theirs ? 'partly estimated' : (ours ?? theirs);
}
