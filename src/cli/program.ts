import { Command } from 'commander';
import { version } from '../../package.json';
import { actionNames, actions } from '../record';
import { commands } from '../report/commands/table';
import { declareAction, declareCommand } from './declare';
import { addGlobalOptions, invocationOf } from './invocation';
import type { Terminal } from './terminal';

const footer = `
Run "mosaic-goal <command> --help" for a command's options.
Exit status: 0 done; 1 refused, failed, or check found errors; 2 usage; 3 conflict or busy.`;

const groups = {
  read: 'Read a goal:',
  state: 'Change its state:',
  work: 'Record work and decisions:',
  agents: 'Serve agents:',
};

interface Listed {
  name: string;
  description: string;
  group: keyof typeof groups;
  declare(command: Command, terminal: Terminal): void;
}

const server: Listed = {
  name: 'mcp',
  description: 'Serve the goals to an agent over MCP, on standard input and output.',
  group: 'agents',
  declare: (command, terminal) =>
    command.option('--read-only', 'Offer only the tools that read.').action(async ({ readOnly = false }) => {
      const { workspace, actor } = invocationOf(command, terminal).caller;
      const { serve } = await import('../mcp/main');
      serve({ workspace, readOnly, agent: actor.agent });
    }),
};

const everyCommand = (): Listed[] => [
  ...actionNames.map((name): Listed => ({
    name,
    description: actions[name].description,
    group: actions[name].transition ? 'state' : 'work',
    declare: (command, terminal) => declareAction(command, name, terminal),
  })),
  ...Object.entries(commands).map(([name, declared]): Listed => ({
    name,
    description: declared.description,
    group: declared.group,
    declare: (command, terminal) => declareCommand(command, declared, terminal),
  })),
  server,
];

/** The command line, able to run or explain any command that `words` names. Usage errors are thrown, not printed. */
export function createProgram(words: string[], terminal: Terminal): Command {
  const program = new Command('mosaic-goal')
    .description('Read and change the goal records in work/goals, under the same rules as the editor.')
    .usage('[-C <workspace>] <command> [<goal>] [options]')
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: (text) => terminal.stdout.write(text),
      writeErr: (text) => terminal.stderr.write(text),
      outputError: () => undefined,
    })
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .helpOption('-h, --help', 'Show this help.')
    .version(version, '-V, --version', 'Print the version.')
    .addHelpText('after', footer);
  const listed = everyCommand();
  for (const [group, heading] of Object.entries(groups)) {
    program.commandsGroup(heading);
    for (const { name, description, declare } of listed.filter((each) => each.group === group)) {
      const command = program.command(name).description(description);
      // Deriving the options of every command would slow each start.
      if (!words.includes(name)) continue;
      declare(command, terminal);
      addGlobalOptions(command);
    }
  }
  program.commandsGroup('Help:').helpCommand('help [command]', 'Explain a command.');
  return addGlobalOptions(program);
}
