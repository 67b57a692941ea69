import { setImmediate as nextTurn } from 'node:timers/promises';
import { type GitOptions, runGit } from './run';

/** Git could not answer. The message is the cause, in words that follow a colon. */
export class GitUnanswered extends Error {}

/** What git printed, one character a byte: such paths sort as git sorts them, and survive any encoding. */
export async function gitBytes(top: string, args: string[], options?: GitOptions): Promise<string> {
  const result = await runGit(top, args, options);
  if (!result.ok) throw new GitUnanswered(result.cause);
  return result.stdout.toString('latin1');
}

export const toBytes = (path: string): string => Buffer.from(path).toString('latin1');
export const fromBytes = (path: string): string => Buffer.from(path, 'latin1').toString();

const longestTurnMs = 8;
const sliceLength = 2048;
let turnStarted = 0;

/** Works through a range in slices, and lets the event loop run between them. All callers share one allowance. */
export async function inSlices(from: number, to: number, work: (start: number, end: number) => void): Promise<void> {
  for (let start = from; start < to; start += sliceLength) {
    if (performance.now() - turnStarted > longestTurnMs) await (resting ??= rest());
    work(start, Math.min(to, start + sliceLength));
  }
}

let resting: Promise<void> | undefined;

async function rest(): Promise<void> {
  await nextTurn();
  resting = undefined;
  turnStarted = performance.now();
}

/** Hands over each record of output that `-z` made. */
export async function eachRecord(text: string, take: (record: string) => void): Promise<void> {
  const bytesPerStep = 64;
  let at = 0;
  await inSlices(0, Math.ceil(text.length / bytesPerStep), (_start, end) => {
    while (at < Math.min(text.length, end * bytesPerStep)) {
      const stop = text.indexOf('\0', at);
      take(text.slice(at, stop));
      at = stop < 0 ? text.length : stop + 1;
    }
  });
}

export interface Status {
  /** Absent before the first commit. */
  commit?: string;
  /** Absent on a detached HEAD. */
  branch?: string;
  /** The paths that differ from that commit, untracked ones included. */
  changed: string[];
}

/** How many fields stand before the path, as in `1 .M N... 100644 100644 100644 e69de29 e69de29 a.txt`. */
const fieldsBeforePath: Record<string, number> = { '1': 8, u: 10, '?': 1 };

export async function readStatus(top: string): Promise<Status> {
  const flags = ['--branch', '--no-ahead-behind', '--no-renames', '--untracked-files=all', '--ignore-submodules=none'];
  const status: Status = { changed: [] };
  await eachRecord(await gitBytes(top, ['status', '--porcelain=v2', '-z', ...flags]), (record) => {
    const skipped = fieldsBeforePath[record.charAt(0)];
    const fields = record.split(' ');
    const [, header, value = ''] = fields;
    // An untracked folder is listed whole only when it is a checkout of its own, such as a nested worktree.
    if (skipped && !record.endsWith('/')) status.changed.push(fields.slice(skipped).join(' '));
    else if (header === 'branch.oid' && value !== '(initial)') status.commit = value;
    else if (header === 'branch.head' && value !== '(detached)') status.branch = fromBytes(value);
  });
  return status;
}
