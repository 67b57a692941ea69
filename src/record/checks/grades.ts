import type { Entry } from '../model/entry';
import { type Grade, grades, type JudgedPin } from '../model/evidence';
import type { Criterion, Goal } from '../model/goal';
import { nameKey } from '../model/ids';
import type { Hashes } from '../model/observations';
import { samePins } from '../model/pins';
import type { Pin, RecordedCriterion } from '../model/snapshot';
import type { State } from '../model/states';
import { meansNothing } from '../model/vocabulary';
import { isProven } from './acceptance';
import { replay } from './replay';
import type { Verification } from './replay/verifications';

function judgePin(pin: Pin, hashes: Hashes): JudgedPin {
  const now = hashes.get(pin.path);
  if (!now || now === 'unchecked') return { ...pin, freshness: now ?? 'missing' };
  return { ...pin, freshness: now.includes(pin.sha256.toLowerCase()) ? 'fresh' : 'stale' };
}

/** Our own entry that wrote the criterion as it stands, unless a run has failed since. */
function verificationBehind(criterion: RecordedCriterion, all: Verification[]): Verification | undefined {
  const at = all.findLastIndex(
    ({ evidence, pins }) => evidence === criterion.evidence && samePins(pins, criterion.pins),
  );
  const found = all[at];
  const agrees = criterion.status === (found?.run?.passed === false ? 'failed' : 'verified');
  return agrees && !all.slice(at + 1).some(({ run }) => run?.passed === false) ? found : undefined;
}

/** The goal was closed by our own guard, which found its evidence current. A hand-written `satisfied` freezes nothing. */
export function isFrozen(state: State, history: readonly Entry[]): boolean {
  if (state !== 'satisfied') return false;
  const last = history.findLast(({ transition, discarded }) => transition && !discarded);
  return last?.own !== undefined && last.transition?.to === 'satisfied';
}

/** Adds to a criterion what the history and the files say of its evidence. */
export function judgeCriterion(
  criterion: RecordedCriterion,
  history: readonly Entry[],
  hashes: Hashes,
  frozen: boolean,
): Criterion {
  const { verifications, commands } = replay(history);
  const key = nameKey(criterion.id);
  const behind = verificationBehind(criterion, verifications.get(key) ?? []);
  const { run, stillHolds } = behind ?? {};
  const binding = commands.get(key);
  const command = criterion.command ?? binding;
  const pins = criterion.pins.map((pin) => judgePin(pin, hashes));
  const verified = criterion.status === 'verified';
  // Only its command verifies a criterion that has one, unless the user set it aside.
  const isUnearned =
    verified && binding !== undefined && (run ? run.command !== command : !behind?.entry.own?.authority);
  const worst = (['missing', 'stale', 'unchecked', 'fresh'] as const).find((each) =>
    pins.some(({ freshness }) => (frozen ? 'fresh' : freshness) === each),
  );
  const unpinned = meansNothing(criterion.evidence) ? 'absent' : 'unpinned';
  const grade: Grade = run ? 'ran' : pins.length > 0 ? 'pinned' : 'stated';
  return {
    ...criterion,
    ...(command !== undefined && { command }),
    pins,
    freshness: isUnearned && !frozen ? 'stale' : (worst ?? unpinned),
    ...(verified && { grade }),
    ...(run && { run }),
    ...(stillHolds && { stillHolds }),
  };
}

/** How many criteria are proven by evidence of each grade. */
export function countByGrade(goal: Pick<Goal, 'criteria' | 'approvals'>): Record<Grade, number> {
  const proven = goal.criteria.filter((criterion) => isProven(goal, criterion));
  const count = (grade: Grade): [Grade, number] => [grade, proven.filter((each) => each.grade === grade).length];
  return Object.fromEntries(grades.map(count)) as Record<Grade, number>;
}
