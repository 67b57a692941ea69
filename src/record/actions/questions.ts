import type * as z from 'zod';
import type { Goal } from '../model/goal';
import type { Asking, Caution, MenuItem, Option } from './action';
import type { Parameter } from './inputs';
import { menuKey } from './parse-input';
import { type ActionName, definitions, parametersOf } from './table';

export interface Question {
  parameter: Parameter;
  prompt: string;
  /** Prefilled. */
  value?: string;
  /** The items that a list holds now. */
  ticked?: string[];
  optional: boolean;
  options?: Option[];
  /** Something other than the options may be typed. */
  free: boolean;
  /** A file of the workspace may be picked. */
  files: boolean;
  /** What is wrong with an answer, as typed or as it will be given to the action. */
  validate(answer: unknown): string | undefined;
}

type Input = Record<string, unknown>;

const isEmpty = (answer: unknown): boolean =>
  answer == null || answer === '' || (Array.isArray(answer) && !answer.length);

function asValue({ type }: Parameter, answer: unknown): unknown {
  if (typeof answer !== 'string') return answer;
  if (type === 'number') return answer.trim() ? Number(answer) : NaN;
  return type === 'list' ? [answer] : answer;
}

function questionFor(parameter: Parameter, schema: z.ZodType, asking: Asking): Question {
  const { optional = false, value, files = false } = asking;
  const offered = asking.options ?? parameter.choices?.map((choice) => ({ value: choice, label: choice }));
  const options = offered?.length ? offered : undefined;
  return {
    parameter,
    prompt: asking.prompt ?? parameter.description,
    ...(value && { value }),
    ...(asking.ticked && { ticked: asking.ticked }),
    optional,
    ...(options && { options }),
    free: !options || (asking.free ?? false),
    files,
    validate(answer) {
      if (isEmpty(answer)) return optional ? undefined : `${parameter.label} is required.`;
      const issue = schema.safeParse(asValue(parameter, answer)).error?.issues[0];
      return issue && `${parameter.label} ${issue.message}.`;
    },
  };
}

function menuQuestion(menu: MenuItem[]): Question {
  const choices = menu.map(({ label }) => label);
  const description = 'What do you want to change?';
  return {
    parameter: {
      name: menuKey,
      flag: '',
      label: 'Change',
      description,
      type: 'choice',
      choices,
      required: true,
      positional: false,
    },
    prompt: description,
    optional: false,
    options: choices.map((label) => ({ value: label, label })),
    free: false,
    files: false,
    validate: (answer) => (choices.includes(String(answer)) ? undefined : 'Choose one of the options.'),
  };
}

/** The answers that are well formed, so that a question never has to doubt the type of an earlier one. */
const soundPart = (schema: z.ZodObject, input: Input): Input =>
  Object.fromEntries(
    Object.entries<z.ZodType>(schema.shape)
      .filter(([key, field]) => input[key] != null && field.safeParse(input[key]).success)
      .map(([key]) => [key, input[key]]),
  );

/**
 * What a person in the editor is asked next, or undefined when the input is complete. A key that is present in
 * `input` counts as answered. `ask` names optional parameters to ask for as well.
 */
export function nextQuestion(
  name: ActionName,
  goal: Goal | undefined,
  input: Input,
  ask: string[] = [],
): Question | undefined {
  if (!goal && name !== 'create') return undefined;
  const definition = definitions[name];
  const known = soundPart(definition.input(), input);
  const askings = definition.questions?.(goal as Goal, known) ?? {};
  const menu = goal && !ask.length ? (definition.menu?.(goal, known) ?? []) : [];
  const chosen = menu.length === 1 ? menu[0] : menu.find(({ label }) => label === input[menuKey]);
  const wanted = [...ask, ...(chosen?.ask ?? [])];

  const parameters = parametersOf(name);
  for (const key of new Set([...Object.keys(askings), ...parameters.map((parameter) => parameter.name)])) {
    const parameter = parameters.find((each) => each.name === key);
    const asking = askings[key] ?? {};
    if (!parameter || key in input || (key === 'authorization' && !parameter.required)) continue;
    if (wanted.includes(key) || (asking.when ?? parameter.required)) {
      return questionFor(parameter, definition.input().shape[key], asking);
    }
  }
  return menu.length > 1 && !(menuKey in input) ? menuQuestion(menu) : undefined;
}

/** What the person should read before the action goes ahead. */
export function cautionFor(name: ActionName, goal: Goal | undefined, input: Input = {}): Caution | undefined {
  const definition = definitions[name];
  return goal && definition.caution?.(goal, soundPart(definition.input(), input));
}
