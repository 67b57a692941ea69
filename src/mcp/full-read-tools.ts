import type { CallToolResult } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { type Goal, goalSchema } from '../record';
import { brief } from '../report/commands/brief';
import { list } from '../report/commands/list';
import { show } from '../report/commands/show';
import { runCommand } from './run-command';
import { goalParameter, type Session } from './session';
import { answer, reads } from './tool-result';

const { shape } = goalSchema();
const heading = goalSchema().pick({ id: true, revision: true, state: true });
const permission = z.object({ allowed: z.boolean(), reasons: z.array(z.string()) });

const summary = z.looseObject({
  ...heading.shape,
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
    taskCount: z.number(),
    mayWork: permission,
    actions: z.array(z.string()),
  });

const count = (description: string): z.ZodOptional<z.ZodInt> => z.int().min(0).optional().describe(description);

const showInput = z.strictObject({
  goal: goalParameter.optional(),
  history: z.int().min(0).default(20).describe('How many of the newest history entries to include.'),
  skipHistory: count('Leave out this many of the newest entries first, to page backwards.'),
  tasks: count('How many tasks to include. All by default.'),
  skipTasks: count('Leave out this many tasks first.'),
});

function shownPart(goal: Goal, wanted: z.infer<typeof showInput>): CallToolResult {
  const { history, skipHistory = 0, tasks = Infinity, skipTasks = 0 } = wanted;
  const end = Math.max(goal.history.length - skipHistory, 0);
  return answer(
    shown.parse({
      ...goal,
      history: goal.history.slice(Math.max(end - history, 0), end),
      historyLength: goal.history.length,
      tasks: goal.tasks.slice(skipTasks, skipTasks + tasks),
      taskCount: goal.tasks.length,
    }),
  );
}

/** The three readings that programs rely on, and which therefore declare their output. */
export function registerReadTools(session: Session): void {
  const { server } = session;
  server.registerTool(
    'goal_list',
    {
      title: list.title,
      description:
        'List the goals of the workspace, each with its state and the reason for it, revision and objective.',
      inputSchema: z.strictObject({
        ...list.input().shape,
        limit: count('How many goals to include. All by default.'),
        offset: count('Leave out this many goals first.'),
      }),
      outputSchema: z.object({ goals: z.array(summary), total: z.number() }),
      annotations: reads,
    },
    ({ limit = Infinity, offset = 0, ...input }, context) =>
      runCommand(session, context, { command: list, input }, (report) => {
        const goals = report.json() as object[];
        return answer({ goals: goals.slice(offset, offset + limit), total: goals.length });
      }),
  );

  server.registerTool(
    'goal_show',
    {
      title: show.title,
      description:
        'Read one goal: criteria, approvals, tasks, budget, problems, recent history and the actions that apply.',
      inputSchema: showInput,
      outputSchema: shown,
      annotations: reads,
    },
    (wanted, context) =>
      runCommand(session, context, { command: show, goal: wanted.goal }, (report) =>
        shownPart(report.json() as Goal, wanted),
      ),
  );

  server.registerTool(
    'goal_brief',
    {
      title: brief.title,
      description: brief.description,
      inputSchema: z.strictObject({ goal: goalParameter.optional() }),
      outputSchema: z.looseObject({ ...heading.shape, ...permission.shape, brief: z.string() }),
      annotations: reads,
    },
    ({ goal }, context) =>
      runCommand(session, context, { command: brief, goal }, (report) => {
        const json = report.json() as { brief: string };
        return answer(json, json.brief);
      }),
  );
}
