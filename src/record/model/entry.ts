import * as z from 'zod';
import { type Infer, lazy } from './lazy';
import { locationSchema } from './location';
import { mentionSchema, verdictMarkSchema } from './marks';
import { knownStateSchema } from './states';

export const channels = ['editor', 'cli', 'mcp'] as const;
export const authorities = ['direct', 'relayed'] as const;
export const authoritySchema = lazy(() => z.enum(authorities));
export type Authority = Infer<typeof authoritySchema>;

const transitionSchema = lazy(() => z.object({ from: knownStateSchema(), to: knownStateSchema() }));
export type Transition = Infer<typeof transitionSchema>;

/** What only some of our entries carry, each with the label that it is written under. */
export const detailLabels = {
  authorization: 'authorization',
  earlierReason: 'earlier reason',
  stillRunning: 'possibly still running',
  unreconciled: 'unreconciled',
  discardedAfter: 'discarded after revision',
  adopted: 'adopted workspace',
  owner: 'approver',
  basis: 'basis',
  staleApprovals: 'stale approvals',
  earlierWriter: 'earlier writer',
  outcome: 'outcome',
  changes: 'changes',
} as const;
export type Detail = keyof typeof detailLabels;

export const entrySchema = lazy(() =>
  z.object({
    revision: z.number().nullable(),
    /** As written. */
    time: z.string(),
    /** `time` in UTC, when it names a zone clearly. */
    instant: z.string().optional(),
    /** The whole entry as text. */
    text: z.string(),
    /** The entry without its time and revision, for a timeline. */
    summary: z.string(),
    kind: z.enum(['transition', 'intent', 'result', 'other']),
    transition: transitionSchema().optional(),
    /** Only in hand-written entries, and absent when there are none. */
    verdicts: z.array(verdictMarkSchema()).optional(),
    mentions: z.array(mentionSchema()).optional(),
    /** The task, criterion, request and action ids that the entry names. */
    ids: z.array(z.string()),
    reason: z.string(),
    evidence: z.string(),
    /** The fixed payload, present on entries that one of our hosts wrote. */
    own: z
      .object({
        action: z.string(),
        actor: z.string(),
        channel: z.enum(channels),
        authority: authoritySchema().optional(),
        subject: z.string(),
        details: z.partialRecord(z.enum(Object.keys(detailLabels) as [Detail]), z.string()),
      })
      .optional(),
    /** The user set this entry aside when reconciling: it stays in the file and has no effect. */
    discarded: z.boolean().optional(),
    location: locationSchema(),
  }),
);
export type Entry = Infer<typeof entrySchema>;

/** An entry about to be written. */
export interface NewEntry extends NonNullable<Entry['own']> {
  time: string;
  revision: number;
  transition?: Transition;
  reason: string;
  evidence: string;
}
