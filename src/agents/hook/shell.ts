/** A shell's command line, as far as it can be known without running it. */
export interface CommandLine {
  /** The words of each command, with quotes removed. */
  commands: string[][];
  /** One command, and nothing in it that could run or write anything else. Any doubt makes this false. */
  plain: boolean;
}

/** One piece at a time: 'text', "text", \x, a blank, an operator, or any other character. */
const posixPiece = /'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\([^])|([ \t]+)|([;&|()<>`\r\n])|([^])/g;
/** On Windows a backslash is part of a path. */
const windowsPiece = /'([^']*)'|"([^"]*)"|(?!)()|([ \t]+)|([;&|()<>`\r\n])|([^])/g;

const plainCharacter = /[\p{L}\p{M}\p{N}_.,:=+@%/~-]/u;
/** What still runs between double quotes, once escapes are set aside: "$(date)", "`date`", "${x:=y}", "$[1]". */
const expands = (quoted: string): boolean => /`|\$[({[]/.test(quoted.replace(/\\[^\n]/g, ''));
/** Git Bash and PowerShell would end such quotes at different places: "a\" b", or “a”. */
const isAmbiguous = (line: string): boolean => /\\["'`$\s]|[\u2018-\u201E]/.test(line);

export function readCommandLine(text: string, windows = process.platform === 'win32'): CommandLine {
  const line = text.trim().replace(/[ \t]2>&1$/, '');
  const commands: string[][] = [[]];
  let plain = !(windows && isAmbiguous(line));
  let word: string | undefined;
  const endWord = (): void => {
    if (word !== undefined) commands.at(-1)?.push(word);
    word = undefined;
  };
  for (const [, single, double, escaped, blank, operator, other] of line.matchAll(
    windows ? windowsPiece : posixPiece,
  )) {
    if (blank !== undefined || operator !== undefined) endWord();
    else if (escaped !== '\n')
      word = (word ?? '') + (single ?? double?.replace(/\\([$`"\\])/g, '$1') ?? escaped ?? other);
    if (operator !== undefined) commands.push([]);
    if (double !== undefined && (expands(double) || double.includes('\\\n'))) plain = false;
    if (other !== undefined && !plainCharacter.test(other) && !(windows && other === '\\')) plain = false;
  }
  endWord();
  return { commands: commands.filter((words) => words.length > 0), plain: plain && commands.length === 1 };
}
