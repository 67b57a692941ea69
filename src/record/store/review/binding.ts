import { resolve } from 'node:path';
import { branchChanges, isFileSet, wholeCheckout } from '../../model/covers';
import { workPlaceOf } from '../../model/place';
import type { Goal, Place } from '../../model/goal';
import type { Reviewed } from '../../model/observations';
import { nothingThere } from '../../model/pins';
import type { Pin } from '../../model/snapshot';
import type { Contents } from '../content/contents';
import { confine, relativePath, statOf } from '../paths';
import { hashOf } from '../read/evidence';
import { type Review, reviewOf, scopeOf } from './review';
import { anyOf } from '../../checks/scope';

/** The pins go into the history, which people read. More than this many are drawn together into folders. */
const mostPins = 16;

const filesBeside = (name: string): string => name.replace(/[^/]*$/, '*');
const topFolder = (name: string): string => /^(?:\.\.\/)*[^/*?{]+\//.exec(name)?.[0] ?? filesBeside(name);

/**
 * On a branch of its own, every change is the goal's: its files are bound, and so is the list of them. The main branch
 * is shared with other work, so there a new change counts within the scope's paths, or else beside a reviewed file.
 */
function pathsToBind({ files, scope, main, checkout }: Review, place: Place): string[] {
  const isInScope = anyOf(scope.named);
  const names = files.flatMap(({ name, from }) => [
    name,
    ...(from ? [relativePath(place.workspace, resolve(checkout, from))] : []),
  ]);
  // Only git can follow what is not a plain file of the open folder, and it does so by folder.
  const followable = (name: string): string => {
    const real = confine(place.root, resolve(place.workspace, name));
    return real && (statOf(real)?.isFile() ?? true) ? name : filesBeside(name);
  };
  const exact = main
    ? names.map(followable)
    : [...scope.named, ...names.filter((name) => !isInScope(name)).map(scope.complete ? followable : filesBeside)];
  const choices = [exact, exact.map((path) => (isFileSet(path) ? path : filesBeside(path))), exact.map(topFolder)];
  const paths = choices.map((each) => [...new Set(each)]).find((each) => each.length <= mostPins) ?? [wholeCheckout];
  return paths.length > 0 || main ? paths : [wholeCheckout];
}

async function pinsOn(place: Place, paths: string[], contents: Contents): Promise<Pin[]> {
  const pins: Pin[] = [];
  for (const path of paths) {
    const hash = await hashOf(place, path, contents);
    if (hash !== 'unchecked') pins.push({ path, sha256: hash?.[0] ?? nothingThere });
  }
  return pins;
}

/** The delivered work as a verdict finds it. Without git, that is the paths that the scope names. */
export async function reviewedNow(goal: Goal, contents: Contents, keep: boolean): Promise<Reviewed> {
  const place = workPlaceOf(goal);
  const kept = await reviewOf(goal, { contents, keep });
  // A sandbox may let nothing be stored in the repository.
  const review = 'unseen' in kept && keep ? await reviewOf(goal, { contents }) : kept;
  if ('unseen' in review) {
    const named = scopeOf(goal, place).named.slice(0, mostPins);
    return {
      pins: await pinsOn(
        place,
        named.filter((path) => !isAboutRecord(path, place)),
        contents,
      ),
    };
  }
  const pins = await pinsOn(
    place,
    pathsToBind(review, place).filter((path) => !isAboutRecord(path, place)),
    contents,
  );
  const list = review.main && (await contents.branchDigest(place, goal.startCommit));
  if (typeof list === 'string') pins.push({ path: branchChanges, sha256: list });
  return { id: review.id, commit: review.commit, tree: review.tree, pins };
}

/** A scope may name the record, which the verdict itself is about to change. */
const isAboutRecord = (path: string, { workspace, folder }: Place): boolean =>
  path.startsWith(`${relativePath(workspace, folder)}/`);
