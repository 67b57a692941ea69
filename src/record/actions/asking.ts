import { excerpt, listed, sentence } from '../checks/phrases';
import { awaitedQuestions, names, questionsOf } from '../checks/questions';
import { dependenciesOf, isUnderWay } from '../checks/tasks';
import type { Change, SnapshotChange } from '../model/change';
import type { Goal } from '../model/goal';
import { findById, uniqueNames } from '../model/ids';
import type { ItemValues, Wait } from '../model/snapshot';
import { goalStates, isFinished, openStates } from '../model/states';
import type { TaskValues } from '../model/task';
import { defineAction, unmet, when } from './action';
import * as activation from './activation';
import { list, oneLine, positional, text } from './inputs';
import { describeItem, existing, idsOf, itemOption, notFound, taskOption, unusedId } from './items';
import { newTask, unmetForTaskRecord } from './task-values';

const withChanged = (goal: Goal, changed: TaskValues[]): TaskValues[] =>
  goal.tasks.map((task) => findById(changed, task.id) ?? task);

/** A status that cannot be read may hide work, and so may tasks that are kept elsewhere. */
const mayHaveWork = (goal: Goal, changed: TaskValues[]): boolean =>
  goal.files.tasks === null || withChanged(goal, changed).some((task) => isUnderWay(task) || task.status === 'unknown');

function waitFor({ id, text }: ItemValues): Wait {
  const condition = `The user answers ${id}: ${excerpt(text, 200)}`;
  return { condition, lastObservation: '', wake: 'manual', owner: 'user', deadline: '', escalation: '', notes: '' };
}

const waitingFor = (question: ItemValues): SnapshotChange => ({
  stateReason: `Waiting for the user to answer ${question.id}.`,
  nextAction: `none until ${question.id} is answered`,
  wait: waitFor(question),
});

export const ask = defineAction({
  title: 'Ask the User',
  label: 'Ask',
  description:
    'Put a question to the user. The task that needs the answer waits, and so does the goal if nothing else is ready.',
  icon: 'question',
  from: openStates,
  commutes: true,
  input: () => ({
    question: text('Question', 'What the user must decide, worded so that it can be read alone.'),
    option: list('Option', 'An answer that the user can give with one click.', oneLine())
      .max(10, 'has more than 10 items')
      .optional(),
    task: text('Task', 'The id of the task that cannot go on without the answer.', oneLine()).optional(),
  }),
  guard(goal, { task: id }) {
    if (id === undefined) return [];
    if (goal.files.tasks === null) return unmetForTaskRecord(goal);
    const task = findById(goal.tasks, id);
    return [
      ...notFound('task', 'task', goal.tasks, [id]),
      ...when(
        task && isFinished(task.status),
        unmet('task-finished', `task: ${task?.id} is ${task?.status}.`, 'Name an unfinished task, or leave task out.'),
      ),
    ];
  },
  change(goal, input) {
    const id = unusedId(
      goal,
      goal.obligations.filter((item) => /^Q\d+$/.test(item.id)),
      'Q',
    );
    const options = uniqueNames((input.option ?? []).map((option) => option.trim()));
    const question = { id, text: input.question, owner: 'user', ...(options.length > 0 && { options }) };
    const tasks = (input.task === undefined ? [] : [existing(goal.tasks, input.task)]).map((task) => ({
      ...task,
      // A blocked task has another trouble, which the answer does not end.
      status: task.status === 'blocked' ? task.status : ('waiting' as const),
      dependencies: [...task.dependencies, id],
    }));
    const waits = goal.state === 'active' && !mayHaveWork(goal, tasks);
    const earlier = goal.wait?.condition;
    const changes = [
      ...when(options.length > 0, `options: ${options.join(' | ')}`),
      ...tasks.map((task) => `${task.id} waits for ${id}`),
    ];
    const waiting = waitingFor(question);
    // An active goal may record a wait already, for one of its tasks, and that must not be lost.
    if (goal.wait && earlier) waiting.wait = { ...goal.wait, condition: `${earlier}; or the user answers ${id}` };
    return {
      entry: {
        subject: id,
        reason: input.question,
        details: { changes: changes.join('; ') },
        ...(waits && { transition: { from: 'active', to: 'waiting' } }),
      },
      snapshot: { obligations: [...goal.obligations, question], ...(waits && { state: 'waiting', ...waiting }) },
      tasks,
      notices: [
        `${id} is put to the user, and the answer will be in the brief.`,
        ...when(waits, 'Nothing else is ready, so the goal waits for it.'),
      ],
    };
  },
  questions: (goal) => ({
    question: { prompt: 'What must the user decide?' },
    option: { when: true, optional: true, prompt: 'An answer to offer' },
    task: {
      when: goal.tasks.some(isUnderWay),
      optional: true,
      prompt: 'Which task needs the answer?',
      options: goal.tasks.filter(({ status }) => !isFinished(status)).map(taskOption),
    },
  }),
});

