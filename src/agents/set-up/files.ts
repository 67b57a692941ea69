import { existsSync, lstatSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';

/** A file that is not there is empty. */
export function readText(path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return '';
    throw code === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? new Error('it is not UTF-8 text') : error;
  }
}

export const withoutMark = (text: string): string => text.replace(/^\uFEFF/, '');

/** With every link followed, as far as the path exists. CLAUDE.md is often a link to AGENTS.md. */
export const followed = (path: string): string =>
  existsSync(path) || dirname(path) === path ? realpathSync(path) : join(followed(dirname(path)), basename(path));

/** A repository's links must not get us to write anywhere else. `path` has been followed. */
export function refuseStrayLink(root: string, path: string): void {
  const top = followed(root);
  if (!path.startsWith(join(top, sep))) throw new Error('a link takes it out of the workspace');
  for (let part = path; !existsSync(part); part = dirname(part)) {
    if (lstatSync(part, { throwIfNoEntry: false })) throw new Error('a link on the way to it leads nowhere');
  }
}
