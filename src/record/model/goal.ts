import * as z from 'zod';
import { authoritySchema, entrySchema } from './entry';
import { judgedPinSchema, judgementShape } from './evidence';
import type { FieldName } from './fields';
import { type Infer, lazy } from './lazy';
import { type Location, locationSchema, startOf } from './location';
import { copiesSchema, type Place, placeSchema } from './place';
import { problemSchema } from './problem';
import { recordedCriterionSchema, snapshotSchema } from './snapshot';
import { stateSchema } from './states';
import { taskSchema } from './task';

export type { Place };

const criterionSchema = lazy(() => recordedCriterionSchema().extend(judgementShape()));
export type Criterion = Infer<typeof criterionSchema>;

/** Where one required approver stands. */
const approvalSchema = lazy(() =>
  z.object({
    owner: z.string(),
    status: z.enum(['approved', 'rejected', 'stale', 'absent']),
    authority: authoritySchema().optional(),
    /** The agent that passed the verdict on, until the person confirms it. */
    relayedBy: z.string().optional(),
    /** What a rejection objects to. */
    objection: z.string().optional(),
    /** The reviewed files that have changed since the approval, or that it takes git to check. */
    doubted: z.array(judgedPinSchema()).optional(),
    /** The criteria that only this owner's approval verifies. */
    criteria: z.array(z.string()),
    location: locationSchema().optional(),
  }),
);
export type Approval = Infer<typeof approvalSchema>;

const holdSchema = lazy(() =>
  z.object({
    state: z.enum(['paused', 'canceled']),
    reason: z.string(),
    /** Something that did not lift the hold says that the goal has moved on. */
    overridden: z.boolean(),
    location: locationSchema(),
  }),
);
export type Hold = Infer<typeof holdSchema>;

const disagreementSchema = lazy(() =>
  z.object({
    kind: z.enum(['history-ahead', 'snapshot-ahead', 'unreconciled']),
    /** The revision up to which history and snapshot agree. */
    agreedRevision: z.number(),
    historyRevision: z.number(),
  }),
);
export type Disagreement = Infer<typeof disagreementSchema>;

export const goalSchema = lazy(() =>
  snapshotSchema().extend({
    place: placeSchema(),
    /** Present where the repository has more than one checkout. */
    copies: copiesSchema().optional(),
    /** The id in GOAL.md, where that is not `id`, which is the folder's name. */
    recordedId: z.string().optional(),
    /** Relative to the root of `sourceOf(goal)`. `tasks` is null when they are kept in another system, which `pointers.tasks` names. */
    files: z.object({ goal: z.string(), tasks: z.string().nullable(), history: z.string() }),
    /** Changes whenever the text of any of the three files does. */
    fingerprint: z.string(),
    /** What the snapshot says. `state` differs from it only while a hold stands against it. */
    recordedState: stateSchema(),
    hold: holdSchema().nullable(),
    disagreement: disagreementSchema().nullable(),
    /** One of our commits was cut off, and `reconcile` can finish it. */
    interrupted: z.boolean(),
    /** The record names another workspace, and nobody has adopted it here. */
    foreign: z.boolean(),
    standardLayout: z.boolean(),
    criteria: z.array(criterionSchema()),
    approvals: z.array(approvalSchema()),
    tasks: z.array(taskSchema()),
    history: z.array(entrySchema()),
    problems: z.array(problemSchema()),
  }),
);
export type Goal = Infer<typeof goalSchema>;

/** Where a field's value stands, or the top of GOAL.md when the record leaves it out. */
export function locationOf(goal: Pick<Goal, 'fields' | 'files'>, name: FieldName): Location {
  return goal.fields.find((field) => field.name === name)?.location ?? startOf(goal.files.goal);
}
