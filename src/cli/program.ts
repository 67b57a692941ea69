import { Command, Help, Option } from 'commander';
import { version } from '../../package.json';
import { actionNames, actions } from '../record';
import { commands } from '../report/commands/table';
import { atProjectTop } from '../report/project-top';
import { declareAction, declareCommand } from './declare';
import { declareHook } from './hook';
import { addGlobalOptions, invocationOf } from './invocation';
import type { Terminal } from './terminal';

/** What people use most, in the order of a goal's life. The help leads with these. */
const everyday = ['init', 'create', 'inbox', 'list', 'show', 'answer', 'pause', 'resume', 'review', 'approve'];

const example = `Example:
  mosaic-goal inbox
  mosaic-goal pause faster-checkout --reason "The figures look wrong"
  mosaic-goal resume faster-checkout --authorization "Checked them, carry on"`;

const footer = `
Run "mosaic-goal completion <bash|zsh|fish|powershell>" for a script that completes commands and goals.
Run "mosaic-goal <command> --help" for a command's options.
Exit status: 0 done; 1 refused, failed, or check found errors; 2 usage; 3 conflict or busy.`;

const groups = {
  everyday: 'Everyday commands:',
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
    command
      .option('--read-only', 'Offer only the tools that read.')
      .addOption(
        new Option('--tools <set>', 'lean: the same in a few small tools.').choices(['all', 'lean']).default('all'),
      )
      .action(async ({ readOnly = false, tools }) => {
        const { workspace, actor } = invocationOf(command, terminal).caller;
        const { serve } = await import('../mcp/main');
        serve({
          workspace: atProjectTop(workspace),
          readOnly,
          tools,
          agent: actor.agent,
        });
      }),
};

const hook: Listed = {
  name: 'hook',
  description: "Answer an agent client's hook, given as JSON on standard input. init sets this up.",
  group: 'agents',
  declare: declareHook,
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
  hook,
];

/** Commander lists options before commands, which would push the everyday ones off the first screen. */
function commandsFirst(command: Command, helper: Help): string {
  const sections = Help.prototype.formatHelp.call(helper, command, helper).trimEnd().split('\n\n');
  const isOptions = (text: string): boolean => /^(?:Global options|Options):/.test(text);
  return `${[...sections.filter((text) => !isOptions(text)), ...sections.filter(isOptions)].join('\n\n')}\n`;
}

/** The command line, able to run or explain any command that `words` names. Usage errors are thrown, not printed. */
export function createProgram(words: string[], terminal: Terminal): Command {
  const program = new Command('mosaic-goal')
    .description(`Read and change the goal records in work/goals, under the same rules as the editor.\n\n${example}`)
    .usage('[-C <workspace>] <command> [<goal>] [options]')
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: (text) => terminal.stdout.write(text),
      writeErr: (text) => terminal.stderr.write(text),
      outputError: () => undefined,
    })
    .configureHelp({ subcommandTerm: (command) => command.name(), formatHelp: commandsFirst })
    .helpOption('-h, --help', 'Show this help.')
    .version(version, '-V, --version', 'Print the version.')
    .addHelpText('after', footer);
  const listed = everyCommand()
    .map((each): Listed => (everyday.includes(each.name) ? { ...each, group: 'everyday' } : each))
    .sort((a, b) => everyday.indexOf(a.name) - everyday.indexOf(b.name));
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
