import { describeMeter, isBudgetUsedUp, isUsedUp } from '../checks/budget';
import { readyTasks } from '../checks/tasks';
import { listed } from '../checks/phrases';
import type { Change, Step, Unmet } from '../model/change';
import type { Goal } from '../model/goal';
import { findById, findIds, nextId } from '../model/ids';
import { lazy } from '../model/lazy';
import { withLimit } from '../model/meter';
import type { Meter } from '../model/snapshot';
import { isFinished } from '../model/states';
import type { Task, TaskValues } from '../model/task';
import { meansNothing } from '../model/vocabulary';
import { type Asking, type Context, type InputOf, invalid, unmet, when } from './action';
import { list, oneLine, quantity, text, toggle } from './inputs';
import * as meters from './meters';
import { unmetForSyntax } from './record-guards';
import { newTask, unmetForTaskRecord } from './task-values';
import { describeItem, idsOf, itemOption, named, notFound, taskOption } from './items';

/** What every way into the active state can do in the same commit. */
export const activationInput = lazy(() => ({
  adopt: toggle('Adopt', 'Adopt a goal that records another workspace. Needs the user.'),
  limit: quantity(
    'Budget limit',
    'Raise the budget to this total. What was consumed stays. Needs the user.',
  ).optional(),
  unit: text('Budget unit', 'Which limit to raise, when the budget has several.', oneLine()).optional(),
  ready: list('Task to make ready', 'The id of a task that can now be worked on.', oneLine()).optional(),
  addTask: list('New task', 'The title of a ready task to add.').optional(),
  close: list('Obligation to close', 'The id of a request that has been answered.', oneLine()).optional(),
  clearWait: toggle('Clear the wait', 'Remove the recorded wait. Waking and recovering do so by default.'),
  nextAction: text('Next action', 'Replace the next action.').optional(),
}));
export type Activation = InputOf<typeof activationInput>;

const usedUpMeters = (goal: Goal): Meter[] => goal.budget.meters.filter(isUsedUp);

export const noAgentStarted = (goal: Goal): string =>
  `No agent was started. Tell yours to continue ${goal.place.path}.`;

const raisable = (goal: Goal): Meter[] => (isBudgetUsedUp(goal) ? usedUpMeters(goal) : goal.budget.meters);
const meterToRaise = (goal: Goal, unit?: string): Meter => meters.meterFor(goal, unit, raisable(goal));

function budgetAfter(goal: Goal, { limit, unit }: Activation): Meter[] {
  if (limit === undefined) return goal.budget.meters;
  const meter = meterToRaise(goal, unit);
  return meters.replaceMeter(goal, meter, withLimit(meter, limit));
}

export const activationNeedsUser = (goal: Goal, input: Activation): boolean =>
  input.limit !== undefined || (goal.foreign && input.adopt === true);

export const unmetForWorkspace = (goal: Goal, step: Step = { label: 'Adopt', action: 'adopt' }): Unmet[] =>
  when(
    goal.foreign,
    unmet(
      'other-workspace',
      `The goal records another workspace, ${goal.recordedWorkspace}.`,
      step.input
        ? `The user can adopt it here in the same step: ${step.action} with adopt.`
        : 'The user can adopt it here.',
      step,
    ),
  );

const raiseStep = (meter: Meter): Step => ({
  label: 'Raise the limit',
  action: 'budget',
  input: meter.unit ? { unit: meter.unit } : {},
  ask: ['authorization'],
});

/** With `action`, the way out is that same action with a higher limit. */
export function unmetForBudget(goal: Goal, action?: string, budget = goal.budget.meters): Unmet[] {
  // One commit raises one limit.
  const inOneStep = action !== undefined && usedUpMeters(goal).length === 1;
  return budget
    .filter(isUsedUp)
    .map((meter) =>
      unmet(
        'budget-used-up',
        `The budget is used up: ${describeMeter(meter)}.`,
        inOneStep
          ? `The user can raise it in the same step: ${action} with a limit above what was consumed.`
          : 'The user can raise the limit with budget.',
        inOneStep ? { label: `Raise the limit and ${action}`, action, ask: ['limit'] } : raiseStep(meter),
      ),
    );
}

export function unmetForActivationInput(goal: Goal, input: Activation): Unmet[] {
  return [
    ...(input.limit === undefined
      ? when(input.unit, invalid('limit', 'is required with unit'))
      : [...meters.unclearUnit(input.unit, raisable(goal)), ...meters.unknownUnit(goal, input.unit)]),
    ...(input.ready?.length || input.addTask?.length ? unmetForTaskRecord(goal) : []),
    ...notFound('ready', 'task', goal.tasks, input.ready),
    ...notFound('close', 'open obligation', goal.obligations, input.close),
  ];
}

