import type { CallToolResult, ServerContext } from '@modelcontextprotocol/server';
import type { Command, Report } from '../report/commands/command';
import { failureOf, UsageError } from '../report/failure';
import { callFor, type Input } from '../report/steps';
import type { Session, Writer } from './session';
import { spellCall } from './spelling';
import { errorText, refusal } from './tool-result';

interface CommandCall extends Writer {
  command: Command;
  goal?: string;
  input?: Input;
}

export async function runCommand(
  session: Session,
  context: ServerContext,
  { command, goal, input = {}, ...writer }: CommandCall,
  present: (report: Report) => CallToolResult,
): Promise<CallToolResult> {
  try {
    if (command.goal === 'none' && goal !== undefined)
      throw new UsageError('This is about every goal of the workspace. Leave goal out.');
    const caller = session.callerOf(context, writer);
    const named = command.goal === 'many' ? [goal ?? []].flat() : goal;
    const result = await session.during(() => command.run(named, input, caller));
    if ('json' in result)
      return { ...present(result), ...(result.status && command.group !== 'read' && { isError: true }) };
    return refusal(result, ({ step }) => {
      const call = step && callFor(step);
      return call && goal !== undefined ? spellCall(caller.spelling, call, goal, writer.actor) : undefined;
    });
  } catch (error) {
    return errorText(failureOf(error));
  }
}
