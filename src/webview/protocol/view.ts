import * as z from 'zod';
import type { Approval, Criterion, Entry, Location, Problem, State, TaskStatus } from '../../record';
import { proofSchema } from './evidence';

/** A word of the record's vocabulary. The record module has checked it; the webview cannot import its lists. */
const word = <T extends string>(): z.ZodType<T> => z.custom<T>((value) => typeof value === 'string');

const position = z.int().positive();
export const locationSchema: z.ZodType<Location> = z.object({
  file: z.string(),
  line: position,
  column: position,
  endLine: position,
  endColumn: position,
});
const located = z.object({ location: locationSchema });

/** Record text in pieces. Only a piece with a `target` is a link, and the extension has found where it leads. */
const textSchema = z.array(
  z.object({ text: z.string(), target: z.string().optional(), style: z.enum(['code', 'label']).optional() }),
);
export type RecordText = z.infer<typeof textSchema>;

export const stepSchema = z.object({
  action: z.string(),
  input: z.record(z.string(), z.unknown()).optional(),
  ask: z.array(z.string()).optional(),
});
export type StepView = z.infer<typeof stepSchema>;

const buttonSchema = stepSchema.extend({ label: z.string(), icon: z.string(), description: z.string() });
export type ButtonView = z.infer<typeof buttonSchema>;
const buttons = z.array(buttonSchema);

const factSchema = z.object({ label: z.string(), text: textSchema, location: locationSchema.optional() });
export type FactView = z.infer<typeof factSchema>;

const paging = z.object({ page: z.number(), size: z.number(), total: z.number() });
export type Paging = z.infer<typeof paging>;

const listShape = {
  /** Such as `2 of 4 verified`. */
  progress: z.string(),
  /** Where the list stands, if no item of it could be read. */
  unread: locationSchema.optional(),
};

const criterionSchema = located.extend({
  id: z.string(),
  check: textSchema,
  status: word<Criterion['status']>(),
  freshness: word<Criterion['freshness']>(),
  /** Verified, by evidence and approvals that still hold. */
  proven: z.boolean(),
  evidence: textSchema,
  proof: proofSchema,
  runButton: buttonSchema.optional(),
  notes: textSchema,
  pins: z.array(z.object({ path: textSchema, freshness: word<Criterion['pins'][number]['freshness']>() })),
  approvers: z.array(z.string()),
  /** What ticking or clearing the box does. Never a verdict, which takes more than a click. */
  toggle: buttonSchema.optional(),
  /** Offered in the row while its status is not read. */
  statusButtons: buttons,
  buttons,
});
export type CriterionView = z.infer<typeof criterionSchema>;

const approvalSchema = located.extend({
  owner: z.string(),
  status: word<Approval['status']>(),
  authority: word<NonNullable<Approval['authority']>>().optional(),
  relayedBy: z.string().optional(),
  /** What a rejection objects to. */
  objection: textSchema.optional(),
  buttons,
});
export type ApprovalView = z.infer<typeof approvalSchema>;

const itemSchema = located.extend({ id: z.string(), text: textSchema, buttons });
export type ItemView = z.infer<typeof itemSchema>;

const taskSchema = located.extend({
  /** Its place in the whole list, since ids may repeat. */
  index: z.number(),
  id: z.string(),
  title: textSchema,
  status: word<TaskStatus>(),
  statusButtons: buttons,
  facts: z.array(factSchema),
  buttons,
});
export type TaskView = z.infer<typeof taskSchema>;

const entrySchema = located.extend({
  index: z.number(),
  revision: z.number().nullable(),
  time: z.string(),
  instant: z.string().optional(),
  day: z.string().optional(),
  kind: word<Entry['kind']>(),
  transition: z.object({ from: word<State>(), to: word<State>() }).optional(),
  icon: z.string().optional(),
  heading: z.string(),
  actor: z.string(),
  authority: approvalSchema.shape.authority,
  relayedBy: z.string().optional(),
  text: textSchema,
  facts: z.array(factSchema),
  /** The result of an intent, or the intent of a result. */
  partner: located.extend({ revision: z.number().nullable(), text: z.string() }).optional(),
  discarded: z.boolean(),
  unseen: z.boolean(),
});
export type EntryView = z.infer<typeof entrySchema>;

const spanSchema = z.object({ state: word<State>(), milliseconds: z.number() });
export type SpanView = z.infer<typeof spanSchema>;

const meterSchema = z.object({
  unit: z.string(),
  limit: z.number().optional(),
  consumed: z.number().optional(),
  remaining: z.number(),
  usedUp: z.boolean(),
});
export type MeterView = z.infer<typeof meterSchema>;

export const goalViewSchema = z.object({
  path: z.string(),
  id: z.string(),
  title: z.string(),
  revision: z.number().nullable(),
  readOnly: z.boolean(),
  damaged: z.boolean(),
  files: z.array(located.extend({ name: z.string() })),
  state: located.extend({ name: word<State>(), reason: textSchema, recorded: word<State>() }),
  header: z.object({ likely: buttonSchema.optional(), hold: buttonSchema.optional(), menu: z.array(buttons) }),
  presence: z
    .object({ agents: z.array(z.string()), reach: z.object({ reached: z.boolean(), text: z.string() }).optional() })
    .optional(),
  attention: z.array(
    located.extend({ key: z.string(), title: z.string(), why: z.string(), buttons, question: buttonSchema.optional() }),
  ),
  changes: z.object({ since: z.string(), lines: z.array(located.extend({ text: z.string() })) }).optional(),
  overview: z.array(factSchema),
  acceptance: located.extend({
    ...listShape,
    criteria: z.array(criterionSchema),
    approvals: z.array(approvalSchema),
    tools: buttons,
  }),
  /** What stands between the goal and satisfied. Absent when it is not open, or when `attention` says it all. */
  gaps: z.array(z.object({ message: z.string(), remedy: z.string(), button: buttonSchema.optional() })).optional(),
  satisfy: buttonSchema.optional(),
  wait: located.extend({ facts: z.array(factSchema), overdue: z.boolean(), buttons }).optional(),
  budget: located.extend({ text: textSchema, meters: z.array(meterSchema), buttons }).optional(),
  obligations: z.array(itemSchema),
  uncertain: z.array(itemSchema),
  tasks: paging.extend({
    ...listShape,
    items: z.array(taskSchema),
    all: z.number(),
    /** Pairs of task indexes: what is needed, then what needs it. */
    dependencies: z.array(z.tuple([z.number(), z.number()])),
    elsewhere: textSchema.optional(),
    add: buttonSchema.optional(),
  }),
  timeline: paging.extend({
    items: z.array(entrySchema),
    all: z.number(),
    taskIds: z.array(z.string()),
    spans: z.array(spanSchema),
    takesNotes: z.boolean(),
  }),
  problems: z.object({
    total: z.number(),
    items: z.array(
      located.extend({ code: z.string(), severity: word<Problem['severity']>(), message: z.string(), buttons }),
    ),
  }),
  details: z.array(factSchema),
});
export type GoalView = z.infer<typeof goalViewSchema>;
