import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import type { Parameter } from '../record';
import { type Input, placeholderOf } from '../report/steps';
import { collect, once } from './invocation';

function number(value: string): number {
  if (!/^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(value)) {
    throw new InvalidArgumentError('It must be a plain number, such as 1200 or 2.5.');
  }
  return Number(value);
}

function optionFor(parameter: Parameter): Option {
  const { flag, type, description, required, choices } = parameter;
  const help = [description, choices && `One of: ${choices.join(', ')}.`, required && 'Required.']
    .filter(Boolean)
    .join(' ');
  const value = choices ? 'choice' : placeholderOf(parameter);
  if (type === 'boolean') return new Option(`--${flag}`, help);
  if (type === 'list') return new Option(`--${flag} <${value}...>`, help).argParser(collect);
  const parse = once<string | number>(type === 'number' ? number : String);
  return new Option(`--${flag} <${value}>`, help).argParser(parse);
}

function argumentFor({ flag, type, description, required }: Parameter): Argument {
  const name = type === 'list' ? `${flag}...` : flag;
  const argument = new Argument(required ? `<${name}>` : `[${name}]`, description);
  return type === 'number' ? argument.argParser(number) : argument;
}

/** Adds an argument or option for each parameter, and returns a function that reads them once they are parsed. */
export function addParameters(command: Command, parameters: Parameter[]): () => Input {
  const readers = parameters.map((parameter): [string, () => unknown] => {
    if (parameter.positional) {
      const index = command.registeredArguments.length;
      command.addArgument(argumentFor(parameter));
      return [parameter.name, () => command.processedArgs[index]];
    }
    const option = optionFor(parameter).makeOptionMandatory(parameter.required);
    command.addOption(option);
    return [parameter.name, () => command.getOptionValue(option.attributeName())];
  });
  return () =>
    Object.fromEntries(readers.map(([name, read]) => [name, read()]).filter(([, value]) => value !== undefined));
}
