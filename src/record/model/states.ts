import * as z from 'zod';
import { type Infer, lazy } from './lazy';

export const goalStates = ['active', 'waiting', 'paused', 'blocked', 'satisfied', 'canceled'] as const;
export const taskStatuses = ['ready', 'in-flight', 'waiting', 'blocked', 'done', 'canceled'] as const;

export const knownStateSchema = lazy(() => z.enum(goalStates));
export const stateSchema = lazy(() => z.enum([...goalStates, 'unknown']));
export const taskStatusSchema = lazy(() => z.enum([...taskStatuses, 'unknown']));
export const criterionStatusSchema = lazy(() => z.enum(['verified', 'pending', 'failed', 'unknown']));

export type KnownState = Infer<typeof knownStateSchema>;
export type State = Infer<typeof stateSchema>;
export type TaskStatus = Infer<typeof taskStatusSchema>;
export type CriterionStatus = Infer<typeof criterionStatusSchema>;

/** The states that a hold interrupts, and that lifting it returns to. */
export const workingStates = ['active', 'waiting', 'blocked'] as const;
export const openStates = [...workingStates, 'paused'] as const;

export const isWorking = (state: State | undefined): state is (typeof workingStates)[number] =>
  workingStates.some((each) => each === state);
export const isOpen = (state: State): boolean => openStates.some((each) => each === state);
export const isClosed = (state: State): boolean => state === 'satisfied' || state === 'canceled';
export const isHold = (state: State): state is 'paused' | 'canceled' => state === 'paused' || state === 'canceled';
export const isFinished = (status: TaskStatus): boolean => status === 'done' || status === 'canceled';

export const stateDescriptions: Record<KnownState, string> = {
  active: 'Work is allowed and there is something to do.',
  waiting: 'Nothing can be done until a named answer or event arrives.',
  paused: 'On hold. Only the user lifts a pause.',
  blocked: 'Nothing can be done, and no way forward is known yet.',
  satisfied: 'Closed: each criterion has evidence and each required owner has signed off.',
  canceled: 'Closed by the user before it was finished. Only the user restarts it.',
};

export const taskStatusDescriptions: Record<(typeof taskStatuses)[number], string> = {
  ready: 'Can be started whenever the goal is active.',
  'in-flight': 'Started and not finished.',
  waiting: 'Held up by another task, an answer or an event.',
  blocked: 'Held up with no known way forward.',
  done: 'Finished. This verifies no criterion by itself.',
  canceled: 'Dropped, and kept on the list with the reason.',
};

export const criterionStatusDescriptions: Record<Exclude<CriterionStatus, 'unknown'>, string> = {
  verified: 'The check was made and passed, and the evidence says how.',
  pending: 'Not checked yet.',
  failed: 'The check was made and did not pass.',
};
