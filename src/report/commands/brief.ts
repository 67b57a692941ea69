import { noteCall } from '../../agents';
import { briefOf, loadGoal, mayWork } from '../../record';
import { existingPlace } from '../workspace';
import { defineCommand } from './command';

export const brief = defineCommand({
  title: 'Brief on Goal',
  description: 'Read this before working on a goal: whether you may work now, and in about a page what is left to do.',
  group: 'read',
  goal: 'optional',
  async run(name, _input, { workspace, actor }) {
    const goal = await loadGoal(existingPlace(workspace, name));
    await noteCall(actor, goal, 'brief');
    const text = briefOf(goal, new Date());
    return {
      json: () => ({ id: goal.id, revision: goal.revision, state: goal.state, ...mayWork(goal), brief: text }),
      lines: () => [text.trimEnd()],
    };
  },
});
