import * as z from 'zod';
import { type Infer, lazy } from './lazy';
import { pinSchema } from './snapshot';

/** From strongest to weakest: the product ran the check; it follows the files; it has only someone's word. */
export const grades = ['ran', 'pinned', 'stated'] as const;
export type Grade = (typeof grades)[number];

/** `unchecked`: it takes git to tell, and git was not to be had. */
const pinStates = ['fresh', 'stale', 'missing', 'unchecked'] as const;

export const judgedPinSchema = lazy(() => pinSchema().extend({ freshness: z.enum(pinStates) }));
export type JudgedPin = Infer<typeof judgedPinSchema>;

const runSchema = lazy(() =>
  z.object({
    command: z.string(),
    passed: z.boolean(),
    /** Such as `exit 0` or `timed out after 600 s`. */
    outcome: z.string(),
    exitStatus: z.number().optional(),
    time: z.string(),
    commit: z.string().optional(),
    /** The end of the output, from the goal's folder. */
    log: z.string().optional(),
  }),
);
export type CriterionRun = Infer<typeof runSchema>;

/** What the history and the files add to a criterion. */
export const judgementShape = lazy(() => ({
  pins: z.array(judgedPinSchema()),
  /** Frozen once `satisfy` has closed the goal, while each pin goes on telling of its files. */
  freshness: z.enum([...pinStates, 'unpinned', 'absent']),
  /** Present while it is verified. */
  grade: z.enum(grades).optional(),
  /** The run that its status rests on. */
  run: runSchema().optional(),
  /** Why evidence from before a change was said to hold for the changed files. */
  stillHolds: z.string().optional(),
}));
