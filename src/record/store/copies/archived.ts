import { dirname, join, posix } from 'node:path';
import type { Place } from '../../model/place';
import { exists, namesIn } from '../paths';
import { archiveName, isRecordName } from '../read/find';

export const hasRecord = (folder: string): boolean => namesIn(folder).some(isRecordName);

/** Where a goal is once it is archived. */
export function inArchive(place: Place): Place {
  if (place.archived) return place;
  const { folder, path, name } = place;
  const archived = {
    folder: join(dirname(folder), archiveName, name),
    path: posix.join(path, '..', archiveName, name),
  };
  return { ...place, ...archived, archived: true };
}

/** Where a goal is while it is not archived. */
export function outOfArchive({ archived, ...place }: Place): Place {
  const { folder, path, name } = place;
  return archived
    ? { ...place, folder: join(folder, '..', '..', name), path: posix.join(path, '..', '..', name) }
    : place;
}

/** Where a checkout keeps a goal: in its archive, outside it, or nowhere. */
export function keptAt(place: Place): Place | undefined {
  const [open, archived] = [outOfArchive(place), inArchive(place)];
  if (exists(archived.folder) && hasRecord(archived.folder) && !hasRecord(open.folder)) return archived;
  return exists(open.folder) ? open : undefined;
}
