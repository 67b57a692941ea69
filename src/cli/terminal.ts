import { styleText } from 'node:util';
import { type Line, render, type Style } from '../report/lines';
import { safeJson } from '../report/safe-text';

interface Output {
  write(text: string): unknown;
  isTTY?: boolean;
  columns?: number;
}

/** All that a command takes from its process, so that tests can run one without starting a process. */
export interface Terminal {
  cwd(): string;
  env: NodeJS.ProcessEnv;
  stdin?: { isTTY?: boolean };
  stdout: Output;
  stderr: Output;
  once(signal: NodeJS.Signals, listener: () => void): unknown;
  exitCode?: typeof process.exitCode;
}

function hasColour({ NO_COLOR, FORCE_COLOR, TERM }: Terminal['env'], output: Output): boolean {
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false';
  return output.isTTY === true && TERM !== 'dumb';
}

const paint = (style: Style, text: string): string => styleText(style, text, { validateStream: false });

// Node opens a standard stream when it is first named, which takes milliseconds.
function write(terminal: Terminal, stream: 'stdout' | 'stderr', lines: Line[]): void {
  if (lines.length === 0) return;
  terminal[stream].write(render(lines, hasColour(terminal.env, terminal[stream]) ? paint : undefined));
}

export const print = (terminal: Terminal, lines: Line[]): void => write(terminal, 'stdout', lines);
export const printError = (terminal: Terminal, lines: Line[]): void => write(terminal, 'stderr', lines);
export const printJson = ({ stdout }: Terminal, value: unknown): void => void stdout.write(`${safeJson(value)}\n`);
