import { listGoals } from '../../record';
import { listView } from '../list-view';
import { noGoalsMessage } from '../workspace';
import { defineCommand } from './command';

export const list = defineCommand({
  title: 'List Goals',
  description: 'List the goals of the workspace.',
  group: 'read',
  goal: 'none',
  async run(_goal, _input, { workspace, columns }) {
    const goals = listGoals(workspace.root, workspace.goalFolders);
    return {
      json: () => goals,
      lines: () => (goals.length === 0 ? [noGoalsMessage(workspace)] : listView(goals, columns)),
    };
  },
});
