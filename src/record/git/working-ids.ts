import { lstatSync, readlinkSync, type Stats } from 'node:fs';
import { gitBytes, inSlices } from './status';

const onDisk = (top: string, path: string): Buffer =>
  Buffer.concat([Buffer.from(`${top}/`), Buffer.from(path, 'latin1')]);

export function lookAt(top: string, path: string): Stats | undefined {
  try {
    return lstatSync(onDisk(top, path), { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** In git's own quoting, so that a name may hold a line break. */
const quoted = (path: string): string =>
  `"${path.replace(/[^ -~]|["\\]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`)}"\n`;

/**
 * The id that each path would have if it were committed now, with the repository's filters and line endings
 * applied. Nothing is stored. A path that is gone gets no id, and a folder gets what `ofFolder` says.
 */
export async function workingIds(
  top: string,
  paths: readonly string[],
  ofFolder: (path: string) => Promise<string | undefined>,
): Promise<Map<string, string>> {
  const [files, links, folders]: [string[], string[], string[]] = [[], [], []];
  // A look at the disk costs far more than a line of output, so each counts for many steps of a slice.
  const weight = 16;
  await inSlices(0, paths.length * weight, (start, end) => {
    for (const path of paths.slice(start / weight, end / weight)) {
      const stats = lookAt(top, path);
      (stats?.isFile() ? files : stats?.isSymbolicLink() ? links : stats?.isDirectory() ? folders : []).push(path);
    }
  });

  const ids = new Map<string, string>();
  if (files.length > 0) {
    const hashed = await gitBytes(top, ['hash-object', '--stdin-paths'], { input: files.map(quoted).join('') });
    hashed.split('\n', files.length).forEach((id, index) => ids.set(files[index] ?? '', id));
  }
  for (const path of links) {
    const input = readlinkSync(onDisk(top, path), 'buffer');
    ids.set(path, (await gitBytes(top, ['hash-object', '--stdin'], { input })).trim());
  }
  for (const path of folders) {
    const id = await ofFolder(path);
    if (id) ids.set(path, id);
  }
  return ids;
}
