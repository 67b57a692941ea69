import { filesToPin, type Pinned, wantsOf } from '../../actions';
import { isFileSet } from '../../model/covers';
import type { Goal } from '../../model/goal';
import type { Observed } from '../../model/observations';
import { workPlaceOf } from '../../model/place';
import { realPath } from '../paths';
import type { RecordFiles } from '../read/record-files';
import type { Origin } from '../read/targets';
import { reviewedNow } from '../review/binding';
import type { Request } from '../write/outcome';
import { Contents, noContents, topOf } from './contents';
import { pin } from './pin';

/** A pause weighs no evidence, and must never wait for git. */
export const withContents = (request: Request): Request => ({
  ...request,
  contents: request.contents ?? (request.action === 'pause' ? noContents : new Contents()),
});

async function askGit(workspace: string, files: string[], commits: string[], start: boolean): Promise<Observed> {
  if ((files.length + commits.length === 0 && !start) || !topOf(realPath(workspace))) return {};
  const { hasCommit, ignoredAmong, startingPoint } = await import('../../git/commits');
  const known = await Promise.all(commits.map((id) => hasCommit(workspace, id)));
  return {
    unknownCommits: commits.filter((_id, at) => known[at] === false),
    ignored: files.length > 0 ? [...(await ignoredAmong(workspace, files))] : [],
    startCommit: start ? await startingPoint(workspace) : undefined,
  };
}

/** Looks at all that an action wants to know beyond the record. `goal` is absent for `create`. */
export async function observe(
  asked: Origin,
  files: RecordFiles,
  goal: Goal | undefined,
  { action, input, ran, rehearsal, contents = new Contents() }: Request,
): Promise<Observed & { pinned: Pinned }> {
  const { covers = [], commits = [], startCommit = false, review } = wantsOf(action, goal, input);
  const origin = { ...asked, place: workPlaceOf(asked) };
  const pinning = { origin, contents, ownFiles: [files.goal, files.tasks, files.history].map((file) => file?.real) };
  const pinned = new Map<string, Awaited<ReturnType<typeof pin>>>();
  for (const target of new Set([...filesToPin(action, goal, input), ...covers]))
    pinned.set(target, await pin(pinning, target, covers.includes(target)));
  const paths = [...pinned.values()].flatMap((found) => ('path' in found && !isFileSet(found.path) ? found.path : []));
  return {
    ...(await askGit(origin.place.workspace, paths, commits, startCommit)),
    reviewed: review && goal ? await reviewedNow(goal, contents, !rehearsal) : undefined,
    ran,
    pinned,
  };
}
