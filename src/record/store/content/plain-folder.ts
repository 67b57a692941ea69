import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { globMatcher } from '../../model/covers';
import { sha256 } from '../read/content';
import type { Hasher } from './file-hash';

/** With no ignore rules to go by, a walk could otherwise take in every installed package. */
const mostEntries = 10_000;

/**
 * The digest of the files below a folder that is in no repository: null when none matches, and undefined when there
 * are too many to look at. Links are not followed.
 */
export async function digestOfPlainFolder(
  folder: string,
  glob: string,
  isLeftOut: (folder: string) => boolean,
  hasher: Hasher,
): Promise<string | null | undefined> {
  const matches = globMatcher(glob);
  const isShallow = glob !== '' && !/\/|\*\*/.test(glob);
  const lines: string[] = [];
  const pending = [''];
  let seen = 0;
  for (const way of pending) {
    if (isLeftOut(join(folder, way))) continue;
    for (const entry of await readdir(join(folder, way), { withFileTypes: true }).catch(() => [])) {
      if (++seen > mostEntries) return undefined;
      const path = way + entry.name;
      if (entry.isDirectory() && !isShallow && entry.name !== '.git') pending.push(`${path}/`);
      if (!entry.isFile() || !matches(path)) continue;
      const [hash] = await hasher(join(folder, path)).catch(() => []);
      lines.push(`${path}\0${hash}`);
    }
  }
  return lines.length > 0 ? sha256(lines.sort().join('\0')) : null;
}
