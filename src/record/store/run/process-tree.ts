import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn, unlessFailing } from '../paths';

async function outputOf(program: string, args: string[]): Promise<string> {
  const { execFile } = await import('node:child_process');
  return new Promise((done) => execFile(program, args, { windowsHide: true }, (_error, output) => done(output)));
}

/** Each process with its parent. A slim Linux container has no `ps`, and macOS has no `/proc`. */
async function parentage(): Promise<number[][]> {
  if (process.platform !== 'linux') {
    const table = await outputOf('/bin/ps', ['-A', '-o', 'pid=,ppid=']);
    return table.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  }
  return namesIn('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => {
      // `812 (a name) S 790 …`
      const stat = unlessFailing(() => readFileSync(`/proc/${pid}/stat`, 'latin1')) ?? '';
      return [Number(pid), Number(stat.slice(stat.lastIndexOf(')')).split(' ')[2])];
    });
}

/** A descendant may have left the process group, as the servers that test runners start often do. */
async function descendantsOf(root: number): Promise<number[]> {
  const table = await parentage();
  const found = new Set([root]);
  for (const known of found) for (const [pid, parent] of table) if (pid && parent === known) found.add(pid);
  return [...found].slice(1);
}

/** Ends a process that leads its own group, and all that it started. They have until `grace` settles to clean up. */
export async function endProcessTree(pid: number, grace: () => Promise<unknown>): Promise<void> {
  if (process.platform === 'win32') {
    // By its full path, since Windows would look in the working folder first.
    const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    await outputOf(taskkill, ['/pid', String(pid), '/t', '/f']);
    return;
  }
  const targets = [-pid, ...(await descendantsOf(pid))];
  const send = (signal: NodeJS.Signals): void =>
    targets.forEach((target) => unlessFailing(() => process.kill(target, signal)));
  send('SIGTERM');
  await grace();
  send('SIGKILL');
}
