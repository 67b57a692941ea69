import { loadGoal, mayWork, noContents } from '../../record';
import { existingPlace } from '../workspace';
import { defineCommand } from './command';

export const mayWorkCommand = defineCommand({
  title: 'May Work',
  description: 'Exit with 0 if an agent may work on the goal now, and with 1 if not.',
  group: 'read',
  goal: 'optional',
  async run(name, _input, { workspace, actor }) {
    const answer = mayWork(await loadGoal(existingPlace(workspace, name), { contents: noContents }), actor);
    return { json: () => answer, lines: () => [], remarks: answer.reasons, status: answer.allowed ? 0 : 1 };
  },
});
