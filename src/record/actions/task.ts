import { excerpt, listed } from '../checks/phrases';
import { dependenciesOf } from '../checks/tasks';
import type { Unmet } from '../model/change';
import type { Goal } from '../model/goal';
import { findById, isId, sameName, seriesOf, uniqueNames } from '../model/ids';
import { lazy } from '../model/lazy';
import { isFinished, openStates, taskStatusDescriptions, taskStatuses } from '../model/states';
import type { TaskValues } from '../model/task';
import { isNothing } from '../model/vocabulary';
import { defineAction, type InputOf, invalid, unmet, when } from './action';
import { unmetForBudget, unmetForWorkspace } from './activation';
import { choice, list, oneLine, positional, text } from './inputs';
import { anyNewTask, newTask, newTaskId, unmetForTaskRecord } from './task-values';
import { criterionOption, idsOf, named, nameOption, notFound, taskOption } from './items';

const input = lazy(() => ({
  id: positional(text('Task id', 'The task to change. Leave it out to add one.', oneLine()).optional()),
  title: text('Title', 'What the task is. Needed for a new one.').optional(),
  status: choice(
    'Status',
    'A new task is ready, or waiting while it depends on unfinished ones.',
    taskStatuses,
  ).optional(),
  owner: text('Owner', 'Who does the task. A new one belongs to the writer.', oneLine()).optional(),
  criterion: list('Criterion', 'The id of a criterion that the task serves. Replaces the list.', oneLine()).optional(),
  dependsOn: list(
    'Dependency',
    'A task or request that comes first. Replaces the list; "none" empties it.',
    oneLine(),
  ).optional(),
  nextAction: text('Next action', "The task's next step.").optional(),
  evidence: text('Evidence', 'What shows how far the task has come.').optional(),
  reason: text('Reason', 'Why it changes. Needed to cancel a task.').optional(),
}));
type Input = Partial<InputOf<typeof input>>;

const chosenId = ({ id }: Input): string | undefined => (id === anyNewTask ? undefined : id);
const taskOf = (goal: Goal, { id }: Input): TaskValues | undefined => (id ? findById(goal.tasks, id) : undefined);
const cleaned = (items: string[]): string[] =>
  uniqueNames(items.map((item) => item.trim()).filter((item) => !isNothing(item)));

const unfinishedAmong = (goal: Goal, dependencies: string[]): string[] =>
  idsOf(named(goal.tasks, dependencies).filter((task) => !isFinished(task.status)));

function taskAfter(goal: Goal, input: Input): TaskValues {
  const before = taskOf(goal, input);
  const base = before ?? newTask(goal, chosenId(input) ?? newTaskId(goal), '');
  const dependencies = input.dependsOn
    ? cleaned(input.dependsOn).map((name) => findById(goal.tasks, name)?.id ?? name)
    : base.dependencies;
  const cancellation = input.status === 'canceled' && input.reason && `Canceled: ${input.reason}`;
  return {
    ...base,
    title: input.title ?? base.title,
    status: input.status ?? before?.status ?? (unfinishedAmong(goal, dependencies).length ? 'waiting' : 'ready'),
    owner: input.owner ?? base.owner,
    criteria: input.criterion ? idsOf(named(goal.criteria, input.criterion)) : base.criteria,
    dependencies,
    nextAction: cancellation || (input.nextAction ?? base.nextAction),
    evidence: input.evidence ?? base.evidence,
  };
}

const labels = {
  status: 'status',
  title: 'title',
  owner: 'owner',
  criteria: 'criteria',
  dependencies: 'dependencies',
  nextAction: 'next action',
  evidence: 'evidence',
} as const;

function describeChanges(before: TaskValues | undefined, after: TaskValues): string {
  if (!before) return `status ${after.status} (added)`;
  const shown = (value: string | string[]): string => excerpt([value].flat().join(', ')) || 'none';
  return (Object.keys(labels) as (keyof typeof labels)[])
    .filter((key) => String(before[key]) !== String(after[key]))
    .map((key) => `${labels[key]} ${shown(after[key])} (was ${shown(before[key])})`)
    .join('; ');
}

/** The other cycles, which the task has no part in, are not this change's to refuse. */
function dependsOnItself(goal: Goal, task: TaskValues): boolean {
  const tasks = [task, ...goal.tasks.filter(({ id }) => id !== task.id)];
  const needs = new Map<string, string[]>(tasks.map(({ id }) => [id, []]));
  for (const dependency of dependenciesOf({ tasks })) needs.get(dependency.task)?.push(dependency.needs);
  const reached = new Set(needs.get(task.id));
  for (const id of reached) needs.get(id)?.forEach((next) => reached.add(next));
  return reached.has(task.id);
}

function unmetForDependencies(goal: Goal, task: TaskValues): Unmet[] {
  const series = new Set(idsOf(goal.tasks).map(seriesOf));
  // Anything else is a request or plain words, which need not name a task.
  const taskLike = task.dependencies.filter((id) => isId(id) && series.has(seriesOf(id)) && !sameName(id, task.id));
  return [
    ...notFound('dependsOn', 'task', goal.tasks, taskLike),
    ...when(
      dependsOnItself(goal, task),
      unmet(
        'dependency-cycle',
        `dependsOn: ${task.id} would come to depend on itself.`,
        'Leave out the task that needs it.',
      ),
    ),
  ];
}

