import { goalStates, inputs, withArchives } from '../../record';
import { listView } from '../list-view';
import { quietAfterInput, standingsIn } from '../standings';
import { noGoalsMessage } from '../workspace';
import { defineCommand } from './command';

const filters: readonly string[] = [...goalStates, 'open', 'closed'];
const groups: Record<string, string[]> = {
  open: ['active', 'waiting', 'paused', 'blocked', 'unknown'],
  closed: ['satisfied', 'canceled'],
};

const wordsIn = (text: string): string[] => text.toLowerCase().split(/\s*,\s*/);

export const list = defineCommand({
  title: 'List Goals',
  description:
    'List the goals of the workspace, each with its state, progress, spending and whether it needs the user.',
  group: 'read',
  goal: 'none',
  input: () => ({
    state: inputs
      .list(
        'State',
        `Only goals in these states: ${filters.join(', ')}.`,
        inputs
          .oneLine()
          .refine(
            (text) => wordsIn(text).every((word) => filters.includes(word)),
            `must be one of ${filters.join(', ')}`,
          ),
      )
      .optional(),
    needsYou: inputs.toggle('Needs you', 'Only goals that need the user.'),
    archived: inputs.toggle('Archived', 'The archived goals instead of the others.'),
    quietAfter: quietAfterInput(),
  }),
  async run(_goal, { state, needsYou, archived = false, quietAfter }, { workspace, columns }) {
    const now = new Date();
    const goalFolders = archived ? withArchives(workspace.goalFolders) : workspace.goalFolders;
    const all = await standingsIn({ ...workspace, goalFolders }, now, quietAfter);
    const states = state?.flatMap(wordsIn).flatMap((word) => groups[word] ?? word);
    const goals = all
      .filter(({ place }) => !archived || place.archived)
      .filter(({ row }) => (states?.includes(row.state) ?? true) && (!needsYou || row.needsYou.length > 0));
    const none = (): string => (all.length === 0 && !archived ? noGoalsMessage(workspace) : 'No goal matches.');
    return {
      json: () => goals.map(({ row }) => row),
      lines: () => (goals.length === 0 ? [none()] : listView(goals, now, columns)),
    };
  },
});
