import * as z from 'zod';
import { type ClientId, clientIds, isClientId } from '../../agents/clients';
import { defaultGoalFolders, inputs } from '../../record';
import { UsageError } from '../failure';
import { section } from '../lines';
import { atProjectTop } from '../project-top';
import { defineCommand } from './command';

function clientsNamed(names: string[] = [...clientIds]): ClientId[] {
  const ids = names.flatMap((name) => name.split(','));
  const unknown = ids.find((id) => !isClientId(id));
  if (unknown !== undefined)
    throw new UsageError(`No client is called "${unknown}". Choose from: ${clientIds.join(', ')}.`);
  return clientIds.filter((id) => ids.includes(id));
}

export const init = defineCommand({
  title: 'Set Up Agents',
  description: "Add the MCP server, hooks, instructions and a skill to each agent client's files in this workspace.",
  group: 'agents',
  goal: 'none',
  input: () => ({
    client: z.optional(inputs.list('Clients', `Only these: ${clientIds.join(', ')}. Without it, all of them.`)),
    dryRun: inputs.toggle('Dry run', 'Print the changes as a diff and write nothing.'),
    remove: inputs.toggle('Remove', 'Take out what init added.'),
  }),
  async run(_goal, { client, dryRun, remove }, { workspace, env }) {
    const ids = clientsNamed(client);
    const { copyFolder, findLaunch, installCopy, leftToYou, planRemoval, planSetUp, refreshCopy, writePlan } =
      await import('../../agents/set-up');
    const goalFolders = workspace.goalFolders.filter((folder) => !defaultGoalFolders.includes(folder));
    const { root } = atProjectTop(workspace);
    const launch = remove ? undefined : await findLaunch(goalFolders, env);
    const plan = launch ? planSetUp(root, ids, launch) : planRemoval(root, ids);
    const { edits, skipped, notices } = plan;
    const ok = skipped.length === 0;

    if (dryRun) {
      const report = (await import('../diff')).dryRunReport(edits);
      const json = (): unknown => ({ ...(report.json() as object), ok, skipped, notices });
      return { ...report, json, remarks: [...notices, ...skipped, ...(report.remarks ?? [])], status: ok ? 0 : 1 };
    }
    if (launch) (launch.installed ? refreshCopy : installCopy)(__dirname, env);
    writePlan(plan);
    if (launch && !launch.installed)
      notices.push(`mosaic-goal is not on PATH, so agents use a copy in ${copyFolder(env)}.`);
    const files = edits.map(({ file, before, after }) => ({
      file,
      change: after === '' ? 'removed' : before === '' ? 'created' : 'changed',
    }));
    const steps = launch ? leftToYou(ids) : [];
    return {
      json: () => ({ ok, root, files, skipped, notices, leftToYou: steps }),
      lines: () => [
        ...(root === workspace.start ? [] : [`In ${root}:`]),
        ...(files.length > 0 ? files.map(({ file, change }) => `${change} ${file}`) : ['Nothing had to be changed.']),
        ...notices,
        ...section(
          'Left to you',
          steps.map((step) => `- ${step}`),
        ),
      ],
      remarks: skipped,
      status: ok ? 0 : 1,
    };
  },
});
