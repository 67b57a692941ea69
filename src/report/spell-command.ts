import { type Actor, defaultGoalFolders } from '../record';
import { type Argument, type Call, placeholderOf } from './steps';
import type { Workspace } from './workspace';

export function quote(word: string): string {
  if (/^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word)) return word;
  return process.platform === 'win32' ? `"${word.replaceAll('"', '""')}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

const option = (flag: string, value: string): string => `--${flag}${value.startsWith('-') ? '=' : ' '}${quote(value)}`;

function spellArgument({ parameter, value }: Argument): string[] {
  const { flag, type, positional } = parameter;
  if (positional) return [value === undefined ? `<${flag}>` : quote(String(value))];
  if (type === 'boolean') return value === false ? [] : [`--${flag}`];
  if (value === undefined) return [`--${flag} <${placeholderOf(parameter)}>`];
  return [value].flat().map((each) => option(flag, String(each)));
}

/** The global options that a suggested command repeats, so that it runs in the same workspace and for the same actor. */
export interface Repeated {
  C?: string;
  goalFolder?: string[];
  here?: boolean;
  as?: string;
}

type Spelled = Pick<Call, 'args'> & { action: string };

export function spellCommand(call: Spelled, goal: string, options: Repeated = {}): string {
  return [
    'mosaic-goal',
    ...(options.C === undefined ? [] : ['-C', quote(options.C)]),
    call.action,
    quote(goal),
    ...call.args.filter(({ parameter }) => parameter.positional).flatMap(spellArgument),
    ...call.args.filter(({ parameter }) => !parameter.positional).flatMap(spellArgument),
    ...(options.goalFolder ?? []).map((folder) => option('goal-folder', folder)),
    ...(options.here ? ['--here'] : []),
    ...(options.as === undefined ? [] : [option('as', options.as)]),
  ].join(' ');
}

/** For an agent that did not ask from a shell, whose own may be in any folder. */
export function spellForShell(call: Spelled, goal: string, { root, goalFolders }: Workspace, { agent }: Actor): string {
  const goalFolder = goalFolders.filter((folder) => !defaultGoalFolders.includes(folder));
  return spellCommand(call, goal, { C: root, goalFolder, as: agent });
}