/** The one guard that every entry to active passes. */
export function unmetForActive(goal: Goal, input: Activation, action: string): Unmet[] {
  return [
    ...unmetForActivationInput(goal, input),
    ...unmetForSyntax(goal),
    ...(input.adopt ? [] : unmetForWorkspace(goal, { label: `Adopt and ${action}`, action, input: { adopt: true } })),
    ...unmetForBudget(goal, action, budgetAfter(goal, input)),
  ];
}

function changedTasks(goal: Goal, { ready, addTask = [] }: Partial<Activation>): TaskValues[] {
  const taken = idsOf(goal.tasks);
  const readied = named(goal.tasks, ready).filter((task) => task.status !== 'ready');
  const added = addTask.map((title) => {
    const id = nextId(taken, 'T');
    taken.push(id);
    return newTask(goal, id, title);
  });
  return [...readied.map((task) => ({ ...task, status: 'ready' as const })), ...added];
}

const readyAfter = (goal: Goal, input: Partial<Activation>): TaskValues[] => [
  ...changedTasks(goal, input),
  ...readyTasks(goal),
];

/** Tasks that are kept in another system cannot be seen from here, so they hold nothing back. */
export const lacksReadyWork = (goal: Goal, input: Partial<Activation>): boolean =>
  goal.files.tasks !== null && readyAfter(goal, input).length === 0;

const candidates = (goal: Goal): Task[] => goal.tasks.filter((task) => !isFinished(task.status));

export const unmetForReadyWork = (goal: Goal, input: Activation, action: string): Unmet[] =>
  when(
    lacksReadyWork(goal, input),
    unmet(
      'no-ready-task',
      'No task would be ready.',
      candidates(goal).length
        ? `Name a task to make ready (of ${listed(idsOf(candidates(goal)))}), or add one.`
        : 'Add a task in the same step.',
      {
        label: `Choose a task and ${action}`,
        action,
        ask: candidates(goal).length ? ['ready'] : ['addTask'],
      },
    ),
  );

/** After a wait or a blocker, a next action that names no ready task is out of date. */
export function nextActionAfter(goal: Goal, input: Activation): string | undefined {
  if (input.nextAction !== undefined) return input.nextAction;
  const ready = readyAfter(goal, input);
  const [first] = ready;
  const namesReady = findIds(goal.nextAction).some(({ id }) => findById(ready, id));
  if (!first || (namesReady && !meansNothing(goal.nextAction))) return undefined;
  const step = first.title || first.nextAction;
  return step ? `${first.id}: ${step}` : first.id;
}

/** Adds what the shared inputs ask for to a transition. */
export function withActivation(goal: Goal, input: Activation, { place }: Context, change: Change): Change {
  const tasks = changedTasks(goal, input);
  const closed = named(goal.obligations, input.close);
  const changes = [
    ...(input.limit === undefined ? [] : [meters.describeLimit(meterToRaise(goal, input.unit), input.limit)]),
    ...tasks.map(({ id }) => `${id} ${findById(goal.tasks, id) ? 'made ready' : 'added'}`),
    ...closed.map((item) => `closed ${describeItem(item)}`),
  ];
  return {
    ...change,
    entry: {
      ...change.entry,
      details: {
        ...change.entry.details,
        adopted: goal.foreign && input.adopt ? place.workspace : undefined,
        changes: changes.join('; '),
        ...(input.limit !== undefined && { limit: input.limit, unit: meterToRaise(goal, input.unit).unit }),
      },
    },
    snapshot: {
      ...change.snapshot,
      nextAction: input.nextAction,
      meters: input.limit === undefined ? undefined : budgetAfter(goal, input),
      obligations: closed.length ? goal.obligations.filter((item) => !closed.includes(item)) : undefined,
      wait: input.clearWait && goal.wait ? null : undefined,
    },
    tasks,
  };
}

/** With `needsWork`, also asks what the answer or the recovery has made possible. */
export function activationQuestions(
  goal: Goal,
  input: Partial<Activation>,
  needsWork = false,
): Partial<Record<keyof Activation, Asking>> {
  const idle = needsWork && lacksReadyWork(goal, input);
  return {
    limit: meters.askLimit(meterToRaise(goal, input.unit)),
    ready: {
      when: idle && candidates(goal).length > 0,
      optional: true,
      prompt: 'Which tasks are ready now? Choose none to add a new one.',
      options: candidates(goal).map(taskOption),
    },
    addTask: { when: idle, optional: !lacksReadyWork(goal, input), prompt: 'A new task to work on' },
    close: {
      when: needsWork && goal.obligations.length > 0,
      optional: true,
      prompt: 'Which requests does this answer?',
      options: goal.obligations.map(itemOption),
    },
  };
}
