import type { Command as CommandLine } from 'commander';
import { type ActionName, actions, inputs, parametersOf } from '../record';
import type { Command } from '../report/commands/command';
import { pauseAllCommand } from '../report/commands/pause-all';
import { UsageError } from '../report/failure';
import { callFor } from '../report/steps';
import { invocationOf } from './invocation';
import { failureReport, printReport } from './output';
import { addParameters } from './parameters';
import { runAction } from './run-action';
import type { Terminal } from './terminal';

const goalArguments = {
  new: ['<goal>', "The new goal's id, which names its folder."],
  required: ['<goal>', "The goal's id or path."],
  optional: ['[goal]', "The goal's id or path. May be left out when there is only one goal."],
  many: ['[goal...]', 'Ids, folders or record files. Without any, every goal.'],
} as const;

function addGoal(line: CommandLine, kind: keyof typeof goalArguments): void {
  const [name, help] = goalArguments[kind];
  line.argument(name, help);
}

/** Gives a command the arguments, options and help that its action declares. */
export function declareAction(line: CommandLine, action: ActionName, terminal: Terminal): void {
  const parameters = parametersOf(action);
  const needsGoal = parameters.some(({ positional, required }) => positional && required);
  addGoal(line, action === 'create' ? 'new' : needsGoal ? 'required' : 'optional');
  const readInput = addParameters(line, parameters);
  const advice = actions[action].previewed ? ' Look at this first.' : '';
  line.option('--dry-run', `Print the change as a diff and write nothing.${advice}`);
  if (action === 'pause') line.option('--all', 'Pause every active goal, and name each that was not paused.');

  line.action(async (goal: string | undefined) => {
    const { caller, json } = invocationOf(line, terminal);
    const dryRun = line.getOptionValue('dryRun') === true;
    if (line.getOptionValue('all')) {
      if (goal !== undefined) throw new UsageError('Name a goal or give --all, not both.');
      const result = await pauseAllCommand.run(undefined, { ...readInput(), dryRun }, caller);
      return printReport(terminal, 'json' in result ? result : failureReport(result), json);
    }
    printReport(terminal, await runAction(caller, { action, goal, input: readInput(), dryRun, json }), json);
  });
}

export function declareCommand(line: CommandLine, command: Command, terminal: Terminal): void {
  if (command.goal !== 'none') addGoal(line, command.goal);
  const readInput = addParameters(line, inputs.describeInput(command.input()));

  line.action(async () => {
    const { caller, json } = invocationOf(line, terminal);
    const goal = command.goal === 'none' ? undefined : (line.processedArgs[0] as string | string[] | undefined);
    const result = await command.run(goal, readInput(), caller);
    const report =
      'json' in result
        ? result
        : failureReport(result, ({ step }) => {
            const call = step && callFor(step);
            return call && typeof goal === 'string' ? caller.spell(call, goal) : undefined;
          });
    printReport(terminal, report, json);
  });
}
