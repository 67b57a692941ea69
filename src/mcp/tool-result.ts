import type { CallToolResult } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { explain, type Failure } from '../report/failure';
import { safeText } from '../report/safe-text';
import { type Call, type Input, placeholderOf, remedyFor, type Tried } from '../report/steps';
import type { ActionName, Unmet } from '../record';

export const toolName = (action: ActionName): string => `goal_${action}`;

export const goalParameter = z.string().describe('The id of the goal, or the path of its folder.');

/** Some clients show the model only the text, and others only the structure, so each says everything. */
export const answer = (structuredContent: object, text = JSON.stringify(structuredContent)): CallToolResult => ({
  content: [{ type: 'text', text: safeText(text) }],
  structuredContent: { ...structuredContent },
});

export const errorText = (failure: Failure): CallToolResult => ({
  isError: true,
  content: [{ type: 'text', text: safeText(explain(failure, () => undefined).join('\n')) }],
});

export interface Attempt extends Tried {
  goal: string;
  actor: string;
}

interface ToolCall {
  tool: string;
  arguments: Input;
}

function spellCall(call: Call, { goal, actor }: Attempt): ToolCall {
  const args = call.args.map(({ parameter, value }) => {
    const blank = `<${placeholderOf(parameter)}>`;
    return [parameter.name, value ?? (parameter.type === 'boolean' || (parameter.type === 'list' ? [blank] : blank))];
  });
  return { tool: toolName(call.action), arguments: { goal, actor, ...Object.fromEntries(args) } };
}

/** A tool error that lists each unmet condition with the call that would meet it. */
export function refusal(failure: Failure, attempt: Attempt): CallToolResult {
  const callOf = (unmet: Unmet): ToolCall | undefined => {
    const call = remedyFor(unmet, failure.unmet, attempt);
    return call && spellCall(call, attempt);
  };
  const lines = explain(failure, (unmet) => {
    const call = callOf(unmet);
    return call && `${call.tool} ${JSON.stringify(call.arguments)}`;
  });
  const unmet = failure.unmet.map((each) => ({ ...each, step: undefined, call: callOf(each) }));
  return { ...answer({ ...failure, unmet }, lines.join('\n')), isError: true };
}
