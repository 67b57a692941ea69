import { wordingDigest } from '../model/digest';
import type { Entry } from '../model/entry';
import type { Criterion, Goal } from '../model/goal';
import { findById, isPositional, sameName } from '../model/ids';
import { amountOf, consumedOf, difference, meterNamed, withSpending } from '../model/meter';
import type { Meter } from '../model/snapshot';
import { excerpt } from './phrases';
import { replay } from './replay';
import type { Term } from './replay/terms';

/** Something that one of our entries laid down and GOAL.md lacks, as after an older copy was saved over it. */
export interface Loss {
  term: Term;
  entry: Entry;
  /** Fits after "GOAL.md has lost". */
  what: string;
  /** The criterion that must change, or go, to put it right. */
  criterion?: Criterion;
}

export const isGoalText = (id: string): id is 'objective' | 'scope' => id === 'objective' || id === 'scope';

/** The field of GOAL.md that a term belongs to. */
export function fieldOf({ kind, id }: Term): 'budget' | 'ownership' | 'objective' | 'scope' | 'acceptance' {
  if (kind === 'limit') return 'budget';
  if (kind === 'writer') return 'ownership';
  return isGoalText(id) ? id : 'acceptance';
}

type Finding = Pick<Loss, 'what' | 'criterion'> | false | undefined;

const quoted = (text?: string): string => (text === undefined ? '' : ` ("${excerpt(text)}")`);

function lostWording(goal: Goal, term: Extract<Term, { kind: 'added' | 'reworded' }>): Finding {
  const { id, kind, text, replaces, missed } = term;
  const isNew = (wording: string): boolean => text !== undefined && wordingDigest(wording) === wordingDigest(text);
  const isOld = (wording: string): boolean => replaces.includes(wordingDigest(wording || 'none'));
  // Any third wording is somebody's own edit, unless it was written without knowing of the amendment.
  const isLost = (wording: string): boolean => isOld(wording) || (missed === true && text !== undefined);
  if (isGoalText(id)) return !isNew(goal[id]) && isLost(goal[id]) && { what: `the amended ${id}${quoted(text)}` };
  if (goal.criteria.some(({ check }) => isNew(check))) return false;

  const criterion = isPositional(id) ? goal.criteria.find(({ check }) => isOld(check)) : findById(goal.criteria, id);
  if (criterion ? !isLost(criterion.check) : isPositional(id)) return false;
  // Where the id of an added criterion has been given to another, both are kept.
  return criterion && kind === 'reworded'
    ? { what: `the new wording of ${id}${quoted(text)}`, criterion }
    : { what: `the criterion ${id}${quoted(text)}` };
}

function findLoss(goal: Goal, term: Term): Finding {
  const { id, missed } = term;
  const criterion = findById(goal.criteria, id);
  switch (term.kind) {
    case 'limit': {
      const isLost = missed && meterNamed(goal.budget.meters, id)?.limit !== term.limit;
      return isLost && { what: `the limit of ${amountOf(term.limit, id)}` };
    }
    case 'writer':
      return missed && !sameName(goal.writer, id) && { what: `the handoff to ${excerpt(id)}` };
    case 'reset':
      return missed && criterion?.status === 'verified' && { what: `that ${id} must be verified again`, criterion };
    case 'removed':
      return criterion && term.replaces.includes(wordingDigest(criterion.check))
        ? { what: `the removal of ${id}`, criterion }
        : false;
    default:
      return lostWording(goal, term);
  }
}

export function lossesOf(goal: Goal): Loss[] {
  return replay(goal.history).terms.flatMap((term) => {
    // The first release let a hand edit undo an amendment, so there only a stale save counts.
    const isSuspect = term.missed || (term.moment.linked && !term.discussed);
    const found = isSuspect && findLoss(goal, term);
    return found ? { ...found, term, entry: term.moment.entry } : [];
  });
}

/** The meters with all that the history has spent, where GOAL.md counts less. Gives the same list if it does not. */
export function withRecordedSpending(meters: Meter[], history: readonly Entry[]): Meter[] {
  let counted = meters;
  for (const { unit, total, binding } of replay(history).spending.values()) {
    const meter = meterNamed(counted, unit);
    const lacking = meter && binding ? difference(total, consumedOf(meter) ?? 0) : 0;
    if (lacking > 0) counted = counted.map((each) => (each === meter ? withSpending(each, lacking) : each));
  }
  return counted;
}
