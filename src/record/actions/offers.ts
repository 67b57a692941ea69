import { unmetForSatisfy } from '../checks/acceptance';
import { approversOf } from '../checks/approvals';
import { type Attention, attentionOf } from '../checks/attention';
import { isBudgetUsedUp } from '../checks/budget';
import { stateBeforeHold } from '../checks/holds';
import * as steps from '../checks/steps';
import type { Step } from '../model/change';
import type { Criterion, Goal } from '../model/goal';
import { findById, sameName } from '../model/ids';
import { isFinished } from '../model/states';
import type { Task } from '../model/task';
import { when } from './action';
import { isOpenToVerify } from './criteria';
import { stepOf, unmetForStanding } from './standing';
import { type ActionName, actionNames, definitions } from './table';
import { anyNewTask } from './task-values';

// A view asks once for every row of a goal, and a goal never changes once it is read.
const available = new WeakMap<Goal, ActionName[]>();

/** The actions that apply to the goal now. Each may still refuse its input, and then says why. */
export function availableActions(goal: Goal): ActionName[] {
  const names =
    available.get(goal) ??
    actionNames.filter(
      (name) =>
        name !== 'create' &&
        !unmetForStanding(name, goal, goal.place).length &&
        (definitions[name].offered?.(goal) ?? true),
    );
  available.set(goal, names);
  return [...names];
}

function applicable(goal: Goal, candidates: Step[]): Step[] {
  const names: string[] = availableActions(goal);
  return candidates.filter(({ action }) => names.includes(action));
}

/** What puts the record itself in doubt comes before anything that rests on it. */
const doubts: Attention['kind'][] = ['hold-overridden', 'damaged', 'relayed-resume', 'relayed'];

/** The one thing that the person most likely wants to do next. A closed goal that is sound has none. */
export function likelyStep(goal: Goal, now: Date): Step | undefined {
  const { state, approvals } = goal;
  // An effect that an active agent has only just started is not the person's to settle.
  const attention = attentionOf(goal, now).filter(({ kind, settling }) => kind !== 'unknown-outcome' || !settling);
  const clearing = (...kinds: Attention['kind'][]): Step[] =>
    attention.filter(({ kind }) => kinds.includes(kind)).flatMap((item) => item.steps);
  const gaps = unmetForSatisfy(goal);
  const isSignedOff = approvals.length > 0 && approvals.every(({ status }) => status === 'approved');
  const [step] = applicable(goal, [
    ...when(goal.interrupted, steps.reconcileStep),
    ...clearing(...doubts),
    ...when(gaps.length === 0, stepOf('satisfy')),
    ...(state === 'paused' ? [...clearing('budget'), stepOf('resume')] : []),
    ...clearing('unknown-outcome', 'blocked', 'budget', 'stale-evidence', 'sign-off'),
    ...(state === 'waiting' && isSignedOff ? gaps.flatMap((gap) => gap.step ?? []) : []),
    stepOf('wake'),
    stepOf('pause'),
  ]);
  return step;
}

export interface GoalItem {
  kind: 'criterion' | 'task' | 'obligation' | 'uncertain' | 'approval' | 'wait' | 'budget';
  /** For an approval, the owner. Without one: the steps that add an item of this kind. */
  id?: string;
}

function criterionSteps(goal: Goal, id?: string): Step[] {
  if (id === undefined) return [{ label: 'Add a criterion', action: 'amend', ask: ['add'] }];
  const criterion = findById(goal.criteria, id);
  if (!criterion) return [];
  const input = { criterion: criterion.id };
  const approvers = approversOf(goal, criterion);
  const open = isOpenToVerify(criterion);
  const verify = stepOf('verify', { input, ...(criterion.status === 'verified' && { label: 'Verify again' }) });
  const run = when(!approvers.length, steps.runStep(criterion));
  const hasCommand = criterion.command !== undefined;
  return [
    ...(hasCommand ? run : []),
    ...approvers.filter(({ status }) => open || status !== 'approved').map(({ owner }) => steps.approveStep(owner)),
    ...when(!approvers.length && open, verify),
    ...when(criterion.status === 'verified', stepOf('unverify', { input })),
    ...when(!approvers.length && !open, verify),
    ...(hasCommand ? [{ label: 'Change the command', action: 'amend', input, ask: ['run'] }] : run),
    { label: 'Reword', action: 'amend', input },
    steps.reopenStep(criterion.id),
  ];
}

function taskSteps(goal: Goal, id?: string): Step[] {
  if (id === undefined) return [{ label: 'Add a task', action: 'task', input: { id: anyNewTask } }];
  const task = findById(goal.tasks, id);
  if (!task) return [];
  const to = (label: string, status: string): Step => ({ label, action: 'task', input: { id: task.id, status } });
  const { status } = task;
  return [
    ...when(status === 'ready' && goal.state === 'active', to('Start', 'in-flight')),
    ...when(status === 'waiting' || status === 'blocked', to('Make ready', 'ready')),
    ...when(!isFinished(status), to('Mark done', 'done')),
    { label: 'Change', action: 'task', input: { id: task.id } },
  ];
}

function approvalSteps(goal: Goal, name = ''): Step[] {
  const approval = goal.approvals.find(({ owner }) => sameName(owner, name));
  if (!approval) return [];
  const { owner, status, authority } = approval;
  return [
    ...when(status !== 'approved', steps.approveStep(owner)),
    ...when(status === 'approved' && authority !== 'direct', {
      ...steps.approveStep(owner),
      label: 'Confirm approval',
    }),
    ...when(status !== 'rejected', steps.rejectStep(owner)),
  ];
}

const candidates: Record<GoalItem['kind'], (goal: Goal, id?: string) => Step[]> = {
  criterion: criterionSteps,
  task: taskSteps,
  approval: approvalSteps,
  obligation: (goal, id) =>
    id === undefined
      ? when(availableActions(goal).includes('note'), { label: 'Open a request', action: 'obligation', ask: ['open'] })
      : [{ label: 'Close', action: 'obligation', input: { close: id } }],
  uncertain: (_goal, id) => [id === undefined ? stepOf('intent') : stepOf('result', { input: { id } })],
  wait: () => [stepOf('wake'), stepOf('observe'), stepOf('wait')],
  budget: (goal) => [
    ...when(
      isBudgetUsedUp(goal) && goal.state === 'paused' && stateBeforeHold(goal).state === 'active',
      steps.raiseBudgetStep(goal),
    ),
    stepOf('budget'),
    stepOf('spend'),
  ],
};

/** What sets the status of a task or a criterion, where the one that is written could not be read. */
export function statusSteps(goal: Goal, kind: 'criterion' | 'task', item: Criterion | Task): Step[] {
  const { id, status } = item;
  if (status !== 'unknown') return [];
  if (kind === 'task')
    return applicable(goal, [{ label: 'Set status', action: 'task', input: { id }, ask: ['status'] }]);
  const reason = 'Its status could not be read.';
  const pending = stepOf('unverify', { label: 'Mark pending', input: { criterion: id, reason } });
  return applicable(goal, [...criterionSteps(goal, id).slice(0, 1), pending]);
}

/** The actions that belong to one item of a goal, the most likely first. */
export const stepsFor = (goal: Goal, { kind, id }: GoalItem): Step[] => applicable(goal, candidates[kind](goal, id));
