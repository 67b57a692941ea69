import type { Unmet } from '../model/change';
import type { EventFields } from '../model/events';
import { lazy } from '../model/lazy';
import type { Reviewed } from '../model/observations';
import { spellPin } from '../model/pins';
import { type Context, unmet, when } from './action';
import { oneLine, text } from './inputs';

export const reviewId = lazy(() =>
  text(
    'Review id',
    'The id that review gave. The approval is refused if the work has changed since.',
    oneLine(),
  ).optional(),
);

export const unmetForReview = (id: string | undefined, { reviewed }: Context): Unmet[] =>
  when(
    id !== undefined && id.trim() !== reviewed?.id,
    unmet('review-outdated', 'The work has changed since it was reviewed.', 'Review it again, then approve.'),
  );

/** Any verdict records what the checkout held. Only an approval lapses when that changes. */
export const reviewedFields = (reviewed: Reviewed | undefined, isApproval: boolean): EventFields => ({
  commit: reviewed?.commit,
  tree: reviewed?.tree,
  reviewed: isApproval ? reviewed?.pins.map(spellPin) : undefined,
});
