import type { Place } from '../../model/goal';
import { withContents } from '../content/observe';
import { goalExists } from '../copies/find';
import { performAcross } from '../copies/perform-across';
import { familyOf } from '../copies/places';
import { exists, statOf } from '../paths';
import { goalOf, loadGoal } from '../read/load';
import { Parser, readSources } from '../read/sources';
import { Attempt, confinedFolder } from './attempt';
import { createFolder, requireVacant } from './create';
import { cannot, failureOf, type Outcome, refusal, type Request, requireWanted } from './outcome';
import { plan } from './plan';

/** The goal's real folder in the host's own checkout, once it is known to be a place where this request may act. */
export function folderFor(place: Place, request: Request): string {
  const folder = confinedFolder(place, request);
  if (request.action === 'create') requireVacant(place, goalExists(place));
  else if (exists(place.folder) ? !statOf(folder)?.isDirectory() : !goalExists(place))
    throw refusal(cannot(request, place), {
      code: 'goal-missing',
      message: `There is no goal at ${place.path}.`,
      remedy: "Check the id, or restore the folder from git or the editor's local history.",
    });
  return folder;
}

async function create(place: Place, folder: string, request: Request): Promise<Outcome> {
  const parser = new Parser();
  const { writes, notices } = await plan(readSources(place, parser), parser, undefined, request);
  const texts = [...writes.replaced, { target: writes.history, text: writes.appended }];
  requireWanted(request.signal);
  await createFolder(
    place,
    folder,
    texts.map(({ target, text }) => ({ path: target.path, text })),
  );
  return { ok: true, goal: await loadGoal(place), notices };
}

/** Carries out one action on the files as they are now: among worktrees, on the newest copy. */
export async function perform(place: Place, given: Request): Promise<Outcome> {
  const request = withContents(given);
  try {
    const folder = folderFor(place, request);
    if (request.action === 'create') return await create(place, folder, request);
    const family = familyOf(place.root);
    if (family) return await performAcross(place, family, request);
    const parser = new Parser();
    const attempt = new Attempt(place, undefined, request, parser);
    const { after } = await attempt.run();
    return { ok: true, goal: await goalOf(after, parser, request.contents), notices: attempt.notices };
  } catch (error) {
    return failureOf(error, place.path);
  }
}
