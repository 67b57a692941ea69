import * as z from 'zod';
import { type Detail, detailLabels, type Event, eventSchema } from './events';
import { firstReleaseFields } from './first-release';
import { type Infer, lazy } from './lazy';
import { locationSchema } from './location';
import { mentionSchema, verdictMarkSchema } from './marks';
import { knownStateSchema } from './states';

export { type Detail, detailLabels };

export const channels = ['editor', 'cli', 'mcp'] as const;
export const authorities = ['direct', 'relayed'] as const;
export const authoritySchema = lazy(() => z.enum(authorities));
export type Authority = Infer<typeof authoritySchema>;

const transitionSchema = lazy(() => z.object({ from: knownStateSchema(), to: knownStateSchema() }));
export type Transition = Infer<typeof transitionSchema>;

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

/** One of our own entries as a typed event. */
export function eventOf({ own }: Pick<Entry, 'own'>): Event | undefined {
  if (!own) return undefined;
  const { action, details } = own;
  const event = eventSchema().safeParse({ ...details, action }).data;
  return event && !details.link && details.changes
    ? ({ ...event, ...firstReleaseFields(action, details.changes) } as Event)
    : event;
}

/** The person made the entry themselves. */
export const isDirect = ({ own }: Entry): boolean => own?.channel === 'editor' || own?.authority === 'direct';

/** The agent that made one of our entries, if one is known to have. */
export const agentOf = ({ own }: Entry): string | undefined =>
  own && (own.actor === 'user' ? own.details.client : own.actor);

/** The agent that made the entry in the user's name. */
export const relayingAgent = (entry: Entry): string | undefined =>
  entry.own?.authority === 'relayed' ? agentOf(entry) : undefined;
