import * as z from 'zod';
import type { State } from '../../record';
import type { MeterView, SpanView } from './view';

/** One reason for which a goal needs the person. */
export interface NeedView {
  key: string;
  /** Lower is more pressing. */
  rank: number;
  icon: string;
  title: string;
  why: string;
  /** The labels of what settles it. For a question, its options. */
  remedies: string[];
  /** It is a question, which words of the person's own answer too. */
  takesText: boolean;
}

export interface CriteriaView {
  ran: number;
  pinned: number;
  stated: number;
  failed: number;
  total: number;
}

/** All that the Overview shows of one goal. */
export interface Card {
  /** The goal's folder. */
  goal: string;
  id: string;
  /** What tells goals of one name apart. */
  where: string;
  /** Cards are listed in the order of this text. */
  order: string;
  objective: string;
  state: State;
  damaged: boolean;
  closed: boolean;
  needs: NeedView[];
  /** What happened since the person last looked. */
  changes: string[];
  criteria: CriteriaView;
  meter?: MeterView;
  branch: string;
  agent: string;
  /** In milliseconds. The page words it, so that ages stay true with no message. */
  lastSign?: number;
  spans: SpanView[];
}

export interface OverviewUpdate {
  cards: Card[];
  removed: string[];
  /** No card that is not among `cards` remains. */
  replaces: boolean;
  /** More cards are still to come. */
  partial: boolean;
  /** What changes are counted from, in milliseconds. */
  since: number;
  readOnly: boolean;
}

export type ToOverview = ({ type: 'update' } & OverviewUpdate) | { type: 'sent'; request: number; refusal?: string };

const need = { goal: z.string(), key: z.string() };

export const fromOverviewSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('remedy'), ...need, label: z.string() }),
  z.object({ type: z.literal('answer'), ...need, request: z.number(), draftKey: z.string(), text: z.string() }),
  z.object({ type: z.literal('openGoal'), goal: z.string() }),
  z.object({ type: z.literal('command'), name: z.enum(['create', 'pauseAll']) }),
  z.object({ type: z.literal('copyChanges') }),
  z.object({ type: z.literal('markSeen') }),
]);
export type FromOverview = z.infer<typeof fromOverviewSchema>;
