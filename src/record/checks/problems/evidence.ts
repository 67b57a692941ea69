import { type Goal, locationOf } from '../../model/goal';
import { type Problem, problem } from '../../model/problem';
import { acceptanceGaps } from '../acceptance';
import { needsDirectSignOff } from '../approvers';
import { citedFiles, describeOutdated, isOutdated } from '../evidence';
import { excerpt } from '../phrases';

const reopen = [{ title: 'Reopen the goal', action: 'reopen' }];

/** Gaps that have a code of their own. */
const reportedApart = new Set(['criterion-unverified', 'evidence-stale', 'evidence-missing']);

/** Such a record may well say in its own words what we cannot read. */
const isKeptByHand = (goal: Goal): boolean => goal.history[0]?.own?.action !== 'create' && !needsDirectSignOff(goal);

export function unearnedSatisfaction(goal: Goal): Problem[] {
  if (goal.state !== 'satisfied') return [];
  const state = locationOf(goal, 'state');
  const unverified = goal.criteria.filter(({ status }) => status !== 'verified');
  const errors = unverified.map(({ id, location, locations }) =>
    problem(
      'satisfied-unverified',
      locations.status ?? location,
      `The goal is satisfied, but ${id} is not recorded as verified. Reopen the goal, or mark ${id} verified with its evidence if it was checked.`,
      { related: [{ location: state, message: 'The goal is marked satisfied here.' }], fixes: reopen },
    ),
  );
  const flagged = new Set(unverified.map(({ location }) => location));
  const warnings = acceptanceGaps(goal)
    .filter(({ code, location }) => !reportedApart.has(code) && !(location && flagged.has(location)))
    .map(({ code, message, location, step }) =>
      code === 'approval-absent' && isKeptByHand(goal)
        ? problem(
            'approval-unseen',
            state,
            `No approval by ${excerpt(String(step?.input?.owner), 60)} could be read. If they gave one, an entry that opens with "Approved by" and their name shows it.`,
          )
        : problem(
            'satisfied-unmet',
            state,
            `The goal is marked satisfied with a condition unmet. ${message} Reopen the goal and settle this.`,
            { related: [{ location: location ?? locationOf(goal, 'acceptance'), message }], fixes: reopen },
          ),
    );
  return [...errors, ...warnings];
}

export function outdatedEvidence(goal: Goal): Problem[] {
  if (goal.state === 'canceled') return [];
  const closed = goal.state === 'satisfied';
  return goal.criteria.filter(isOutdated).map((criterion) => {
    const remedy = closed
      ? 'Reopen the goal if that puts it in doubt.'
      : `Check it again, then verify ${criterion.id} anew.`;
    const location = criterion.locations.evidence ?? criterion.location;
    return problem(
      'evidence-stale',
      location,
      `${describeOutdated(criterion)} ${remedy}`,
      closed ? { fixes: reopen } : {},
    );
  });
}

/** One problem a file, however often the record names it. */
export function deadPointers(goal: Goal, dead: ReadonlySet<string>): Problem[] {
  if (dead.size === 0 || goal.state === 'canceled') return [];
  const found = new Map<string, Problem>();
  for (const { target, location } of citedFiles(goal, goal.tasks)) {
    if (!dead.has(target)) continue;
    const first = found.get(target);
    const message = `${excerpt(target, 200)} is in neither the goal's folder nor the workspace. Correct the path, or restore the file.`;
    if (first) first.related?.push({ location, message: 'Also named here.' });
    else found.set(target, problem('dead-pointer', location, message, { related: [] }));
  }
  return [...found.values()];
}
