import { openStates } from '../model/states';
import { defineAction } from './action';
import { text } from './inputs';

export const checkpoint = defineAction({
  title: 'Record Checkpoint',
  label: 'Checkpoint',
  description: 'Record the latest result that was checked, and what to do next.',
  icon: 'bookmark',
  from: openStates,
  input: () => ({
    text: text('Checkpoint', 'The latest result that was checked.'),
    evidence: text('Evidence', 'Where the result can be seen.').optional(),
    nextAction: text('Next action', 'The task and step to take next.').optional(),
  }),
  change: (_goal, { text, evidence, nextAction }) => ({
    entry: { reason: text, evidence },
    snapshot: { checkpoint: evidence ? `${text} (${evidence})` : text, nextAction },
  }),
  questions: (goal) => ({
    text: { prompt: 'What is the latest result that was checked?' },
    nextAction: { when: true, optional: true, prompt: 'What comes next?', value: goal.nextAction },
  }),
});

export const note = defineAction({
  title: 'Add Note',
  label: 'Add note',
  description: 'Add a decision or a remark to the history.',
  icon: 'note',
  from: openStates,
  commutes: true,
  input: () => ({
    text: text('Note', 'The decision or remark.'),
    evidence: text('Evidence', 'What supports it.').optional(),
  }),
  change: (_goal, { text, evidence }) => ({ entry: { reason: text, evidence } }),
});
