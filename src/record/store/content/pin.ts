import { isAbsolute, resolve } from 'node:path';
import type { Pinned } from '../../actions';
import { isFileSet, splitPattern, wholeCheckout } from '../../model/covers';
import { causeOf, contains, realPath, relativePath, statOf } from '../paths';
import { findTarget, type Origin } from '../read/targets';
import type { Contents } from './contents';

type Found = NonNullable<ReturnType<Pinned['get']>>;

export interface Pinning {
  /** Its place is where the work is done. */
  origin: Origin;
  contents: Contents;
  /** The real paths of the record, which changes with every commit. */
  ownFiles: (string | undefined)[];
}

async function pinSet({ origin: { place }, contents }: Pinning, path: string): Promise<Found> {
  const digest = await contents.digest(place, path);
  if (digest === null) return { refused: 'it holds no file, apart from ignored ones and goal records' };
  return typeof digest === 'string' ? { path, sha256: digest } : { refused: digest.unseen };
}

/** A folder or glob, spelled from the workspace. Unlike a file it is never looked for in the goal's own folder. */
function setPath({ place }: Origin, target: string): string | undefined {
  const written = target.replaceAll('\\', '/');
  const isFolder = statOf(resolve(place.workspace, written))?.isDirectory();
  if (!isFolder && !isFileSet(written)) return undefined;
  const { folder, glob } = isFolder ? { folder: written, glob: '' } : splitPattern(written);
  const way = relativePath(realPath(place.workspace), realPath(resolve(place.workspace, folder)));
  return way === '' ? glob || '**' : `${way}/${glob}`;
}

/** What stands at a target that was typed as evidence or, where it may be a folder or glob too, as a cover. */
export async function pin(pinning: Pinning, target: string, isCover: boolean): Promise<Found> {
  const { origin, contents, ownFiles } = pinning;
  const { place } = origin;
  if (isCover && target === wholeCheckout) return pinSet(pinning, target);
  const found = findTarget(origin, target);
  const stats = typeof found === 'string' ? undefined : statOf(found.real);
  const set = isCover && !stats?.isFile() ? setPath(origin, target) : undefined;
  if (set !== undefined) {
    const folder = resolve(realPath(place.workspace), splitPattern(set).folder);
    const isInside = !isAbsolute(set) && contains(realPath(place.root), folder);
    return isInside ? pinSet(pinning, set) : { refused: 'it is outside the workspace' };
  }
  if (found === 'missing') return { missing: true };
  if (found === 'outside') return { refused: 'it is outside the workspace' };
  if (!stats?.isFile()) return { refused: stats?.isDirectory() ? 'it is a folder' : 'it is not a regular file' };
  if (ownFiles.includes(found.real)) return { refused: "it is one of the goal's own files" };
  try {
    const [sha256 = '', ...alike] = await contents.hasher(found.real);
    return { path: relativePath(place.workspace, found.path), sha256, alike };
  } catch (error) {
    return { refused: `it cannot be read: ${causeOf(error)}` };
  }
}
