import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gitText, runGit } from './run';
import { readVersions } from './versions';

/** The text of files, relative to a folder, in a commit, or in the index where `revision` is ''. */
export async function storedTexts(folder: string, revision: string, files: string[]): Promise<(string | undefined)[]> {
  const [blobs = []] = await readVersions(folder, [revision], files);
  return blobs.map((blob) => blob?.toString());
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