const unmetForStart = (goal: Goal): Unmet[] => [
  ...when(
    goal.state !== 'active',
    unmet(
      'not-active',
      `No task starts while the goal is ${goal.state}.`,
      'Make the task ready; start it once the goal is active.',
    ),
  ),
  ...unmetForWorkspace(goal),
  ...unmetForBudget(goal),
];

function guard(goal: Goal, input: Input): Unmet[] {
  if (goal.files.tasks === null) return unmetForTaskRecord(goal);
  const before = taskOf(goal, input);
  if (!before && !input.title) {
    return chosenId(input)
      ? notFound('id', 'task', goal.tasks, [input.id])
      : [invalid('title', 'is required for a new task')];
  }
  const after = taskAfter(goal, input);
  const becomes = after.status === before?.status ? undefined : after.status;
  return [
    ...when(!before && !isId(after.id), invalid('id', 'must be letters and a number, such as T7')),
    ...when(becomes === 'canceled' && !input.reason, invalid('reason', 'is required to cancel a task')),
    ...notFound('criterion', 'criterion', goal.criteria, cleaned(input.criterion ?? [])),
    ...(input.dependsOn ? unmetForDependencies(goal, after) : []),
    ...(becomes === 'in-flight' ? unmetForStart(goal) : []),
    ...when(
      !describeChanges(before, after),
      unmet('nothing-to-do', `This changes nothing in ${after.id}.`, 'Give a new value for one of its fields.'),
    ),
  ];
}

function noticesFor(goal: Goal, task: TaskValues): string[] {
  const ahead = unfinishedAmong(goal, task.dependencies);
  const freed = goal.tasks.filter(
    ({ status, dependencies }) =>
      status === 'waiting' &&
      dependencies.some((id) => sameName(id, task.id)) &&
      dependencies.every((id) => sameName(id, task.id) || findById(goal.tasks, id)?.status === 'done'),
  );
  const workable = task.status === 'ready' || task.status === 'in-flight';
  return [
    ...when(workable && ahead.length, `${task.id} depends on unfinished work: ${listed(ahead)}.`),
    ...when(task.status === 'done' && ahead.length, `${task.id} is done before ${listed(ahead)}, which it depends on.`),
    ...when(task.status === 'done' && freed.length, `No task holds up ${listed(idsOf(freed))} any more.`),
    ...when(task.status === 'ready' && goal.state !== 'active', `The goal is still ${goal.state}.`),
  ];
}

export const task = defineAction({
  title: 'Add or Change Task',
  label: 'Task',
  description: 'Add a task or change one. Tasks are never deleted, and finishing them all satisfies nothing.',
  icon: 'tasklist',
  from: openStates,
  offered: (goal) => goal.files.tasks !== null,
  commutes: (input) => chosenId(input) === undefined,
  input,
  guard,
  change(goal, input) {
    const before = taskOf(goal, input);
    const after = taskAfter(goal, input);
    return {
      entry: {
        subject: after.id,
        reason: input.reason ?? (after.title || `Task ${after.id} changed.`),
        evidence: input.evidence,
        details: {
          changes: describeChanges(before, after),
          status: after.status === before?.status ? '' : after.status,
        },
      },
      tasks: [after],
      notices: after.status === before?.status ? [] : noticesFor(goal, after),
    };
  },
  menu: (goal, { id, reason: _reason, ...values }) =>
    taskOf(goal, { id }) && Object.keys(values).every((key) => !(key in input()))
      ? [
          { label: 'Status', ask: ['status'] },
          { label: 'Next action', ask: ['nextAction'] },
          { label: 'Evidence', ask: ['evidence'] },
          { label: 'Owner', ask: ['owner'] },
          { label: 'Dependencies', ask: ['dependsOn'] },
          { label: 'Criteria', ask: ['criterion'] },
          { label: 'Title', ask: ['title'] },
        ]
      : [],
  questions(goal, input) {
    const task = taskOf(goal, input);
    const others = goal.tasks.filter((other) => other !== task);
    const open = others.filter((other) => !isFinished(other.status));
    return {
      id: {
        when: goal.tasks.length > 0 && !input.title,
        prompt: 'Which task?',
        options: [{ value: anyNewTask, label: 'Add a task' }, ...goal.tasks.map(taskOption)],
      },
      title: { when: !task, prompt: 'What is the task?', value: task?.title },
      criterion: {
        when: !task && goal.criteria.length > 0,
        optional: true,
        prompt: 'Which criteria does it serve?',
        ticked: task && idsOf(named(goal.criteria, task.criteria)),
        options: goal.criteria.map(criterionOption),
      },
      dependsOn: {
        when: !task && open.length > 0,
        optional: true,
        prompt: 'Which tasks come first?',
        ticked: task?.dependencies.map((name) => findById(others, name)?.id ?? name),
        // Requests and plain words are offered too, or choosing again would drop them.
        options: [
          ...(task ? others : open).map(taskOption),
          ...(task?.dependencies ?? []).filter((name) => !findById(others, name)).map(nameOption),
        ],
        free: !!task,
      },
      status: {
        prompt: task && `${task.id} is ${task.status}. What is it now?`,
        options: taskStatuses
          .filter((status) => status !== task?.status && (status !== 'in-flight' || goal.state === 'active'))
          .map((status) => ({ value: status, label: status, detail: taskStatusDescriptions[status] })),
      },
      owner: { prompt: 'Who does it?', value: task?.owner },
      nextAction: { prompt: 'What is its next step?', value: task?.nextAction },
      evidence: { prompt: 'What shows how far it has come?', value: task?.evidence, files: true },
      reason: { when: input.status === 'canceled', prompt: 'Why cancel this task?' },
    };
  },
});
