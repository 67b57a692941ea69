import * as z from 'zod';
import { goalViewSchema, locationSchema, stepSchema } from './view';

/** Which part of the long lists is on screen. Only that part is sent, so a view's size does not grow with the goal. */
export const selectionSchema = z.object({
  entryKind: z.enum(['all', 'transitions', 'effects', 'other']).default('all'),
  entryTask: z.string().default(''),
  entryPage: z.int().nonnegative().default(0),
  openTasksOnly: z.boolean().default(false),
  taskPage: z.int().nonnegative().default(0),
});
export type Selection = z.infer<typeof selectionSchema>;

export const toExtensionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready'), selection: selectionSchema }),
  z.object({ type: z.literal('select'), selection: selectionSchema }),
  z.object({ type: z.literal('run'), step: stepSchema, revision: z.number().nullable() }),
  z.object({ type: z.literal('send'), request: z.number(), step: stepSchema, key: z.string(), text: z.string() }),
  z.object({ type: z.literal('open'), location: locationSchema }),
  z.object({ type: z.literal('follow'), target: z.string() }),
  z.object({ type: z.literal('copyResumePrompt') }),
  z.object({ type: z.literal('markSeen') }),
]);
export type ToExtension = z.infer<typeof toExtensionSchema>;

export const toWebviewSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('goal'), view: goalViewSchema }),
  z.object({ type: z.literal('gone'), name: z.string() }),
  z.object({ type: z.literal('sent'), request: z.number(), refusal: z.string().optional() }),
]);
export type ToWebview = z.infer<typeof toWebviewSchema>;

/** What the editor keeps for a panel while it is hidden, and across a reload. */
export const savedStateSchema = z.object({
  folder: z.string().default(''),
  selection: selectionSchema.prefault({}),
  scroll: z.number().default(0),
  collapsed: z.array(z.string()).default([]),
});
export type SavedState = z.infer<typeof savedStateSchema>;
