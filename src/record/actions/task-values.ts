import type { Unmet } from '../model/change';
import type { Goal } from '../model/goal';
import { nextId } from '../model/ids';
import type { TaskValues } from '../model/task';
import { unmet, when } from './action';
import { idsOf } from './items';

/** Stands for the id of a task to add, which is given only when the change is committed. */
export const anyNewTask = 'new';

export const newTaskId = (goal: Goal): string => nextId(idsOf(goal.tasks), 'T');

export const newTask = (goal: Goal, id: string, title: string): TaskValues => ({
  id,
  title,
  status: 'ready',
  criteria: [],
  owner: goal.writer,
  dependencies: [],
  nextAction: '',
  evidence: '',
  notes: '',
});

export const unmetForTaskRecord = (goal: Goal): Unmet[] =>
  when(
    goal.files.tasks === null,
    unmet('tasks-elsewhere', `The tasks are kept elsewhere: ${goal.pointers.tasks}`, 'Change them there.'),
  );