/** The waiting tasks that needed this answer, and need no other request or unfinished task. */
function freedBy(goal: Goal, answered: ItemValues): TaskValues[] {
  const needs = (task: TaskValues, { id }: ItemValues): boolean => task.dependencies.some((each) => names(each, id));
  const behindOthers = dependenciesOf(goal).filter(({ needs }) => !isFinished(existing(goal.tasks, needs).status));
  return goal.tasks
    .filter((task) => task.status === 'waiting' && needs(task, answered))
    .filter((task) => !goal.obligations.some((item) => item !== answered && needs(task, item)))
    .filter(({ id }) => !behindOthers.some(({ task }) => task === id))
    .map((task) => ({ ...task, status: 'ready' }));
}

type Ending = 'answered' | 'withdrawn';

/** What becomes of a wait for the user's answers. A wait for anything else stands. */
function afterQuestion(goal: Goal, answered: ItemValues, ending: Ending): Pick<Change, 'snapshot' | 'tasks'> {
  const freed = freedBy(goal, answered);
  const awaited: ItemValues[] = awaitedQuestions(goal);
  const [next] = questionsOf(goal).filter((item) => item !== answered);
  if (awaited.length === 0 || (!awaited.includes(answered) && freed.length === 0)) return { tasks: freed };
  if (next && !mayHaveWork(goal, freed)) {
    return { snapshot: goal.state === 'waiting' ? waitingFor(next) : { wait: waitFor(next) } };
  }
  const title = `${ending === 'answered' ? 'Act on the' : 'Go on without an'} answer to ${answered.id}`;
  const tasks = mayHaveWork(goal, freed) ? freed : [newTask(goal, unusedId(goal, goal.tasks, 'T'), title)];
  const first = withChanged(goal, tasks).find(isUnderWay) ?? tasks[0];
  const nextAction = first ? `${first.id}: ${first.title || first.nextAction}` : title;
  if (goal.state !== 'waiting')
    return { tasks, snapshot: { wait: null, ...(goal.state !== 'active' && { nextAction }) } };

  const [obstacle] = activation.unmetForActive(goal, {}, 'wake');
  const reason = `${answered.id} is ${ending}.`;
  if (!obstacle) return { tasks, snapshot: { state: 'active', stateReason: reason, nextAction, wait: null } };
  const wait = { ...waitFor(answered), condition: `The user clears the way. ${obstacle.message}` };
  return { tasks, snapshot: { stateReason: `${reason} ${obstacle.message}`, nextAction, wait } };
}

/** Closes a question, and frees what waited for it. */
export function endQuestion(goal: Goal, question: ItemValues, ending: Ending, reason: string): Change {
  const { snapshot = {}, tasks = [] } = afterQuestion(goal, question, ending);
  const woken = snapshot.state === 'active';
  const changes = [
    `${ending === 'answered' ? 'asked:' : 'closed'} ${describeItem(question)}`,
    ...when(tasks.length > 0, `${listed(idsOf(tasks))} ready`),
  ];
  return {
    entry: {
      subject: question.id,
      reason,
      details: { changes: changes.join('; ') },
      ...(woken && { transition: { from: 'waiting', to: 'active' } }),
    },
    snapshot: { ...snapshot, obligations: goal.obligations.filter((item) => item !== question) },
    tasks,
    notices: [
      ...when(woken && ending === 'answered', activation.noAgentStarted(goal)),
      ...when(!woken && goal.state !== 'active', `The goal is still ${goal.state}.`),
    ],
  };
}

export const answer = defineAction({
  title: 'Answer Question',
  label: 'Answer',
  description:
    "Record the user's answer to a question, and ready what waited for it. Lifts no hold and starts no agent.",
  icon: 'reply',
  from: goalStates,
  commutes: true,
  user: true,
  ownWords: true,
  offered: (goal) => questionsOf(goal).length > 0,
  input: () => ({
    id: positional(text('Question id', 'The open question, such as Q1.', oneLine())),
    text: text('Answer', "The user's own words, or one of the options."),
  }),
  guard(goal, { id }) {
    if (findById(questionsOf(goal), id)) return [];
    const earlier = goal.history.findLast(({ own }) => own?.action === 'answer' && names(own.subject, id));
    if (earlier && !findById(goal.obligations, id)) {
      const message = `${earlier.own?.subject} is answered already: ${sentence(earlier.reason)}`;
      return [unmet('already-answered', message, 'To say more, add a note.', { label: 'Add a note', action: 'note' })];
    }
    // A request that is written by hand may be the user's without saying so.
    return notFound('id', 'open question', goal.obligations, [id]);
  },
  change: (goal, { id, text }) => endQuestion(goal, existing(goal.obligations, id), 'answered', text),
  questions(goal, { id = '' }) {
    const question = findById(goal.obligations, id);
    return {
      id: { prompt: 'Which question?', options: questionsOf(goal).map(itemOption) },
      text: {
        prompt: question && excerpt(question.text, 300),
        options: question?.options?.map((value) => ({ value, label: value })),
        free: true,
      },
    };
  },
});
