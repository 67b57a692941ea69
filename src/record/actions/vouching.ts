import { listed } from '../checks/phrases';
import { replay } from '../checks/replay';
import type { Unmet } from '../model/change';
import { describeCover } from '../model/covers';
import type { Criterion, Goal } from '../model/goal';
import { nameKey } from '../model/ids';
import type { Pin } from '../model/snapshot';
import { type Pinned, unmet, when } from './action';
import { splitPins } from './covering';
import type { Evidence } from './evidence';

/** Newest first. The first release kept its pins in GOAL.md alone. */
const earlierVerifications = (goal: Goal, criterion: Criterion): { evidence: string; pins: Pin[] }[] =>
  [...(replay(goal.history).verifications.get(nameKey(criterion.id)) ?? []), criterion].reverse();

/** All that the criterion's evidence has ever covered, since any of that evidence may be cited again. */
export const everCovered = (goal: Goal, criterion: Criterion): string[] => [
  ...new Set(earlierVerifications(goal, criterion).flatMap((each) => splitPins(each).covered.map(({ path }) => path))),
];

function isAsPinned({ path, sha256 }: Pin, pinned: Pinned): boolean {
  const now = pinned.get(path);
  return now !== undefined && 'sha256' in now && (now.sha256 === sha256 || (now.alike ?? []).includes(sha256));
}

/**
 * The covered files that have changed since this same evidence was last given. Files are the same evidence under any
 * name or wording; anything else is by its words.
 */
export function changedUnder(goal: Goal, criterion: Criterion, evidence: Evidence, pinned: Pinned): string[] {
  const same = earlierVerifications(goal, criterion).find((earlier) => {
    const hashes = new Set(splitPins(earlier).cited.map(({ sha256 }) => sha256));
    return evidence.pins.length > 0
      ? evidence.pins.every((pin) => [pin.sha256, ...(pin.alike ?? [])].some((hash) => hashes.has(hash)))
      : earlier.evidence.trim() === evidence.text.trim();
  });
  return (same ? splitPins(same).covered : []).filter((pin) => !isAsPinned(pin, pinned)).map(({ path }) => path);
}

export const unmetForVouching = ({ id }: Criterion, changed: string[], reason: string | undefined): Unmet[] =>
  when(
    changed.length > 0 && reason === undefined,
    unmet(
      'evidence-unchanged',
      `This evidence for ${id} is the same as before ${listed(changed.map(describeCover), 3)} changed.`,
      'Check again and give the new evidence, or give a reason why the old still holds.',
      { label: 'Say why it still holds', action: 'verify', ask: ['reason'] },
    ),
  );
