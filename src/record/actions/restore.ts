import { fieldOf, isGoalText, type Loss, lossesOf } from '../checks/losses';
import { listed } from '../checks/phrases';
import type { Change, SnapshotChange } from '../model/change';
import { wordingDigest } from '../model/digest';
import type { EventFields } from '../model/events';
import type { Goal } from '../model/goal';
import { findById, isPositional } from '../model/ids';
import { withLimit } from '../model/meter';
import type { CriterionValues } from '../model/snapshot';
import { goalStates } from '../model/states';
import { defineAction, invalid, unmet, when } from './action';
import { changeCriteria, criterionValues, newCriterion, relyingOn } from './criteria';
import { choice, text } from './inputs';
import { unusedId } from './items';
import { meterFor, replaceMeter } from './meters';

const hasUncountedSpending = ({ problems }: Goal): boolean =>
  problems.some(({ code }) => code === 'spending-uncounted');
const hasLosses = (goal: Goal): boolean =>
  hasUncountedSpending(goal) || goal.problems.some(({ code }) => code === 'amendment-lost');

/** The first release recorded that a wording changed, and not to what. */
const lacksWording = ({ term }: Loss): boolean => (term.kind === 'added' || term.kind === 'reworded') && !term.text;

/** What can be restored now: a wording that is given goes to the first loss that lacks one. */
function restorable(goal: Goal, wording?: string): Loss[] {
  const losses = lossesOf(goal);
  const untold = losses.find(lacksWording);
  return losses
    .map((loss) => (loss === untold ? { ...loss, term: { ...loss.term, text: wording } } : loss))
    .filter((loss) => !lacksWording(loss));
}

const unverified = (criterion: CriterionValues): CriterionValues => ({
  ...criterion,
  status: 'pending',
  evidence: '',
  pins: [],
});

function restoreCriteria(goal: Goal, losses: Loss[]): { criteria: CriterionValues[]; fields: EventFields } {
  const fields = { added: [] as string[], reworded: [] as string[], replaces: [] as string[] };
  const criteria = goal.criteria.flatMap((criterion): CriterionValues[] => {
    const terms = losses.filter((loss) => loss.criterion === criterion).map(({ term }) => term);
    if (terms.some(({ kind }) => kind === 'removed')) return [];
    const values = criterionValues(criterion);
    const check = terms.flatMap((term) => (term.kind === 'reworded' && term.text) || [])[0];
    if (check === undefined) return [terms.length ? unverified(values) : values];
    fields.reworded.push(`${criterion.id} ${check}`);
    fields.replaces.push(wordingDigest(criterion.check));
    return [{ ...unverified(values), check }];
  });
  for (const { term, criterion } of losses) {
    if (criterion || isGoalText(term.id) || !('text' in term) || !term.text) continue;
    const id = findById(criteria, term.id) || isPositional(term.id) ? unusedId(goal, criteria, 'AC') : term.id;
    criteria.push(newCriterion(id, term.text));
    fields.added.push(`${id} ${term.text}`);
  }
  return { criteria, fields };
}

function restoration(goal: Goal, losses: Loss[]): Change {
  const texts: Pick<SnapshotChange, 'objective' | 'scope'> = {};
  let { meters } = goal.budget;
  for (const { term } of losses) {
    if (term.kind === 'reworded' && isGoalText(term.id)) texts[term.id] = term.text;
    if (term.kind !== 'limit') continue;
    const budgeted = { ...goal, budget: { ...goal.budget, meters } };
    const meter = meterFor(budgeted, term.id);
    meters = replaceMeter(budgeted, meter, withLimit(meter, term.limit));
  }
  const writer = losses.find(({ term }) => term.kind === 'writer')?.term.id;
  const { criteria, fields } = restoreCriteria(goal, losses);
  const restored = [...losses.map(({ what }) => what), ...when(hasUncountedSpending(goal), 'what was spent')];
  const change = {
    entry: { reason: `Restored ${restored.join('; ')}.`, details: { ...texts, ...fields } },
    snapshot: {
      ...texts,
      writer,
      meters: meters !== goal.budget.meters || hasUncountedSpending(goal) ? meters : undefined,
    },
  };
  const withdrawn = losses.flatMap(({ criterion }) => (criterion ? relyingOn(goal, criterion) : []));
  const touchesCriteria = losses.some(({ term }) => fieldOf(term) === 'acceptance');
  return touchesCriteria ? changeCriteria(goal, criteria, withdrawn, change) : change;
}

export const restore = defineAction({
  title: 'Restore Lost Amendment',
  label: 'Restore',
  description:
    'Put back into GOAL.md the amendments, limits, handoff and spending that its history records and it has lost.',
  icon: 'history',
  destructive: true,
  from: goalStates,
  offered: hasLosses,
  user: (_goal, { choice, wording }) => choice === 'discarded' || wording !== undefined,
  input: () => ({
    choice: choice('Choice', 'Restored, by default. Discarded: the user keeps GOAL.md as it is.', [
      'restored',
      'discarded',
    ]).optional(),
    wording: text(
      'Wording',
      'The lost text, where the history names it without holding it. Needs the user.',
    ).optional(),
  }),
  guard(goal, { choice, wording }) {
    if (!hasLosses(goal)) return [unmet('nothing-to-do', 'GOAL.md has lost nothing.', 'Go on without restoring.')];
    const untold = lossesOf(goal).find(lacksWording);
    if (wording !== undefined) return when(!untold, invalid('wording', 'is not needed, as the history holds the text'));
    return when(
      untold && choice !== 'discarded' && !restorable(goal).length && !hasUncountedSpending(goal),
      unmet('needs-wording', `The history does not hold the text of ${untold?.what}.`, 'The user can give it again.', {
        label: 'Give the wording',
        action: 'restore',
        ask: ['wording'],
      }),
    );
  },
  change(goal, { choice, wording }) {
    const losses = lossesOf(goal);
    if (choice === 'discarded') {
      const dropped = [...losses.map(({ what }) => what), ...when(hasUncountedSpending(goal), 'some spending')];
      return { entry: { reason: `GOAL.md stays without ${dropped.join('; ')}.`, details: { outcome: choice } } };
    }
    const left = losses.filter(lacksWording).slice(wording === undefined ? 0 : 1);
    const change = restoration(goal, restorable(goal, wording));
    const toGive = `Still lost: ${listed(left.map(({ what }) => what))}. Restore again, with the wording.`;
    return { ...change, notices: [...(change.notices ?? []), ...when(left.length, toGive)] };
  },
  questions(goal, { choice }) {
    const losses = lossesOf(goal);
    const untold = losses.find(lacksWording);
    return {
      choice: {
        when: true,
        prompt: `GOAL.md has lost ${listed(losses.map(({ what }) => what)) || 'some of what was spent'}`,
        options: [
          { value: 'restored', label: 'Restore it', detail: 'Everything else in GOAL.md stays as it is now.' },
          { value: 'discarded', label: 'Keep GOAL.md as it is', detail: 'The change was meant.' },
        ],
      },
      wording: { when: !!untold && choice !== 'discarded', prompt: `The text of ${untold?.what}` },
    };
  },
});
