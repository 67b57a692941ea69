import { CommanderError } from 'commander';
import { failureOf, UsageError } from '../report/failure';
import { failureReport, printReport } from './output';
import { createProgram } from './program';
import type { Terminal } from './terminal';

function usageError({ code, message }: CommanderError): UsageError {
  if (code === 'commander.help') return new UsageError('Name a command.');
  const text = message.replace(/^error: (.)/, (_all, first: string) => first.toUpperCase());
  return new UsageError(`${text}\nAdd --help to see what the command takes.`);
}

/** Runs one command line, and leaves its status in `terminal.exitCode`. */
export async function run(words: string[], terminal: Terminal): Promise<void> {
  try {
    const program = createProgram(words, terminal);
    if (/^complet(?:e|ion)$/.test(words[0] ?? '')) (await import('./completion')).addCompletion(program, terminal);
    await program.parseAsync(words, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const failure = failureOf(error instanceof CommanderError ? usageError(error) : error);
    // Parsing may have stopped before it reached --json.
    printReport(terminal, failureReport(failure), words.includes('--json'));
  }
}
