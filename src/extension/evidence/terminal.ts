import * as vscode from 'vscode';
import type { Goal, Rechecked, RunWatcher } from '../../record';
import { plainText } from '../plain-text';

const controlC = '\x03';
const paint = (code: number, text: string): string => `\x1b[0;${code}m${text}\x1b[0m\n`;

export type TerminalWatcher = RunWatcher & { onEnd(result: Rechecked): void };

/** Shows a goal's commands as they run. It is no shell: all that it takes from the keyboard is Ctrl+C. */
class RunTerminal implements vscode.Pseudoterminal {
  private readonly written = new vscode.EventEmitter<string>();
  readonly onDidWrite = this.written.event;
  /** What is written before the editor has opened the terminal would be lost. */
  private early: string[] | undefined = [];
  private readonly terminal: vscode.Terminal;
  running?: AbortController;

  constructor(
    name: string,
    private readonly onClosed: () => void,
  ) {
    const iconPath = new vscode.ThemeIcon('beaker');
    this.terminal = vscode.window.createTerminal({ name, pty: this, iconPath, isTransient: true });
  }

  open(): void {
    this.written.fire(this.early?.join('') ?? '');
    this.early = undefined;
  }

  close(): void {
    this.running?.abort();
    this.onClosed();
  }

  handleInput(data: string): void {
    if (data.includes(controlC)) this.running?.abort();
  }

  show(): void {
    this.terminal.show(true);
  }

  dispose(): void {
    this.running?.abort();
    this.terminal.dispose();
  }

  write(text: string): void {
    const lines = text.replace(/\r?\n/g, '\r\n');
    if (this.early) this.early.push(lines);
    else this.written.fire(lines);
  }
}

const terminals = new Map<string, RunTerminal>();

export const closeTerminals = (): void => terminals.forEach((terminal) => terminal.dispose());

function describeEnd({ criterion, passed, outcome, failure }: Rechecked): string {
  if (!failure) return paint(passed ? 32 : 31, plainText(`${criterion} ${passed ? 'passed' : 'failed'}: ${outcome}`));
  return paint(33, plainText([...failure.unmet.map(({ message }) => message), failure.message].join(' ')));
}

/** Does work that runs commands in the goal's terminal. Undefined if that is still busy with earlier work. */
export async function inTerminal<T>(
  goal: Goal,
  work: (watcher: TerminalWatcher) => Promise<T>,
): Promise<T | undefined> {
  const { folder } = goal.place;
  const name = plainText(`Checks: ${goal.id}`, 60);
  const terminal = terminals.get(folder) ?? new RunTerminal(name, () => terminals.delete(folder));
  terminals.set(folder, terminal);
  terminal.show();
  if (terminal.running) return void vscode.window.setStatusBarMessage(`${name} is still running.`, 5000);

  const running = (terminal.running = new AbortController());
  const decoder = new TextDecoder();
  const options = { location: vscode.ProgressLocation.Notification, title: name, cancellable: true };
  try {
    return await vscode.window.withProgress(options, (progress, token) => {
      token.onCancellationRequested(() => running.abort());
      return work({
        signal: running.signal,
        onStart({ criterion, command, folder: cwd }) {
          progress.report({ message: plainText(`running ${criterion}`) });
          terminal.write(paint(2, plainText(`${criterion}, in ${cwd}`)) + paint(1, `$ ${command}`));
        },
        onOutput: (chunk) => terminal.write(decoder.decode(chunk, { stream: true })),
        onEnd: (result) => terminal.write(`\n${describeEnd(result)}\n`),
      });
    });
  } finally {
    terminal.running = undefined;
  }
}
