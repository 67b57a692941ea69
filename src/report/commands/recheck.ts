import { criteriaToRecheck, type Goal, inputs, loadGoal, recheck, type Rechecked, timeLimit } from '../../record';
import type { Caller } from '../caller';
import { recheckedLine, watcherFor } from '../evidence-text';
import { explain } from '../failure';
import type { Line } from '../lines';
import { spellForShell } from '../spell-command';
import { remedyFor } from '../steps';
import { existingPlace } from '../workspace';
import { defineCommand, type Report } from './command';

const whyNothing = ({ id, criteria }: Goal): string =>
  criteria.some(({ command }) => command !== undefined)
    ? 'Every command has passed on the files as they are. Add --all to run them anyway.'
    : `No criterion of ${id} has a command. Give one its first with verify --run.`;

/** An MCP server runs outside the agent's sandbox, so it runs nothing, and names the command that would. */
function inTheShell(goal: Goal, { workspace, actor }: Caller, all = false): Report {
  const criteria = criteriaToRecheck(goal, all).map(({ id, command }) => ({ criterion: id, command }));
  const command =
    spellForShell({ action: 'recheck', args: [] }, goal.place.path, workspace, actor) + (all ? ' --all' : '');
  return {
    json: () => ({ ran: false, criteria, ...(criteria.length > 0 && { command }) }),
    lines: () =>
      criteria.length === 0
        ? [whyNothing(goal)]
        : [
            'Nothing was run. Run this in your shell:',
            command,
            ...criteria.map((each) => `${each.criterion}: ${each.command}`),
          ],
  };
}

function reasons({ failure, criterion, command }: Rechecked, caller: Caller, goal: string): Line[] {
  if (!failure) return [];
  return explain(failure, (unmet) => {
    const call = remedyFor(unmet, failure.unmet, { action: 'verify', input: { criterion, run: command } });
    return call && caller.spell(call, goal);
  });
}

export const recheckCommand = defineCommand({
  title: 'Recheck Criteria',
  description: 'Run the commands of the criteria that are stale, failed or not yet run. Exit with 1 unless all pass.',
  group: 'work',
  goal: 'optional',
  tool: true,
  input: () => ({ all: inputs.toggle('All', 'Run those that are fresh too.'), timeout: timeLimit() }),
  async run(name, { all, timeout }, caller) {
    const { actor, expectRevision } = caller;
    const goal = await loadGoal(existingPlace(caller.workspace, name), { actor });
    if (actor.channel === 'mcp') return inTheShell(goal, caller, all);
    if (expectRevision !== undefined && expectRevision !== goal.revision) {
      const message = `${goal.id} is at revision ${goal.revision ?? 'unknown'}, not ${expectRevision}. Nothing was run.`;
      return { ok: false, kind: 'conflict', message, unmet: [] };
    }
    const results = await recheck(goal, { actor, all, timeout }, watcherFor(caller));
    const ok = results.every(({ passed }) => passed);
    const frozen =
      goal.state === 'satisfied' ? [`${goal.id} is satisfied, so its evidence is frozen and nothing is recorded.`] : [];
    return {
      status: ok ? 0 : 1,
      json: () => ({ ok, id: goal.id, results }),
      lines: () => [
        ...(results.length === 0 && frozen.length === 0 ? [whyNothing(goal)] : []),
        ...results.flatMap((result) => [recheckedLine(result), ...result.notices]),
        ...frozen,
      ],
      remarks: results.flatMap((result) => reasons(result, caller, name ?? goal.id)),
    };
  },
});
