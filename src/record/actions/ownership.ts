import { sameName } from '../model/ids';
import { openStates } from '../model/states';
import { defineAction, unmet, when } from './action';
import { oneName, text } from './inputs';

export const handoff = defineAction({
  title: 'Hand Off Goal',
  label: 'Hand off',
  description: 'Assign the goal to another writer. Every approval that was required stays required.',
  icon: 'arrow-swap',
  destructive: true,
  from: openStates,
  user: true,
  input: () => ({
    writer: text('Writer', 'The agent that writes the record from now on.', oneName()),
    reason: text('Reason', 'Why the writer changes.').optional(),
  }),
  guard: (goal, { writer }) =>
    when(
      sameName(goal.writer, writer),
      unmet('nothing-to-do', `${writer} is the writer already.`, 'Name another agent.'),
    ),
  change: (goal, { writer, reason }) => ({
    entry: {
      reason: reason ?? `The writer is now ${writer.trim()}.`,
      details: { earlierWriter: goal.writer, writer: writer.trim() },
    },
    snapshot: { writer: writer.trim() },
    notices: when(goal.writer, `This does not stop ${goal.writer}. Tell it that the goal has moved.`),
  }),
  questions: (goal) => ({ writer: { prompt: `Which agent takes over${goal.writer && ` from ${goal.writer}`}?` } }),
});

export const adopt = defineAction({
  title: 'Adopt Goal Here',
  label: 'Adopt',
  description: 'Allow work in this workspace on a goal that records another, as in a separate clone.',
  icon: 'home',
  from: openStates,
  offered: (goal) => goal.foreign,
  user: true,
  input: () => ({}),
  guard: (goal) =>
    when(
      // A worktree needs no adopting, but scripts that set one up still do it.
      !goal.foreign && (goal.copies?.own.isMain ?? true),
      unmet('nothing-to-do', 'The goal belongs to this workspace already.', 'Go on without adopting.'),
    ),
  change: (_goal, _input, { place }) => ({
    entry: { reason: 'The user adopted the goal in this workspace.', details: { adopted: place.workspace } },
  }),
  caution: (goal) => ({
    message: `Adopt ${goal.id} here?`,
    detail: `The goal records the workspace ${goal.recordedWorkspace}. Make sure that no agent still works on it there.`,
    confirm: 'Adopt',
  }),
});
