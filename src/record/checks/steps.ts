import type { Step } from '../model/change';
import type { Criterion, Goal, Hold } from '../model/goal';
import { excerpt } from './phrases';

export const approveStep = (owner: string): Step => ({
  label: `Approve as ${excerpt(owner, 40)}`,
  action: 'approve',
  input: { owner },
});

export const rejectStep = (owner: string): Step => ({ label: 'Reject', action: 'reject', input: { owner } });

export const verifyStep = (criterion: string): Step => ({
  label: `Verify ${criterion}`,
  action: 'verify',
  input: { criterion },
  ask: ['evidence'],
});

export const runStep = ({ id, command }: Pick<Criterion, 'id' | 'command'>): Step =>
  command === undefined
    ? { label: 'Run a command', action: 'verify', input: { criterion: id }, ask: ['run'] }
    : { label: `Run ${id}`, action: 'verify', input: { criterion: id, run: command } };

/** The way to verify a criterion that is open to everyone. */
export const proofStep = (criterion: Criterion): Step =>
  criterion.command === undefined ? verifyStep(criterion.id) : runStep(criterion);

export const resultStep = (id: string): Step => ({ label: `Record outcome of ${id}`, action: 'result', input: { id } });

export const reopenStep = (criterion?: string): Step => ({
  label: 'Reopen',
  action: 'reopen',
  ...(criterion && { input: { criterion } }),
});

export const reconcileStep: Step = { label: 'Reconcile', action: 'reconcile' };

export const raiseBudgetStep = ({ state }: Pick<Goal, 'state'>): Step =>
  state === 'paused'
    ? { label: 'Raise budget and resume', action: 'resume', ask: ['limit'] }
    : { label: 'Raise budget', action: 'budget', ask: ['authorization'] };

export const overriddenHoldSteps: Record<Hold['state'], Step[]> = {
  paused: [
    { label: 'Restore Pause', action: 'pause' },
    { label: 'Confirm the resume', action: 'resume' },
  ],
  canceled: [
    { label: 'Restore Cancellation', action: 'cancel' },
    { label: 'Confirm the restart', action: 'restart' },
  ],
};

export const restoreStep: Step = { label: 'Restore what was lost', action: 'restore' };

export const satisfyStep: Step = { label: 'Mark satisfied', action: 'satisfy' };
