import { archiveGoal, unarchiveGoal } from '../../record';
import { styled } from '../lines';
import { existingPlace } from '../workspace';
import { type Command, defineCommand } from './command';

function moving(move: typeof archiveGoal, done: string, words: Pick<Command, 'title' | 'description'>): Command {
  return defineCommand({
    ...words,
    group: 'work',
    goal: 'required',
    tool: true,
    destructive: true,
    async run(name, _input, { workspace, actor, expectRevision, signal }) {
      const outcome = await move(existingPlace(workspace, name), { actor, expectRevision, signal: signal() });
      if (!outcome.ok) return outcome;
      const { goal, notices } = outcome;
      const { id, place, revision, state } = goal;
      return {
        json: () => ({ ok: true, id, path: place.path, revision, state, archived: !!place.archived, notices }),
        lines: () => [[`${done} `, styled('bold', id), `. It is now in ${place.path}.`], ...notices],
      };
    },
  });
}

export const archive = moving(archiveGoal, 'Archived', {
  title: 'Archive Goal',
  description: 'Move a closed goal, whole, to the archive. It leaves the lists, can still be shown, and keeps its id.',
});

export const unarchive = moving(unarchiveGoal, 'Brought back', {
  title: 'Unarchive Goal',
  description: 'Bring an archived goal back to the lists, as closed as it was.',
});
