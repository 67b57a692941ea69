import * as z from 'zod';

/** What the panel shows of a criterion's command, and of how its evidence came about. */
export const proofSchema = z.object({
  grade: z.enum(['ran', 'pinned', 'stated']).optional(),
  command: z.string().optional(),
  run: z
    .object({
      passed: z.boolean(),
      outcome: z.string(),
      time: z.string(),
      commit: z.string().optional(),
      /** Absent when the file is not in this checkout. */
      log: z.string().optional(),
    })
    .optional(),
  stillHolds: z.string().optional(),
  /** The goal is satisfied, so a changed file is only remarked on. */
  frozen: z.boolean(),
});
export type ProofView = z.infer<typeof proofSchema>;
