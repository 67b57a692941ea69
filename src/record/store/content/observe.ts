import { filesToPin, type Pinned } from '../../actions';
import type { Goal } from '../../model/goal';
import type { RecordFiles } from '../read/record-files';
import type { Origin } from '../read/targets';
import type { Request } from '../write/outcome';
import { Contents, noContents } from './contents';
import { pin } from './pin';

/** A pause weighs no evidence, and must never wait for git. */
export const withContents = (request: Request): Request => ({
  ...request,
  contents: request.contents ?? (request.action === 'pause' ? noContents : new Contents()),
});

/** Looks at all that an action wants to know beyond the record. `goal` is absent for `create`. */
export async function observe(
  origin: Origin,
  files: RecordFiles,
  goal: Goal | undefined,
  { action, input, contents = new Contents() }: Request,
): Promise<{ pinned: Pinned }> {
  const pinning = { origin, contents, ownFiles: [files.goal, files.tasks, files.history].map((file) => file?.real) };
  const pinned = new Map<string, Awaited<ReturnType<typeof pin>>>();
  for (const target of filesToPin(action, goal, input)) pinned.set(target, await pin(pinning, target, false));
  return { pinned };
}
