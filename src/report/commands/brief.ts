import { noteCall } from '../../agents';
import { briefOf, inputs, loadGoal, mayWork, resumePrompt } from '../../record';
import { existingPlace } from '../workspace';
import { defineCommand } from './command';

export const brief = defineCommand({
  title: 'Brief on Goal',
  description: 'Read this before working on a goal: whether you may work now, and in about a page what is left to do.',
  group: 'read',
  goal: 'optional',
  input: () => ({ prompt: inputs.toggle('Prompt', 'Word it as a request that the user can paste to an agent.') }),
  async run(name, { prompt }, { workspace, actor }) {
    const goal = await loadGoal(existingPlace(workspace, name));
    await noteCall(actor, goal, 'brief');
    const text = (prompt ? resumePrompt : briefOf)(goal, new Date());
    return {
      json: () => ({ id: goal.id, revision: goal.revision, state: goal.state, ...mayWork(goal), brief: text }),
      lines: () => [text.trimEnd()],
    };
  },
});
