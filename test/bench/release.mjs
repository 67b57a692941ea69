import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../harness/system.mjs';

/** Targets that are a share of an earlier time are measured against this commit, side by side. */
export const release = '0d4877f';

/** Builds the release from git's history, with today's dependencies, and returns its folder. */
export function builtRelease(scratch) {
  const folder = join(scratch, 'release');
  if (existsSync(folder)) return folder;
  mkdirSync(folder);
  const archive = execFileSync('git', ['archive', release], { cwd: root, maxBuffer: Infinity });
  execFileSync('tar', ['-x'], { cwd: folder, input: archive });
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
  execFileSync(process.execPath, ['esbuild.config.mjs'], { cwd: folder });
  return folder;
}

export function shareOfRelease(work, limit, ours, theirs, runs, spell) {
  return {
    work,
    target: `${limit} of ${release}`,
    measured: `${(ours / theirs).toFixed(2)}: ${spell(ours)} against ${spell(theirs)}`,
    runs,
    met: ours / theirs <= limit,
  };
}
