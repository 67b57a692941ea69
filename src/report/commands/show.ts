import { attentionOf, availableActions, inputs, loadGoal, mayWork } from '../../record';
import { goalView } from '../goal-view';
import { existingPlace } from '../workspace';
import { defineCommand } from './command';

export const show = defineCommand({
  title: 'Show Goal',
  description: 'Show one goal: criteria, tasks, history and problems.',
  group: 'read',
  goal: 'optional',
  input: () => ({
    history: inputs
      .text('History', 'How many of the newest history entries to show, or "all". The default is 10; JSON has all.')
      .regex(/^(?:\d+|all)$/, 'must be a whole number, or "all"')
      .optional(),
  }),
  async run(name, { history = '10' }, caller) {
    const goal = await loadGoal(existingPlace(caller.workspace, name));
    const attention = attentionOf(goal, new Date());
    const entries = history === 'all' ? Infinity : Number(history);
    return {
      json: () => ({ ...goal, attention, mayWork: mayWork(goal, caller.actor), actions: availableActions(goal) }),
      lines: () => goalView(caller, { goal, name: name ?? goal.place.name, attention, entries }),
    };
  },
});
