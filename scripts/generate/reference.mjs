// The reference pages of the manual.
import { addGlobalOptions } from '../../src/cli/invocation';
import { actionNames, definitions } from '../../src/record/actions/table';
import { inputs, parametersOf } from '../../src/record';
import { commands } from '../../src/report/commands/table';
import { everyCommand } from './manifest.mjs';
import { Command } from 'commander';

const notice = '<!-- Written by `npm run generate`. Change the declarations in src, not this page. -->';
const code = (text) => `\`${text}\``;
// Descriptions are plain text, in which <id> or a * must not become markup.
const plain = (text) => text.replace(/[<*_[]/g, '\\$&');
const page = (title, ...parts) => [`# ${title}`, notice, ...parts.flat(Infinity).filter(Boolean)].join('\n\n');

function parameterItem({ flag, positional, type, required, description, choices }) {
  const name = code(`${positional ? `<${flag}>` : `--${flag}`}${type === 'list' ? '…' : ''}`);
  const oneOf = choices ? ` One of ${choices.map(code).join(', ')}.` : '';
  return `- ${name}${required ? ' (required)' : ''}: ${plain(description)}${oneOf}`;
}

function actionSection(name) {
  const { title, description, from, user } = definitions[name];
  const states = name === 'create' ? '' : `Works when the goal is ${from.join(', ').replace(/, (?!.*, )/, ' or ')}.`;
  const authority = user === true ? 'Needs the user.' : user ? 'Needs the user in some cases.' : '';
  const parameters = parametersOf(name).filter((each) => name === 'create' || each.name !== 'authorization');
  return [
    `## ${name}`,
    `**${title}.** ${plain(description)} ${states} ${authority}`,
    parameters.map(parameterItem).join('\n'),
  ];
}

export const actionsPage = () =>
  page(
    'Actions',
    'An action changes one goal and adds one entry to its history. Each is `mosaic-goal <action> <goal>` in a ' +
      'terminal, `mosaicGoals.<action>` in the editor and `goal_<action>` over [MCP](mcp.md), where options are in ' +
      'camel case. [Lifecycle](lifecycle.md) explains the rules.',
    'An option marked `…` takes several values. `--dry-run` prints the change as a diff and writes nothing. Outside ' +
      "the editor, an action that needs the user takes `--authorization`, with the user's words.",
    actionNames.map(actionSection),
  );

const goalArguments = { none: '', optional: ' [goal]', required: ' <goal>', many: ' [goal…]' };

function settingItem([name, setting]) {
  const about = (setting.markdownDescription ?? setting.description).replaceAll('#`', '`').replaceAll('`#', '`');
  return `- ${code(name)}, by default ${code(JSON.stringify(setting.default))}: ${about}`;
}

export const commandsPage = ({ contributes }) =>
  page(
    'Commands and settings',
    'All that is not an [action](actions.md). [The command line](command-line.md) explains output and exit statuses.',
    '## Command line',
    Object.entries(commands).map(([name, command]) => [
      `### ${name}`,
      `${code(`mosaic-goal ${name}${goalArguments[command.goal]}`)}: ${plain(command.description)}`,
      inputs.describeInput(command.input()).map(parameterItem).join('\n'),
    ]),
    '### Global options',
    'They work before or after the command.',
    addGlobalOptions(new Command())
      .options.map(({ flags, description }) => `- ${code(flags)}: ${plain(description)}`)
      .join('\n'),
    '## Editor',
    everyCommand
      .filter(({ name }) => !actionNames.includes(name))
      .map(({ name, title }) => `- **${title}**: ${code(`mosaicGoals.${name}`)}`)
      .join('\n'),
    '## Settings',
    Object.entries(contributes.configuration.properties).map(settingItem).join('\n'),
  );
