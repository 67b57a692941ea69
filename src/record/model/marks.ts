import * as z from 'zod';
import { type Infer, lazy } from './lazy';
import { locationSchema } from './location';
import { knownStateSchema } from './states';

/** A verdict that a hand-written entry records in a clause of its own: "Approved by the reviewer". */
export const verdictMarkSchema = lazy(() =>
  z.object({
    verdict: z.enum(['approve', 'reject']),
    /** Empty when the clause names nobody. */
    owner: z.string(),
    location: locationSchema(),
  }),
);
export type VerdictMark = Infer<typeof verdictMarkSchema>;

/** A change of state that an entry only speaks of: "May I go from paused to active?". It has no effect. */
export const mentionSchema = lazy(() =>
  z.object({ from: knownStateSchema(), to: knownStateSchema(), location: locationSchema() }),
);
export type Mention = Infer<typeof mentionSchema>;
