import { type Criterion, formatAge, type Rechecked, type RunWatcher, shortCommit } from '../record';
import type { Caller } from './caller';
import { type Line, status, styled } from './lines';
import { terminalText } from './safe-text';

/** "exit 0, 3 h ago, at 1a2b3c4" */
export const describeRun = ({ outcome, time, commit }: NonNullable<Criterion['run']>, now: Date): string =>
  [outcome, formatAge(time, now), commit && `at ${shortCommit(commit)}`].filter(Boolean).join(', ');

/** Shows each command, and its output as it comes. */
export function watcherFor({ progress, signal }: Caller): RunWatcher {
  const decoder = new TextDecoder();
  return {
    signal: signal(),
    onStart: ({ criterion, command }) => progress(`${criterion}: $ ${command}\n`),
    onOutput: (chunk) => progress(terminalText(decoder.decode(chunk, { stream: true }))),
  };
}

export function recheckedLine({ criterion, passed, outcome, log, failure }: Rechecked): Line {
  const word = failure ? styled('yellow', 'not verified') : status(passed ? 'verified' : 'failed');
  return [`${criterion} `, word, outcome ? `: ${outcome}` : '', log ? styled('dim', `  ${log}`) : ''];
}
