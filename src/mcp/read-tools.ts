import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { failureOf } from '../report/failure';
import { existingPlace, type Workspace } from '../report/workspace';
import { availableActions, briefOf, type Goal, goalSchema, listGoals, loadGoal, mayWork } from '../record';
import { answer, errorText, goalParameter } from './tool-result';

const annotations = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
const { shape } = goalSchema();
const heading = goalSchema().pick({ id: true, revision: true, state: true });
const permission = z.object({ allowed: z.boolean(), reasons: z.array(z.string()) });

const summary = heading.extend({
  path: z.string(),
  objective: z.string(),
  stateReason: z.string(),
  needsRecovery: z.boolean(),
});

/** A goal without the source ranges and repeated text that only an editor needs. Parsing drops the rest. */
const shown = goalSchema()
  .omit({ fields: true, place: true, fingerprint: true, pointers: true, hold: true, workspaceLocation: true })
  .extend({
    hold: shape.hold.unwrap().omit({ location: true }).nullable(),
    criteria: z.array(shape.criteria.element.omit({ location: true, locations: true })),
    approvals: z.array(shape.approvals.element.omit({ location: true })),
    tasks: z.array(shape.tasks.element.omit({ location: true, locations: true })),
    obligations: z.array(shape.obligations.element.omit({ location: true })),
    uncertainActions: z.array(shape.uncertainActions.element.omit({ location: true })),
    history: z.array(shape.history.element.pick({ revision: true, text: true, discarded: true })),
    problems: z.array(shape.problems.element.omit({ endLine: true, endColumn: true, related: true, fixes: true })),
    historyLength: z.number(),
    mayWork: permission,
    actions: z.array(z.string()),
  });

export function registerReadTools(server: McpServer, workspace: Workspace): void {
  async function withGoal(name: string | undefined, use: (goal: Goal) => CallToolResult): Promise<CallToolResult> {
    try {
      return use(await loadGoal(existingPlace(workspace, name)));
    } catch (error) {
      return errorText(failureOf(error));
    }
  }

  server.registerTool(
    'goal_list',
    {
      title: 'List Goals',
      description:
        'List the goals of the workspace, each with its state and the reason for it, revision and objective.',
      inputSchema: z.strictObject({}),
      outputSchema: z.object({ goals: z.array(summary) }),
      annotations,
    },
    () => answer({ goals: listGoals(workspace.root, workspace.goalFolders).map((goal) => summary.parse(goal)) }),
  );

  server.registerTool(
    'goal_show',
    {
      title: 'Show Goal',
      description:
        'Read one goal: criteria, approvals, tasks, budget, problems, recent history and the actions that apply.',
      inputSchema: z.strictObject({
        goal: goalParameter.optional(),
        history: z.int().min(0).default(20).describe('How many of the newest history entries to include.'),
      }),
      outputSchema: shown,
      annotations,
    },
    ({ goal: name, history }) =>
      withGoal(name, (goal) =>
        answer(
          shown.parse({
            ...goal,
            history: goal.history.slice(Math.max(goal.history.length - history, 0)),
            historyLength: goal.history.length,
            mayWork: mayWork(goal),
            actions: availableActions(goal),
          }),
        ),
      ),
  );

  server.registerTool(
    'goal_brief',
    {
      title: 'Brief on Goal',
      description:
        'Read this before working on a goal: whether you may work now, and in about a page what is left to do.',
      inputSchema: z.strictObject({ goal: goalParameter.optional() }),
      outputSchema: heading.extend({ ...permission.shape, brief: z.string() }),
      annotations,
    },
    ({ goal: name }) =>
      withGoal(name, (goal) => {
        const brief = briefOf(goal, new Date());
        return answer({ ...heading.parse(goal), ...mayWork(goal), brief }, brief);
      }),
  );
}
