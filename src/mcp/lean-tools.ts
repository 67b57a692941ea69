import { type CallToolResult, isInputRequiredResult, type ServerContext } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { actionNames, actions, inputs, isActionName } from '../record';
import type { Command, Report } from '../report/commands/command';
import { commands } from '../report/commands/table';
import { failureOf } from '../report/failure';
import { render } from '../report/lines';
import { type Input, placeholderOf } from '../report/steps';
import { act, type Result } from './act';
import { clipped, pageOf } from './pages';
import { runCommand } from './run-command';
import { actorParameter, goalParameter, revisionParameter, type Session, type Writer } from './session';
import { leanToolName } from './spelling';
import { reads, refusal, said, writes } from './tool-result';

const offered = Object.keys(commands).filter((name) => commands[name]?.tool);
const readings = offered.filter((name) => commands[name]?.group === 'read');
const changes = [...actionNames, ...offered.filter((name) => !readings.includes(name))];

const commandNamed = (name: string): Command => commands[name] as Command;
const declarationOf = (name: string): Pick<Command, 'description' | 'destructive' | 'input'> =>
  isActionName(name) ? actions[name] : commandNamed(name);

const toolFor = (name: string): string =>
  readings.includes(name) ? 'goal_view' : leanToolName(declarationOf(name).destructive);

const page = z.int().min(1).max(1e6).optional().describe('Which page of a long result.');
const input = z.record(z.string(), z.unknown()).optional().describe('Its parameters, which goal_help explains.');

/** "note: Add a decision…", then a line for each parameter. */
function detailsOf(name: string): string {
  const { description, input: schema } = declarationOf(name);
  const parameters = inputs.describeInput(schema()).map((parameter) => {
    const { type, required } = parameter;
    const kind = type === 'list' ? 'list of texts' : type === 'choice' ? placeholderOf(parameter) : type;
    return `- ${parameter.name} (${kind}${required ? ', required' : ''}): ${parameter.description}`;
  });
  return [`${name}: ${description}`, ...parameters].join('\n');
}

/** "note(text)": enough to take the common actions without asking for help first. */
function signatureOf(name: string): string {
  const required = inputs.describeInput(declarationOf(name).input()).filter((parameter) => parameter.required);
  return required.length > 0 ? `${name}(${required.map((parameter) => parameter.name).join(', ')})` : name;
}

const textOf = (report: Report): string => render([...report.lines(), ...(report.remarks ?? [])]).trimEnd();

function registerReadings(session: Session): void {
  function register(tool: string, description: string, shape: z.ZodRawShape, named?: string): void {
    const config = { description, inputSchema: z.strictObject({ ...shape, page }), annotations: reads };
    session.server.registerTool(tool, config, async (args: Input, context: ServerContext) => {
      const {
        view,
        goal,
        page: wanted,
        input: given,
        ...rest
      } = args as { view: string; goal?: string; page?: number; input?: Input };
      const call = { command: commandNamed(named ?? view), goal, input: given ?? rest };
      const result = await runCommand(session, context, call, (report) => said(pageOf(textOf(report), wanted)));
      return result.isError ? finished(result, named ?? view) : result;
    });
  }
  const goal = goalParameter.optional();
  for (const name of ['list', 'show', 'brief']) {
    const command = commandNamed(name);
    register(
      `goal_${name}`,
      command.description,
      { ...(command.goal !== 'none' && { goal }), ...command.input().shape },
      name,
    );
  }
  const views = readings.map((name) => `${name}: ${commandNamed(name).description}`).join(' ');
  register('goal_view', `Other views. ${views}`, { view: z.enum(readings), goal, input });
}

/** Wrong input comes back with what the action takes, and no result outgrows a page. */
function finished(result: Result, name: string): Result {
  if (isInputRequiredResult(result)) return result;
  const { content, structuredContent, isError } = result as CallToolResult;
  const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('\n');
  const details = (structuredContent as { kind?: string } | undefined)?.kind === 'invalid' && detailsOf(name);
  const bounded = clipped(text);
  const fits = structuredContent !== undefined && bounded === text;
  return {
    ...said(details ? `${bounded}\n\n${details}` : bounded),
    ...(fits && { structuredContent: { ...(structuredContent as object), ...(details && { details }) } }),
    isError,
  };
}

const wrongTool = (name: string): string | undefined =>
  changes.includes(name) ? `${name} is an action of ${toolFor(name)}. Call that.` : undefined;

function registerChanges(session: Session, purpose: string, destructive: boolean): void {
  const tool = leanToolName(destructive);
  const names = changes.filter((name) => toolFor(name) === tool);
  const inputSchema = z.strictObject({
    action: z.enum(names, { error: ({ input: given }) => wrongTool(String(given)) }),
    goal: goalParameter.optional(),
    input,
    actor: actorParameter.optional(),
    expectRevision: revisionParameter,
  });
  const description = `${purpose} The actions, with what \`input\` must hold: ${names.map(signatureOf).join(', ')}.`;
  const config = { description, inputSchema, annotations: writes(destructive) };
  session.server.registerTool(tool, config, async (args, context) => {
    const {
      action,
      goal,
      input: given = {},
      ...writer
    } = args as Writer & { action: string; goal?: string; input?: Input };
    const result = isActionName(action)
      ? await session
          .during(async () => act(session.callerOf(context, writer), { action, goal, input: given }))
          .catch((error: unknown) => refusal(failureOf(error)))
      : await runCommand(session, context, { command: commandNamed(action), goal, input: given, ...writer }, (report) =>
          said(textOf(report)),
        );
    return finished(result, action);
  });
}

/** Everything that the full set offers, in a list that is small enough to send with every request. */
export function registerLeanTools(session: Session): void {
  const { readOnly } = session.options;
  registerReadings(session);
  const topics = readOnly ? readings : [...readings, ...changes];
  session.server.registerTool(
    'goal_help',
    {
      description: 'Explain an action or a view, with all its parameters. Without a name: a line on each.',
      inputSchema: z.strictObject({ name: z.string().optional() }),
      annotations: reads,
    },
    ({ name = '' }) =>
      said(
        topics.includes(name)
          ? `${detailsOf(name)}\nGive these as input to ${toolFor(name)}.`
          : topics.map((topic) => `${topic}: ${declarationOf(topic).description}`).join('\n'),
      ),
  );
  if (readOnly) return;
  registerChanges(session, 'Record work on a goal, or change its state.', false);
  registerChanges(session, 'Withdraw or replace what a goal has recorded.', true);
}
