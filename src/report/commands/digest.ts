import {
  Contents,
  digestOf,
  digestText,
  entriesSince,
  formatInstant,
  type GoalDigest,
  inputs,
  loadGoal,
  parseSince,
} from '../../record';
import { standingsIn } from '../standings';
import { defineCommand } from './command';

const sinceInput = (): ReturnType<typeof inputs.text> =>
  inputs.text(
    'Since',
    'A length of time such as 12h, or a date such as 2027-01-31 or 2027-01-31T17:00Z. A day by default.',
    inputs
      .oneLine()
      .refine(
        (text) => parseSince(text, new Date()) !== undefined,
        'must be a length of time such as 12h, or a date such as 2027-01-31',
      ),
  );

export const digest = defineCommand({
  title: 'Digest',
  description: 'Say what happened since a time, in a few lines a goal.',
  group: 'read',
  goal: 'none',
  tool: true,
  input: () => ({ since: sinceInput().optional() }),
  async run(_goal, input, { workspace }) {
    const now = new Date();
    const since = parseSince(input.since ?? '1d', now) ?? now;
    const goals: (GoalDigest & { path: string; entries: number })[] = [];
    const contents = new Contents();
    for (const { name, place, row } of await standingsIn(workspace, now)) {
      if (row.lastSignOfLife === null || new Date(row.lastSignOfLife) < since) continue;
      const goal = await loadGoal(place, { contents });
      const entries = entriesSince(goal, since);
      const lines = digestOf(goal, entries);
      const { path, state, criteria, needsYou } = row;
      if (lines.length > 0) goals.push({ goal: name, path, state, criteria, needsYou, entries: entries.length, lines });
    }
    return { json: () => ({ since: formatInstant(since), goals }), lines: () => digestText(goals, since).split('\n') };
  },
});
