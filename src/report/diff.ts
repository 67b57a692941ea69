import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { Report } from './commands/command';
import { type Line, type Style, styled } from './lines';

interface FileChange {
  file: string;
  before: string;
  after: string;
}

/** Finding the shortest diff is quadratic in the lines changed; past this many, the file is shown as replaced. */
const maxEditLength = 2000;

function replacement({ file, before, after }: FileChange): string {
  const [removed = [], added = []] = [before, after].map((text) => (text ? text.replace(/\n$/, '').split('\n') : []));
  const range = (lines: string[]): string => `${Math.min(lines.length, 1)},${lines.length}`;
  const body = [...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)];
  return [`--- a/${file}`, `+++ b/${file}`, `@@ -${range(removed)} +${range(added)} @@`, ...body, ''].join('\n');
}

/** A unified diff for each file that changes. */
export const diffsOf = (changes: FileChange[]): { file: string; diff: string }[] =>
  changes
    .filter(({ before, after }) => before !== after)
    .map((change) => {
      const { file, before, after } = change;
      const options = { context: 3, maxEditLength, headerOptions: FILE_HEADERS_ONLY };
      const diff = createTwoFilesPatch(`a/${file}`, `b/${file}`, before, after, undefined, undefined, options);
      return { file, diff: diff ?? replacement(change) };
    });

const styles: Record<string, Style> = { '+': 'green', '-': 'red', '@': 'cyan' };

export const diffLines = (diff: string): Line[] =>
  diff
    .split(/\r?\n/)
    .slice(0, -1)
    .map((line, index) => styled(index < 2 ? 'bold' : styles[line.charAt(0)], line));

export function dryRunReport(changes: FileChange[]): Report {
  const files = diffsOf(changes);
  return {
    json: () => ({ ok: true, dryRun: true, files }),
    lines: () => files.flatMap(({ diff }) => diffLines(diff)),
    remarks: ['Dry run: nothing was written.'],
  };
}
