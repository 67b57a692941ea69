import { lstatSync, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException | undefined)?.code ?? '';
export const isMissing = (error: unknown): boolean => ['ENOENT', 'ENOTDIR'].includes(codeOf(error));

/** The result of a look at the disk, or nothing where the disk gives no answer. */
export function unlessFailing<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

export const statOf = (path: string): Stats | undefined =>
  unlessFailing(() => statSync(path, { throwIfNoEntry: false }));

/** True for a link that leads nowhere, too. */
export const exists = (path: string): boolean =>
  unlessFailing(() => lstatSync(path, { throwIfNoEntry: false })) !== undefined;

export const namesIn = (folder: string): string[] => unlessFailing(() => readdirSync(folder)) ?? [];

/** `relative`, without its cost where one path plainly continues the other. */
function wayTo(from: string, to: string): string {
  const rest = to.startsWith(from) && to[from.length] === sep ? to.slice(from.length + 1) : '';
  return rest && !/(?:^|[\\/])(?:\.\.?)?(?:[\\/]|$)/.test(rest) ? rest : relative(from, to);
}

/** `join`, without its cost, for a resolved folder and a path that `relativePath` gave. */
export const under = (folder: string, path: string): string =>
  sep === '/' && folder !== '/' && path !== '' ? `${folder}/${path}` : join(folder, path);

export const relativePath = (from: string, to: string): string => wayTo(from, to).split(sep).join('/');

/** By spelling alone; a folder contains itself. */
export function contains(folder: string, path: string): boolean {
  const way = wayTo(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** With every link followed, as far as the path exists. */
export function realPath(path: string): string {
  const rest: string[] = [];
  for (let known = path; ; known = dirname(known)) {
    const real = unlessFailing(() => realpathSync.native(known));
    if (real !== undefined) return join(real, rest.reverse().join(sep));
    if (dirname(known) === known) return path;
    rest.push(basename(known));
  }
}

/** Where a path really is, unless `..` or a link takes it out of `root`. Every read and write passes through here. */
export function confine(root: string, path: string): string | undefined {
  if (!contains(root, path)) return undefined;
  const real = realPath(path);
  return real === path || contains(realPath(root), real) ? real : undefined;
}

const causes: Record<string, string> = {
  EACCES: 'permission is denied',
  EPERM: 'the system does not permit it, or another program has the file open',
  EBUSY: 'another program has the file open',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be larger than the system allows',
  ENOENT: 'a file or folder has gone away',
  ENOTDIR: 'a file stands where a folder is needed',
  ELOOP: 'links lead in a circle',
  EIO: 'the disk reported an error',
};

/** A failure of the disk in plain words, to follow a colon. */
export function causeOf(error: unknown): string {
  const cause = causes[codeOf(error)];
  if (cause) return `${cause} (${codeOf(error)})`;
  return (error instanceof Error ? error.message : String(error)).replace(/\.$/, '');
}
