import { type ActionName, actions } from '../record';
import { type Call, type Input, placeholderOf } from '../report/steps';

export interface ToolCall {
  tool: string;
  arguments: Input;
}

/** How a set of tools takes an action. */
export type Spelling = (action: ActionName, common: Input, input: Input) => ToolCall;

export const toolName = (name: string): string => `goal_${name.replaceAll('-', '_')}`;

export const fullSpelling: Spelling = (action, common, input) => ({
  tool: toolName(action),
  arguments: { ...common, ...input },
});

export const leanToolName = (destructive = false): string => (destructive ? 'goal_revise' : 'goal_act');

export const leanSpelling: Spelling = (action, common, input) => ({
  tool: leanToolName(actions[action].destructive),
  arguments: { action, ...common, input },
});

/** A call with blanks such as `<text>` where the agent has to supply a value. */
export function spellCall(
  spelling: Spelling,
  call: Call,
  goal: string,
  actor?: string,
): { call: ToolCall; text: string } {
  const args = call.args.map(({ parameter, value }) => {
    const blank = `<${placeholderOf(parameter)}>`;
    return [parameter.name, value ?? (parameter.type === 'boolean' || (parameter.type === 'list' ? [blank] : blank))];
  });
  const spelled = spelling(call.action, { goal, actor }, Object.fromEntries(args));
  return { call: spelled, text: `${spelled.tool} ${JSON.stringify(spelled.arguments)}` };
}
