import { basename, dirname, join, resolve } from 'node:path';
import { fileNames, keyOfGoal, type Place, placeOf } from '../../record';
import { existingPlace, openWorkspace, placeNamed, placesIn, type Workspace } from '../../report/workspace';
import { isTool } from '../clients';
import { homeFolder } from '../sessions/session';
import type { HookEvent } from './adapters';
import { type OwnCall, ownCommandOf } from './own-command';
import { ownToolOf } from './remembered';
import { readCommandLine } from './shell';

/** What a tool call has to do with goals. */
export interface ToolCall {
  /** Our commands in it, each with the goal that it is aimed at. */
  own: (OwnCall & { place?: Place })[];
  /** It is one of our commands and nothing else. */
  alone: boolean;
  /** The files that an editing tool writes. */
  written: string[];
  /** A shell's one plain command, and where it runs. */
  plain?: { words: string[]; cwd: string };
  /** The goals whose record files it names. */
  named: Place[];
}

function attempt<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

const textAt = (input: HookEvent['input'], ...keys: string[]): string | undefined =>
  keys.map((key) => input[key]).find((value): value is string => typeof value === 'string');

const withHome = (word: string): string => (word.startsWith('~/') ? join(homeFolder(), word.slice(2)) : word);

function aimOf({ command, goal, options, cwd }: OwnCall, { goalFolders }: Workspace): Place | undefined {
  if (options.has('all') && goal === undefined) return undefined;
  return attempt(() => {
    const more = goalFolders.slice(1).concat(options.get('goal-folder') ?? []);
    const workspace = openWorkspace(options.get('C')?.[0], more, cwd);
    return command === 'create' ? placeNamed(workspace, goal ?? '') : existingPlace(workspace, goal);
  });
}

const isRecordFile = (path: string): boolean =>
  Object.values<string>(fileNames).some((name) => name.toLowerCase() === basename(path).toLowerCase());

/** The goal of this workspace, in any of its worktrees, that a file belongs to. A test's fixture is none. */
function goalOfFile(path: string, workspace: Workspace): Place | undefined {
  const folder = dirname(path);
  return attempt(() => {
    const there = placeNamed(openWorkspace(undefined, workspace.goalFolders.slice(1), folder), folder);
    const here = placeOf(workspace.root, there.name, workspace.goalFolders);
    const candidates = 'error' in here ? placesIn(workspace) : [here];
    return candidates.some((place) => keyOfGoal(place) === keyOfGoal(there)) ? there : undefined;
  });
}

function writtenBy({ input, cwd }: HookEvent): string[] {
  const path = textAt(input, 'file_path', 'filePath', 'path');
  const patch = textAt(input, 'command', 'input') ?? '';
  // "*** Update File: docs/a.md" or "*** Move to: docs/b.md"
  const patched = [...patch.matchAll(/^\s*\*\*\* (?:\w+ File|Move to): (.+)$/gm)].map(([, file = '']) => file.trim());
  return (path === undefined ? patched : [path]).map((file) => resolve(cwd, file));
}

function inShell(event: HookEvent): Pick<ToolCall, 'own' | 'plain'> & { paths: string[] } {
  const { commands, plain } = readCommandLine(textAt(event.input, 'command') ?? '');
  let cwd = resolve(event.cwd, textAt(event.input, 'workdir', 'dir_path', 'working_directory', 'cwd') ?? '');
  const [own, paths]: [OwnCall[], string[]] = [[], []];
  for (const words of commands.map((each) => each.map(withHome))) {
    const call = ownCommandOf(words, cwd);
    if (call) own.push(call);
    else if (words[0] === 'cd') cwd = resolve(cwd, words[1] ?? '');
    else paths.push(...words.filter(isRecordFile).map((word) => resolve(cwd, word)));
  }
  return { own, paths, plain: plain ? { words: commands[0] ?? [], cwd } : undefined };
}

function ownToolCall({ tool, input, cwd }: HookEvent): OwnCall | undefined {
  const name = ownToolOf(tool);
  if (name === undefined) return undefined;
  // A lean tool stands for many commands, and its input says which.
  const command = textAt(input, 'action', 'view') ?? name;
  return { command, goal: textAt(input, 'goal'), options: new Map(), cwd, genuine: true };
}

export function readToolCall(event: HookEvent, workspace: Workspace): ToolCall {
  const byTool = ownToolCall(event);
  const shell = isTool('shell', event.tool) ? inShell(event) : undefined;
  const written = isTool('editing', event.tool) ? writtenBy(event) : [];
  const own = byTool ? [byTool] : (shell?.own ?? []);
  return {
    own: own.map((call) => ({ ...call, place: aimOf(call, workspace) })),
    alone: byTool !== undefined || (shell?.plain !== undefined && own[0]?.genuine === true),
    written,
    plain: shell?.plain,
    named: [...written.filter(isRecordFile), ...(shell?.paths ?? [])].flatMap(
      (path) => goalOfFile(path, workspace) ?? [],
    ),
  };
}
