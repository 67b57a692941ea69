import { baseName } from '../../checks/phrases';
import { repositoryOf } from '../../git/checkouts';
import { readStages } from '../../git/versions';
import type { Sides } from '../../merge/join';
import { hasMarkers, isMarker, type Marked, splitMarkers } from '../../merge/markers';
import { linesOf, sideNames, Unmergeable, type Version, withLineEnds } from '../../merge/side';
import { type FileRole, fileRoles } from '../../model/fields';
import type { RecordVersions } from './versions';

export interface Conflict extends Sides {
  /** Git waits to be told that it is resolved. */
  isInIndex: boolean;
}

function split(text: string, file: string): Marked {
  const marked = splitMarkers(text);
  if (marked) return marked;
  throw new Unmergeable(
    'conflict-markers',
    `The conflict markers in ${baseName(file)} do not pair up.`,
    `Bring them back with git checkout --merge -- ${file}, and merge again.`,
  );
}

function labelsOf(record: RecordVersions, marked: Marked[]): Record<'ours' | 'theirs', string> {
  const [ours, theirs] = sideNames.map((name) => marked.map(({ labels }) => labels[name]).find(Boolean));
  const branch = repositoryOf(record.folder)?.own.branch;
  const isVague = !ours || /^(?:HEAD|ours|Updated upstream)$/.test(ours);
  return { ours: (isVague && branch) || ours || 'this side', theirs: theirs ?? 'the other side' };
}

/** Whether a file has a line that no version has, and so was edited after git wrote it. */
function isEdited(text: string, versions: string[]): boolean {
  const known = new Set(versions.flatMap(linesOf).map((line) => line.trim()));
  return linesOf(text).some((line) => line.trim() && !isMarker(line) && !known.has(line.trim()));
}

const textOf = (read: (role: FileRole) => string): Version['text'] =>
  Object.fromEntries(fileRoles.map((role) => [role, read(role)])) as Version['text'];

/** The sides of a conflict in a record: from git where it still has them, and else from the markers. */
export async function conflictIn(record: RecordVersions): Promise<Conflict | undefined> {
  const { names } = record;
  const stages = await readStages(record.folder, record.paths);
  const isMarked = record.contents.some(({ text = '' }) => hasMarkers(text));
  if (!stages && !isMarked) return undefined;
  if (stages && sideNames.some((name) => !record.ifWhole(name, stages[name])))
    throw new Unmergeable(
      'file-missing',
      'One side has removed or moved this goal, or holds it in files that cannot be read, and the other has changed it.',
      'Keep it with git add, or let it go with git rm.',
    );

  const { text: now } = record.onDisk('this checkout');
  const marked = Object.fromEntries(fileRoles.map((role) => [role, split(now[role], names[role])])) as Record<
    FileRole,
    Marked
  >;
  const labels = labelsOf(record, Object.values(marked));
  if (!stages) {
    const [ours, theirs] = sideNames.map((name) => ({
      label: labels[name],
      text: textOf((role) => marked[role][name]),
    })) as [Version, Version];
    const hasBase = fileRoles.every((role) => marked[role].base !== undefined);
    const shown = hasBase ? [{ label: 'base', text: textOf((role) => marked[role].base ?? '') }] : [];
    return { names, ours, theirs, earlier: [...shown, ...(await record.forkedFrom())], isInIndex: false };
  }

  const [ours, theirs] = sideNames.map((name) => record.inBlobs(labels[name], stages[name])) as [Version, Version];
  const earlier = stages.earlier.flatMap((blobs) => record.ifWhole('base', blobs) ?? []);
  const wasEdited = (role: FileRole): boolean =>
    isEdited(
      now[role],
      [ours, theirs, ...earlier].map(({ text }) => text[role]),
    );
  for (const role of (['goal', 'tasks'] as const).filter(wasEdited)) {
    const isTheirsUnchanged = earlier.some(({ text }) => text[role] === theirs.text[role]);
    if (hasMarkers(now[role])) theirs.text[role] = marked[role].theirs;
    else if (!isTheirsUnchanged)
      throw new Unmergeable(
        'edited-in-conflict',
        `${baseName(names[role])} was edited after git reported the conflict, and merging would replace those edits.`,
        `Finish by hand, or give the edits up with git checkout --merge -- ${names[role]} and merge again.`,
      );
    ours.text[role] = marked[role].ours;
  }
  const meanwhile = wasEdited('history') ? marked.history.ours : undefined;
  ours.text = textOf((role) => withLineEnds(ours.text[role], now[role] || ours.text[role]));
  return { names, ours, theirs, earlier, meanwhile, isInIndex: true };
}
