import type { CallToolResult, ToolAnnotations } from '@modelcontextprotocol/server';
import type { Unmet } from '../record';
import { explain, type Failure } from '../report/failure';
import { safeText } from '../report/safe-text';
import type { ToolCall } from './spelling';

export const reads: ToolAnnotations = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};

export const writes = (destructive: boolean): ToolAnnotations => ({
  readOnlyHint: false,
  destructiveHint: destructive,
  idempotentHint: false,
  openWorldHint: false,
});

export const said = (text: string): CallToolResult => ({ content: [{ type: 'text', text: safeText(text) }] });

/** Some clients show the model only the text, and others only the structure, so each says everything. */
export const answer = (structuredContent: object, text = JSON.stringify(structuredContent)): CallToolResult => ({
  ...said(text),
  structuredContent: { ...structuredContent },
});

export const errorText = (failure: Failure): CallToolResult => ({
  ...said(explain(failure, () => undefined).join('\n')),
  isError: true,
});

/** A tool error that lists each unmet condition with the call that would meet it. */
export function refusal(
  failure: Failure,
  remedyOf: (unmet: Unmet) => { call?: ToolCall; text: string } | undefined = () => undefined,
): CallToolResult {
  const lines = explain(failure, (unmet) => remedyOf(unmet)?.text);
  const unmet = failure.unmet.map((each) => {
    const { call, text } = remedyOf(each) ?? {};
    return { ...each, step: undefined, call, command: call ? undefined : text };
  });
  return { ...answer({ ...failure, unmet }, lines.join('\n')), isError: true };
}
