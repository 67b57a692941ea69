import { realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { isActionName, parametersOf } from '../../record';
import { copyFolder } from '../set-up/copy';

/** A use of our command line or of one of our tools. */
export interface OwnCall {
  command: string;
  /** As it was typed. */
  goal?: string;
  /** The options by flag, without dashes. */
  options: Map<string, string[]>;
  cwd: string;
  /** It is certainly this product that runs, and not a file with the same name. */
  genuine: boolean;
}

const programName = /^mosaic-goal(?:\.cmd|\.ps1)?$/;

function real(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

function isOurFile(word: string, cwd: string): boolean {
  const path = real(resolve(cwd, word));
  if (path === undefined) return false;
  const installed = /[\\/]node_modules[\\/](?:mosaic-goals[\\/]dist[\\/]cli\.js|\.bin[\\/]mosaic-goal(?:\.cmd)?)$/;
  return path === real(process.argv[1] ?? '') || dirname(path) === real(copyFolder()) || installed.test(path);
}

/** Where our arguments begin in `mosaic-goal …`, `npx mosaic-goal …`, `node cli.js …` or `time mosaic-goal …`. */
function programIn(words: string[], cwd: string): { rest: string[]; genuine: boolean } | undefined {
  const at = words.findIndex(
    (word) => programName.test(basename(word)) || (basename(word) === 'cli.js' && isOurFile(word, cwd)),
  );
  const program = words[at];
  if (program === undefined) return undefined;
  const before = words.slice(0, at).join(' ');
  const genuine = programName.test(program)
    ? /^(?:npx(?: --no(?:-install)?)?)?$/.test(before)
    : /^(?:node)?$/.test(before) && isOurFile(program, cwd);
  // In `echo mosaic-goal brief` it is only a word.
  const runs = genuine || /^(?:(?:\w+=\S*|env|time|timeout \S+|command|exec|do|then|npx|node)(?: |$))*$/.test(before);
  return runs ? { rest: words.slice(at + 1), genuine } : undefined;
}

const switches = ['json', 'dry-run', 'here', 'all', 'help', 'h', 'version', 'V', 'markdown', 'strict'];

function takesValue(flag: string, command: string | undefined): boolean {
  const parameters = command !== undefined && isActionName(command) ? parametersOf(command) : [];
  return !switches.includes(flag) && parameters.find((each) => each.flag === flag)?.type !== 'boolean';
}

export function ownCommandOf(words: string[], cwd: string): OwnCall | undefined {
  const program = programIn(words, cwd);
  if (!program) return undefined;
  const rest = [...program.rest];
  const positionals: string[] = [];
  const options: OwnCall['options'] = new Map();
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    // "--reason", "--reason=late", "-C" or "-Cfolder"
    const [, flag, attached] = /^--([^=]+)(?:=([^]*))?$/.exec(word) ?? /^-(\w)([^]+)?$/.exec(word) ?? [];
    if (flag === undefined) positionals.push(word);
    else {
      const value = attached ?? (takesValue(flag, positionals[0]) ? rest.shift() : undefined);
      options.set(flag, [...(options.get(flag) ?? []), value ?? '']);
    }
  }
  const [command = 'help', goal] = positionals.filter((word) => word !== '--');
  return { command, goal, options, cwd, genuine: program.genuine };
}
