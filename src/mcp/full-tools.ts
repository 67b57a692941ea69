import type { CallToolResult, ServerContext } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { actionNames, actions } from '../record';
import type { Command } from '../report/commands/command';
import { commands } from '../report/commands/table';
import { failureOf } from '../report/failure';
import { render } from '../report/lines';
import type { Input } from '../report/steps';
import { act } from './act';
import { registerReadTools } from './full-read-tools';
import { runCommand } from './run-command';
import { actorParameter, goalParameter, revisionParameter, type Session, type Writer } from './session';
import { toolName } from './spelling';
import { answer, reads, refusal, writes } from './tool-result';

const writer = { actor: actorParameter, expectRevision: revisionParameter };

/** Covers refusals too, because some clients check those against it. */
const outputSchema = z
  .looseObject({
    id: z.string(),
    revision: z.number().nullable(),
    state: z.string(),
    subject: z.string(),
    authority: z.enum(['direct', 'relayed']),
    notices: z.array(z.string()),
    kind: z.string(),
    message: z.string(),
    unmet: z.array(z.looseObject({ code: z.string(), message: z.string(), remedy: z.string() })),
  })
  .partial()
  .extend({ ok: z.boolean() });

function registerActions(session: Session): void {
  for (const action of actionNames) {
    const { title, description, destructive, input: schema } = actions[action];
    const inputSchema = z.strictObject({ goal: goalParameter, ...writer, ...schema().shape });
    const config = { title, description, inputSchema, outputSchema, annotations: writes(destructive) };
    session.server.registerTool(toolName(action), config, (args: Input, context: ServerContext) => {
      const { goal, actor, expectRevision, ...input } = args as Writer & { goal?: string };
      return session
        .during(async () => act(session.callerOf(context, { actor, expectRevision }), { action, goal, input }))
        .catch((error: unknown) => refusal(failureOf(error)));
    });
  }
}

function registerCommand(session: Session, name: string, command: Command): void {
  const { title, description, group, goal: goals } = command;
  const inputSchema = z.strictObject({
    ...(goals !== 'none' && { goal: goals === 'required' ? goalParameter : goalParameter.optional() }),
    ...(group !== 'read' && writer),
    ...command.input().shape,
  });
  const annotations = group === 'read' ? reads : writes(command.destructive ?? false);
  const config = { title, description, inputSchema, annotations };
  session.server.registerTool(toolName(name), config, (args: Input, context: ServerContext) => {
    const { goal, actor, expectRevision, ...input } = args as Writer & { goal?: string };
    return runCommand(session, context, { command, goal, input, actor, expectRevision }, (report): CallToolResult => {
      const json = report.json() as object;
      const text = render([...report.lines(), ...(report.remarks ?? [])]).trimEnd();
      return answer(Array.isArray(json) ? { items: json } : json, text || undefined);
    });
  });
}

/** A tool for each action, and for each command that is offered as one. */
export function registerFullTools(session: Session): void {
  const offered = Object.entries(commands).filter(([, { tool }]) => tool);
  registerReadTools(session);
  for (const [name, command] of offered) if (command.group === 'read') registerCommand(session, name, command);
  if (session.options.readOnly) return;
  registerActions(session);
  for (const [name, command] of offered) if (command.group !== 'read') registerCommand(session, name, command);
}
