import { Contents, inputs, lastVerdictOnWork, loadGoal, reviewOf } from '../../record';
import { UsageError } from '../failure';
import { existingPlace } from '../workspace';
import { defineCommand } from './command';

export const review = defineCommand({
  title: 'Review Goal',
  description: 'Show what a goal delivered: its criteria with their grades, the changed files, and what is open.',
  group: 'read',
  goal: 'optional',
  tool: true,
  input: () => ({
    markdown: inputs.toggle('Markdown', 'Print it as the description of a pull request.'),
    sinceVerdict: inputs.toggle('Since the verdict', 'List only what changed since the last rejection or approval.'),
    patch: inputs.toggle('Patch', 'Print the diff too.'),
  }),
  async run(name, { markdown, sinceVerdict, patch }, { workspace, actor, columns }) {
    if (markdown && patch) throw new UsageError('A pull request shows its own diff: give markdown or patch, not both.');
    const contents = new Contents();
    const goal = await loadGoal(existingPlace(workspace, name), { contents, actor });
    const verdict = lastVerdictOnWork(goal.history);
    if (sinceVerdict && !verdict) throw new UsageError(`${goal.id} has had no verdict that recorded its files.`);
    const reviewed = { goal, review: await reviewOf(goal, { sinceVerdict, patch, contents }) };
    const { openItems, reviewLines, reviewMarkdown } = await import('../review-view');
    const { id, state, objective, criteria, approvals, budget } = goal;
    const mayNarrow = verdict?.verdict === 'reject' && !sinceVerdict && !markdown;
    return {
      json: () => ({
        ...{ id, state, objective, criteria, approvals, spending: budget.meters, open: openItems(goal) },
        changes: reviewed.review,
        ...(markdown && { markdown: reviewMarkdown(reviewed).join('\n') }),
      }),
      lines: () => (markdown ? reviewMarkdown(reviewed) : reviewLines(reviewed, columns)),
      remarks: mayNarrow ? ['Add --since-verdict to see only what changed since the rejection.'] : [],
    };
  },
});
