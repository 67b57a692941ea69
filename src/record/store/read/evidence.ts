import { resolve } from 'node:path';
import { pointersToCheck } from '../../checks';
import { reviewedPins } from '../../checks/reviewed';
import { branchChanges, isFileSet } from '../../model/covers';
import type { DroppedHold } from '../../checks/merging';
import type { Entry } from '../../model/entry';
import type { Place } from '../../model/goal';
import type { Hashes } from '../../model/observations';
import type { Snapshot } from '../../model/snapshot';
import { isClosed } from '../../model/states';
import type { Task } from '../../model/task';
import type { Contents, Unseen } from '../content/contents';
import { confine, statOf } from '../paths';
import { followingGoal } from './renamed';
import { candidatesOf, findTarget } from './targets';

/** What the files that a record points to are like now. */
export interface Evidence {
  hashes: Hashes;
  deadPointers: Set<string>;
  /** Absolute paths where a change would alter the above. */
  paths: string[];
  /** What git remembers, and the history no longer does. */
  dropped?: DroppedHold;
}

type Hash = Exclude<ReturnType<Hashes['get']>, undefined>;

const asHash = (digest: string | null | Unseen): Hash =>
  typeof digest === 'string' ? [digest] : digest && 'unchecked';

/** What a pin's path holds now. */
export async function hashOf(place: Place, path: string, contents: Contents, recordedId?: string): Promise<Hash> {
  const real = confine(place.root, followingGoal(place, recordedId, resolve(place.workspace, path)));
  if (real && statOf(real)?.isFile()) return contents.hasher(real).catch(() => null);
  return isFileSet(path) ? asHash(await contents.digest(place, path)) : null;
}

export async function checkEvidence(
  place: Place,
  snapshot: Snapshot,
  tasks: Task[],
  history: readonly Entry[],
  contents: Contents,
): Promise<Evidence> {
  const hashes = new Map<string, Hash>();
  const evidence: Evidence = { hashes, deadPointers: new Set(), paths: [] };
  const origin = { place, recordedWorkspace: snapshot.recordedWorkspace, recordedId: snapshot.id };
  for (const target of new Set(pointersToCheck(snapshot, tasks))) {
    if (findTarget(origin, target) !== 'missing') continue;
    evidence.deadPointers.add(target);
    evidence.paths.push(...candidatesOf(origin, target).filter((path) => confine(place.root, path)));
  }
  const pins = [
    ...snapshot.criteria.flatMap((each) => each.pins),
    ...(isClosed(snapshot.state) ? [] : history.flatMap(reviewedPins)),
  ];
  contents.prepareFor(place, pins);
  for (const pinned of new Set(pins.map(({ path }) => path))) {
    const path = resolve(place.workspace, pinned);
    if (confine(place.root, path) && (!isFileSet(pinned) || statOf(path)?.isFile())) evidence.paths.push(path);
    const names = pinned === branchChanges ? await contents.branchDigest(place, snapshot.startCommit) : undefined;
    hashes.set(pinned, names ? asHash(names) : await hashOf(place, pinned, contents));
  }
  return evidence;
}
