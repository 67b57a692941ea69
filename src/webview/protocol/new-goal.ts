import * as z from 'zod';
import type { State } from '../../record';

const typed = z.string().default('');

/** The form as it is typed. */
export const draftSchema = z.object({
  /** The absolute goals folder. */
  home: typed,
  id: typed,
  objective: typed,
  criteria: z.array(z.object({ check: typed, command: typed })).prefault([{}]),
  scope: typed,
  firstStep: typed,
  owner: z.string().default('user'),
  directSignOff: z.boolean().default(true),
  limit: typed,
  unit: typed,
});
export type GoalDraft = z.infer<typeof draftSchema>;

/** By field, or under `form` where no one field is at fault. */
export type Faults = Partial<Record<keyof GoalDraft | 'form', string>>;

export const fromFormSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('draft'), draft: draftSchema }),
  z.object({ type: z.literal('create'), draft: draftSchema }),
  z.object({ type: z.literal('startOver') }),
  z.object({ type: z.literal('copyPrompt') }),
  z.object({ type: z.literal('openGoal'), goal: z.string() }),
]);
export type FromForm = z.infer<typeof fromFormSchema>;

/** What the extension can say of a draft while it is typed. */
export interface Advice {
  suggestedId: string;
  idFault?: string;
  similar: { goal: string; id: string; state: State; objective: string }[];
}

export interface Created {
  goal: string;
  id: string;
  path: string;
  prompt: string;
}

export type ToForm =
  | { type: 'form'; draft: GoalDraft; homes: { value: string; label: string }[] }
  | { type: 'advice'; advice: Advice }
  | { type: 'refused'; faults: Faults }
  | { type: 'created'; created: Created }
  | { type: 'copied' };
