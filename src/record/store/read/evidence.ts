import { resolve } from 'node:path';
import { pointersToCheck } from '../../checks';
import { isFileSet } from '../../model/covers';
import type { Entry } from '../../model/entry';
import type { Place } from '../../model/goal';
import type { Hashes } from '../../model/observations';
import type { Snapshot } from '../../model/snapshot';
import type { Task } from '../../model/task';
import type { Contents } from '../content/contents';
import { confine, statOf } from '../paths';
import { followingGoal } from './renamed';
import { candidatesOf, findTarget } from './targets';

/** What the files that a record points to are like now. */
export interface Evidence {
  hashes: Hashes;
  deadPointers: Set<string>;
  /** Absolute paths where a change would alter the above. */
  paths: string[];
}

type Hash = Exclude<ReturnType<Hashes['get']>, undefined>;

/** What a pin's path holds now. */
export async function hashOf(place: Place, path: string, contents: Contents, recordedId?: string): Promise<Hash> {
  const real = confine(place.root, followingGoal(place, recordedId, resolve(place.workspace, path)));
  if (real && statOf(real)?.isFile()) return contents.hasher(real).catch(() => null);
  const digest = isFileSet(path) ? await contents.digest(place, path) : null;
  return typeof digest === 'string' ? [digest] : digest && 'unchecked';
}

export async function checkEvidence(
  place: Place,
  snapshot: Snapshot,
  tasks: Task[],
  _history: readonly Entry[],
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
  for (const pinned of new Set(snapshot.criteria.flatMap(({ pins }) => pins.map(({ path }) => path)))) {
    const path = followingGoal(place, snapshot.id, resolve(place.workspace, pinned));
    if (!isFileSet(pinned) && confine(place.root, path)) evidence.paths.push(path);
    hashes.set(pinned, await hashOf(place, pinned, contents, snapshot.id));
  }
  return evidence;
}
