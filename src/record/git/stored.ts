import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gitText, runGit } from './run';

/** The text of files, relative to a folder, in a commit, or in the index where `revision` is ''. */
export async function storedTexts(folder: string, revision: string, files: string[]): Promise<(string | undefined)[]> {
  const input = files.map((file) => `${revision}:./${file}\n`).join('');
  const { ok, stdout } = await runGit(folder, ['cat-file', '--batch'], { input });
  let offset = 0;
  return files.map(() => {
    // "<id> blob <size>" and the content, or "<name> missing".
    const end = stdout.indexOf('\n', offset);
    const [, type, size] = /^[\da-f]+ (\w+) (\d+)$/.exec(stdout.toString('utf8', offset, end)) ?? [];
    offset = end + 1 + (size ? Number(size) + 1 : 0);
    return ok && type === 'blob' ? stdout.toString('utf8', end + 1, offset - 1) : undefined;
  });
}

/** The last commit that two checkouts of a repository share. */
export async function commonCommit(one: string, other: string): Promise<string | undefined> {
  const head = await gitText(other, ['rev-parse', '--verify', 'HEAD']);
  return head && gitText(one, ['merge-base', 'HEAD', head]);
}

/** Both sets of changes to a text, or nothing where they touch the same lines. */
export async function joinTexts(base: string, ours: string, theirs: string): Promise<string | undefined> {
  if (ours === base || ours === theirs) return theirs;
  if (theirs === base) return ours;
  const scratch = mkdtempSync(join(tmpdir(), 'mosaic-goals-'));
  try {
    for (const [name, text] of Object.entries({ ours, base, theirs })) writeFileSync(join(scratch, name), text);
    const { ok, stdout } = await runGit(scratch, ['merge-file', '--stdout', 'ours', 'base', 'theirs']);
    return ok ? stdout.toString() : undefined;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** True as well where git cannot say, so that no second copy is made of what may be ignored. */
export async function mayBeIgnored(folder: string, file: string): Promise<boolean> {
  const result = await runGit(folder, ['check-ignore', '--quiet', '--', file]);
  return result.ok || result.status !== 1;
}
