import { existsSync, readFileSync, realpathSync } from 'node:fs';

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

/** CLAUDE.md is often a link to AGENTS.md. */
export const followed = (path: string): string => (existsSync(path) ? realpathSync(path) : path);
