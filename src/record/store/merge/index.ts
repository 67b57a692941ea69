import { excerpt } from '../../checks/phrases';
import { Unmergeable } from '../../merge/side';
import type { Unmet } from '../../model/change';
import type { Place } from '../../model/goal';
import { inTurn } from '../copies/perform-across';
import { familyOf } from '../copies/places';
import { loadGoal } from '../read/load';
import { type Failure, failureOf, requireWanted, Stop } from '../write/outcome';
import type { Merged, MergePlan, MergePreview, MergeRequest } from './request';

export type { Merged, MergePreview, MergeRequest } from './request';

// Loaded on demand: few commands merge, and all would pay for loading it.
const planMerge = async (place: Place, request: MergeRequest): Promise<MergePlan> =>
  (await import('./plan')).planMerge(place, request);

const refused = ({ name }: Place, unmet: Unmet[]): Failure => ({
  ok: false,
  kind: 'refused',
  message: `Refused merge on "${name}".`,
  unmet,
});

const failure = (error: unknown, place: Place): Failure =>
  error instanceof Unmergeable ? refused(place, [error.unmet]) : failureOf(error, place.path);

/** A refusal for each clash that has no choice. */
export const unmetForClashes = ({
  clashes,
  ours,
  theirs,
}: Pick<MergePreview, 'clashes' | 'ours' | 'theirs'>): Unmet[] =>
  clashes
    .filter(({ kept }) => !kept)
    .map((clash) => ({
      code: 'clash',
      message: [
        `Both sides changed ${clash.what}.`,
        `ours (${ours}): ${excerpt(clash.ours, 600) || 'none'}`,
        `theirs (${theirs}): ${excerpt(clash.theirs, 600) || 'none'}`,
      ].join('\n'),
      remedy: `The user chooses: give keep as ${clash.id}=ours or ${clash.id}=theirs, with their words as authorization.`,
    }));

/** What `mergeGoal` would write. Where a clash has no choice yet, the files show our side of it. */
export async function previewMerge(place: Place, request: MergeRequest): Promise<MergePreview | Failure> {
  try {
    const { carryOut: _carryOut, ...preview } = await planMerge(place, request);
    return { ok: true, ...preview };
  } catch (error) {
    return failure(error, place);
  }
}

async function requireExpected(
  place: Place,
  plan: MergePlan,
  { expectFingerprint, expectRevision }: MergeRequest,
): Promise<void> {
  const hasMoved =
    (expectFingerprint ?? plan.fingerprint) !== plan.fingerprint ||
    (expectRevision !== undefined && plan.kind !== 'conflict' && (await loadGoal(place)).revision !== expectRevision);
  if (hasMoved)
    throw new Stop(
      'conflict',
      `${place.name} was edited in the meantime. Nothing was changed. Look at it again, and retry.`,
    );
}

/** Joins the sides of a conflict or diverged copies, or clears the way for `git merge`. */
export async function mergeGoal(place: Place, request: MergeRequest): Promise<Merged | Failure> {
  const merge = async (): Promise<Merged | Failure> => {
    const plan = await planMerge(place, request);
    await requireExpected(place, plan, request);
    const { kind, ours, theirs, clashes } = plan;
    const unmet = unmetForClashes(plan);
    if (unmet.length > 0) return refused(place, unmet);
    if (clashes.length > 0 && !request.actor.direct && request.authorization === undefined) {
      const remedy = 'Ask the user, then give their words as authorization; or they can do it in the editor.';
      return refused(place, [{ code: 'needs-user', message: 'Only the user can choose between the sides.', remedy }]);
    }
    requireWanted(request.signal);
    const notices = [...plan.notices, ...(await plan.carryOut(request.signal))];
    return { ok: true, kind, ours, theirs, clashes, notices, goal: await loadGoal(place) };
  };
  try {
    const family = familyOf(place.root);
    return await (family ? inTurn(place, family, merge, request.signal) : merge());
  } catch (error) {
    return failure(error, place);
  }
}

/** What a merge did, in one sentence. */
export function describeMerge({ kind, ours, theirs }: Pick<MergePreview, 'kind' | 'ours' | 'theirs'>): string {
  if (kind === 'nothing')
    return 'There is nothing to merge: no conflict, no diverged copy, and no uncommitted entry that a branch holds.';
  if (kind === 'clear') return `Cleared the uncommitted entries of ${ours}, which ${theirs} holds.`;
  return kind === 'dropped' ? `Brought back what was dropped of ${theirs}.` : `Merged ${theirs} into ${ours}.`;
}
