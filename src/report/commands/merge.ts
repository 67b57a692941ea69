import { describeMerge, inputs, mergeGoal, type MergeRequest, previewMerge, unmetForClashes } from '../../record';
import { UsageError } from '../failure';
import { status, styled } from '../lines';
import { existingPlace } from '../workspace';
import { defineCommand } from './command';

/** `objective=theirs`, or `ours` for every clash. */
function choicesIn(given: string[] = []): MergeRequest['keep'] {
  return Object.fromEntries(
    given.map((choice) => {
      const [, id = '*', side] = /^(?:(.+)=)?(ours|theirs)$/.exec(choice.trim()) ?? [];
      if (side === 'ours' || side === 'theirs') return [id, side];
      throw new UsageError(`keep takes ours or theirs, alone or as in objective=theirs, and not "${choice}".`);
    }),
  );
}

export const merge = defineCommand({
  title: 'Merge Goal',
  description:
    'Join the sides of a git conflict, or diverged copies in worktrees. Also clears uncommitted entries that a branch holds, so that git can merge it.',
  group: 'work',
  goal: 'optional',
  tool: true,
  destructive: true,
  input: () => ({
    keep: inputs
      .list(
        'Choice',
        'The side to keep in a clash, as in objective=theirs; ours or theirs alone settles all.',
        inputs.oneLine(),
      )
      .optional(),
    authorization: inputs
      .text('Authorization', "The user's own words that choose a side. Needed with keep.")
      .optional(),
    dryRun: inputs.toggle('Dry run', 'Print the change as a diff and write nothing.'),
  }),
  async run(name, { keep, authorization, dryRun }, { workspace, actor, expectRevision, signal }) {
    const place = existingPlace(workspace, name);
    const request = { actor, keep: choicesIn(keep), authorization, expectRevision };
    if (dryRun) {
      const preview = await previewMerge(place, request);
      if (!preview.ok) return preview;
      const unmet = unmetForClashes(preview);
      if (unmet.length > 0) return { ok: false, kind: 'refused', message: `Refused merge on "${place.name}".`, unmet };
      const report = (await import('../diff')).dryRunReport(preview.files);
      const { kind, notices } = preview;
      const remarks = kind === 'nothing' ? [describeMerge(preview), ...notices] : kind === 'clear' ? [] : notices;
      return {
        ...report,
        json: () => ({ ...(report.json() as object), kind, notices }),
        remarks: [...remarks, ...(report.remarks ?? [])],
      };
    }

    const outcome = await mergeGoal(place, { ...request, signal: signal() });
    if (!outcome.ok) return outcome;
    const { goal, kind, ours, theirs, notices } = outcome;
    const { id, revision, state, stateReason } = goal;
    const standing = [' ', styled('bold', id), ' is ', status(state), `, at revision ${revision}.`];
    return {
      json: () => ({ ok: true, id, path: place.path, revision, state, stateReason, kind, ours, theirs, notices }),
      lines: () => [[describeMerge(outcome), ...(kind === 'nothing' ? [] : standing)], ...notices],
    };
  },
});
