import { type Command, InvalidArgumentError, Option } from 'commander';
import { callerOfShell } from '../agents';
import { type Actor, lazy } from '../record';
import type { Caller } from '../report/caller';
import { UsageError } from '../report/failure';
import { safeText } from '../report/safe-text';
import { spellCommand } from '../report/spell-command';
import { openWorkspace } from '../report/workspace';
import type { Terminal } from './terminal';

interface GlobalOptions {
  C?: string;
  goalFolder: string[];
  json?: boolean;
  here?: boolean;
  as?: string;
  expectRevision?: number;
}

export interface Invocation {
  caller: Caller;
  json: boolean;
}

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Refuses a second value, which would otherwise replace the first in silence. */
export const once =
  <T>(parse: (value: string) => T) =>
  (value: string, earlier: T | undefined): T => {
    if (earlier !== undefined) throw new InvalidArgumentError('This option takes one value, and already has one.');
    return parse(value);
  };

function notBlank(value: string): string {
  if (!value.trim()) throw new InvalidArgumentError('It must not be empty.');
  return value;
}

function revision(value: string): number {
  if (!/^\d{1,15}$/.test(value)) throw new InvalidArgumentError('A revision is a whole number.');
  return Number(value);
}

/**
 * The program and each command both declare these. Were they the program's alone,
 * it would take a value such as `--text "-Change of plan"` for one of its own options.
 */
export function addGlobalOptions(command: Command): Command {
  const options = [
    new Option('-C <workspace>', 'Use this folder as the workspace instead of looking upwards for one.').argParser(
      once(notBlank),
    ),
    new Option(
      '--goal-folder <folder>',
      'Another folder of goals, such as "packages/*/work/goals". Repeatable.',
    ).argParser(collect),
    new Option('--here', "Read and change only this checkout's copy of a goal, not the newest among the worktrees."),
    new Option('--json', 'Print one JSON value, for refusals and errors too.'),
    new Option('--as <actor>', 'Act as this agent. Without it the command acts for the user.').argParser(
      once(notBlank),
    ),
    new Option('--expect-revision <n>', 'Change the goal only if it is still at this revision.').argParser(
      once(revision),
    ),
  ];
  for (const option of options) command.addOption(option.helpGroup('Global options:'));
  return command;
}

export function globalOptionsOf(command: Command): GlobalOptions {
  const before = command.parent?.opts<Partial<GlobalOptions>>() ?? {};
  const after = command.opts<Partial<GlobalOptions>>();
  const either = <Key extends keyof GlobalOptions>(key: Key, flag: string): GlobalOptions[Key] | undefined => {
    if (before[key] !== undefined && after[key] !== undefined && before[key] !== after[key]) {
      throw new UsageError(`${flag} is given twice, with different values.`);
    }
    return after[key] ?? before[key];
  };
  return {
    C: either('C', '-C'),
    json: either('json', '--json'),
    here: either('here', '--here'),
    as: either('as', '--as'),
    expectRevision: either('expectRevision', '--expect-revision'),
    goalFolder: [...(before.goalFolder ?? []), ...(after.goalFolder ?? [])],
  };
}

function onInterrupt(terminal: Terminal): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) terminal.once(signal, () => controller.abort());
  return controller.signal;
}

/** Agents use terminals too, so nothing typed in one is direct. Their tools give a command no keyboard, though. */
function actorAt(terminal: Terminal, agent: string | undefined): Actor {
  const shell = callerOfShell(terminal.env);
  const attended = agent === undefined && !shell?.client && terminal.stdout.isTTY && terminal.stdin?.isTTY;
  return { agent, channel: 'cli', direct: false, attended, ...shell };
}

export function invocationOf(command: Command, terminal: Terminal): Invocation {
  const options = globalOptionsOf(command);
  const caller: Caller = {
    workspace: openWorkspace(options.C, options.goalFolder, terminal.cwd(), options.here),
    actor: actorAt(terminal, options.as),
    expectRevision: options.expectRevision,
    env: terminal.env,
    columns: terminal.stdout.isTTY ? terminal.stdout.columns : undefined,
    signal: lazy(() => onInterrupt(terminal)),
    progress: (text) => void terminal.stderr.write(safeText(text)),
    spellCommand: (action, goal) => spellCommand({ action, args: [] }, goal, options),
    spell: (call, goal) => spellCommand(call, goal, options),
  };
  return { caller, json: options.json ?? false };
}
