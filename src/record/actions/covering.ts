import { wholeCheckout } from '../model/covers';
import type { Criterion } from '../model/goal';
import type { Pin } from '../model/snapshot';
import { evidenceTargets } from './evidence';

/** Parts the pins of a verification into the files that its evidence cites and those that it covers. */
export function splitPins({
  evidence,
  pins,
}: {
  evidence: string;
  pins: readonly Pin[];
}): Record<'cited' | 'covered', Pin[]> {
  const targets = evidenceTargets(evidence).map((target) => target.replace(/^(?:\.{1,2}\/)+|#.*/g, ''));
  const isCited = ({ path }: Pin): boolean => targets.some((target) => `/${path}`.endsWith(`/${target}`));
  return { cited: pins.filter(isCited), covered: pins.filter((pin) => !isCited(pin)) };
}

/** Verifying again keeps watch on the delivered files, unless others are named. */
export const coveredNow = (criterion: Criterion | undefined): string[] =>
  (criterion ? splitPins(criterion).covered : []).map(({ path }) => path).filter((path) => path !== wholeCheckout);
