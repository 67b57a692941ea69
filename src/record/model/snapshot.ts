import * as z from 'zod';
import { criterionExtras, extraShape, goalExtras, itemExtras } from './extras';
import { fieldNames } from './fields';
import { type Infer, lazy } from './lazy';
import { locationSchema } from './location';
import { criterionStatusSchema, stateSchema } from './states';

export const pinSchema = lazy(() => z.object({ path: z.string(), sha256: z.string() }));
export type Pin = Infer<typeof pinSchema>;

export const recordedCriterionSchema = lazy(() =>
  z.object({
    id: z.string(),
    check: z.string(),
    status: criterionStatusSchema(),
    owners: z.array(z.string()),
    evidence: z.string(),
    pins: z.array(pinSchema()),
    ...extraShape(criterionExtras),
    notes: z.string(),
    location: locationSchema(),
    locations: z.partialRecord(z.enum(['status', 'evidence']), locationSchema()),
  }),
);
export type RecordedCriterion = Infer<typeof recordedCriterionSchema>;
export type CriterionValues = Omit<RecordedCriterion, 'location' | 'locations'>;

/** An open obligation or an uncertain action. */
export const itemSchema = lazy(() =>
  z.object({ id: z.string(), text: z.string(), ...extraShape(itemExtras), location: locationSchema() }),
);
export type Item = Infer<typeof itemSchema>;
export type ItemValues = Omit<Item, 'location'>;

const waitSchema = lazy(() =>
  z.object({
    condition: z.string(),
    lastObservation: z.string(),
    wake: z.string(),
    owner: z.string(),
    deadline: z.string(),
    escalation: z.string(),
    notes: z.string(),
  }),
);
export type Wait = Infer<typeof waitSchema>;

/** One measured quantity of a budget. It is enforced when `remaining` is known. */
export const meterSchema = lazy(() =>
  z.object({
    unit: z.string(),
    limit: z.number().optional(),
    consumed: z.number().optional(),
    remaining: z.number().optional(),
  }),
);
export type Meter = Infer<typeof meterSchema>;

/** What GOAL.md says, whichever layout it is in. Text that is absent is empty. */
export const snapshotSchema = lazy(() =>
  z.object({
    /** The folder's name where the record's id cannot be read. */
    id: z.string(),
    title: z.string(),
    revision: z.number().nullable(),
    state: stateSchema(),
    stateReason: z.string(),
    objective: z.string(),
    authorization: z.string(),
    scope: z.string(),
    checkpoint: z.string(),
    nextAction: z.string(),
    updatedAt: z.string(),
    ...extraShape(goalExtras),
    criteria: z.array(recordedCriterionSchema()),
    completionOwners: z.array(z.string()),
    ownersReadable: z.boolean(),
    writer: z.string(),
    recordedWorkspace: z.string(),
    /** Where that path stands, when it is written without escapes. */
    workspaceLocation: locationSchema().optional(),
    budget: z.object({ text: z.string(), meters: z.array(meterSchema()) }),
    wait: waitSchema().nullable(),
    obligations: z.array(itemSchema()),
    uncertainActions: z.array(itemSchema()),
    pointers: z.object({ tasks: z.string(), history: z.string() }),
    /** Every field as text, in file order. `name` is absent on those that the protocol does not know. */
    fields: z.array(
      z.object({
        name: z.enum(fieldNames).optional(),
        label: z.string(),
        text: z.string(),
        labelLocation: locationSchema(),
        location: locationSchema(),
      }),
    ),
  }),
);
export type Snapshot = Infer<typeof snapshotSchema>;
