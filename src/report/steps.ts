import { type ActionName, actions, isActionName, type Parameter, parametersOf, type Step, type Unmet } from '../record';

export type Input = Record<string, unknown>;

/** One parameter of a call. Without a value, the caller has to supply it. */
export interface Argument {
  parameter: Parameter;
  value: unknown;
}

export interface Call {
  action: ActionName;
  args: Argument[];
}

export interface Tried {
  action: ActionName;
  input: Input;
}

/** The whole call that takes a step from outside the editor, where the user's word has to be quoted. */
export function callFor({ action, input = {}, ask = [] }: Step, needsUser = false): Call | undefined {
  if (!isActionName(action)) return undefined;
  const asked = needsUser || actions[action].userOnly ? [...ask, 'authorization'] : ask;
  const args = parametersOf(action)
    .filter(({ name, required }) => required || asked.includes(name) || input[name] !== undefined)
    .map((parameter) => ({ parameter, value: input[parameter.name] }));
  return { action, args };
}

/** The call that meets one condition of a refusal. A step that names the refused action adds to what was tried. */
export function remedyFor({ code, step }: Unmet, all: Unmet[], tried: Tried): Call | undefined {
  if (step && step.action !== tried.action) return callFor(step);
  if (!step && (code !== 'needs-user' || tried.input.authorization !== undefined)) return undefined;
  const kept = Object.entries(tried.input).filter(([name]) => !step?.ask?.includes(name));
  const again = { label: '', ...step, action: tried.action, input: { ...Object.fromEntries(kept), ...step?.input } };
  return callFor(
    again,
    all.some((each) => each.code === 'needs-user'),
  );
}

export const placeholderOf = ({ type, choices }: Parameter): string =>
  choices?.join('|') ?? (type === 'number' ? 'n' : 'text');

export const runsCommand = ({ action, args }: Call): boolean =>
  action === 'verify' && args.some(({ parameter }) => parameter.name === 'run');
