import { lstatSync, mkdirSync, rmdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unmetForArchive } from '../actions/archiving';
import { isAgent } from '../checks/copies';
import type { Actor, Unmet } from '../model/change';
import type { Goal, Place } from '../model/goal';
import { describeCopy, sourceOf } from '../model/place';
import { inArchive, keptAt, outOfArchive } from './copies/archived';
import { catchUp } from './copies/catch-up';
import { copiesIn, familyOf } from './copies/places';
import { copiesOfLevel, surveyOf } from './copies/survey';
import { lockName } from './journal';
import { confine, exists, unlessFailing } from './paths';
import { archiveName } from './read/find';
import { loadGoal } from './read/load';
import { Parser, readSources } from './read/sources';
import { flushFolder, rename, requireWritable } from './write/disk';
import { withLock } from './write/lock';
import { failureOf, type Outcome, requireWanted, Stop } from './write/outcome';

interface Moving {
  actor: Actor;
  expectRevision?: number;
  /** Ends the request if no folder has moved yet. */
  signal?: AbortSignal;
}

/** Moves one copy's folder in one step, while no host writes in it. `check` runs under the lock. */
async function move(from: Place, to: Place, refuse: (unmet: Unmet) => Stop, check: () => Promise<void>): Promise<void> {
  const [source, target] = [confine(from.root, from.folder), confine(to.root, to.folder)];
  if (!source || !target || lstatSync(from.folder).isSymbolicLink())
    throw refuse({
      code: 'outside-workspace',
      message: `${from.path} or ${to.path} is reached through a link.`,
      remedy: 'Move the folder by hand.',
    });
  const requireVacant = (): void => {
    if (exists(target))
      throw refuse({
        code: 'goal-exists',
        message: `${to.path} already exists.`,
        remedy: 'Rename or remove it first.',
      });
  };
  requireVacant();
  requireWritable(dirname(source), dirname(from.path));
  await withLock(source, async () => {
    await check();
    mkdirSync(dirname(target), { recursive: true });
    await rename(source, target, requireVacant);
    // The lock has moved with the folder.
    unlessFailing(() => rmdirSync(join(target, lockName)));
  });
  if (from.archived) unlessFailing(() => rmdirSync(dirname(source)));
  await Promise.all([source, target].map((folder) => flushFolder(dirname(folder))));
}

/** The host's own copy moves. For the person, so do the newest and the main checkout's, which the others follow. */
function copiesToMove(goal: Goal, actor: Actor): { place: Place; where: string }[] {
  const { place } = goal;
  const family = place.here || isAgent(actor) ? undefined : familyOf(place.root);
  const others = (family ? copiesIn(family, place).all : []).filter(
    (copy) => copy.place.root !== place.root && (copy.isMain || copy.place.root === sourceOf(goal).root),
  );
  return [
    { place, where: 'this checkout' },
    ...others.map((copy) => ({ place: copy.place, where: describeCopy(copy) })),
  ];
}

/** A copy that is behind would still be open in the archive, and its branch would conflict with the newest's. */
async function levelWithNewest(place: Place, moving: Place[]): Promise<void> {
  const family = familyOf(place.root);
  if (!family) return;
  const { read, behind } = surveyOf(family, place);
  for (const { place: copy } of copiesOfLevel(behind))
    if (moving.some(({ root }) => root === copy.root))
      // One with a hand edit that clashes moves as it is.
      await catchUp(copy, readSources(read.place, new Parser())).catch(() => undefined);
}

async function moveGoal(
  name: 'archive' | 'unarchive',
  place: Place,
  { actor, expectRevision, signal }: Moving,
): Promise<Outcome> {
  const toArchive = name === 'archive';
  const destination = toArchive ? inArchive : outOfArchive;
  const refuse = (...unmet: Unmet[]): Stop => new Stop('refused', `Refused ${name} on "${place.name}".`, unmet);
  async function check(): Promise<Goal> {
    const goal = await loadGoal(place);
    requireWanted(signal);
    if (expectRevision !== undefined && expectRevision !== goal.revision)
      throw new Stop(
        'conflict',
        `${goal.id} is at revision ${goal.revision}, not ${expectRevision}. Nothing was changed.`,
      );
    const unmet = toArchive ? unmetForArchive(goal) : [];
    if (unmet.length > 0) throw refuse(...unmet);
    return goal;
  }

  try {
    if (toArchive === !!place.archived)
      throw refuse({
        code: 'nothing-to-do',
        message: `The goal is ${toArchive ? 'archived already' : 'not archived'}.`,
        remedy: 'Leave it so.',
      });
    if (toArchive && place.name.toLowerCase() === archiveName)
      throw refuse({
        code: 'goal-exists',
        message: "This goal's folder is the one that holds the archive, and cannot move into itself.",
        remedy: 'Rename the goal first.',
      });
    const goal = await check();
    const copies = copiesToMove(goal, actor).flatMap(({ place: copy, where }) => {
      const from = keptAt(copy);
      return from && !!from.archived !== toArchive ? { from, where } : [];
    });
    if (copies.length === 0)
      throw refuse({
        code: 'goal-missing',
        message: 'The folder that would move is in another checkout.',
        remedy: `Ask the user to ${name} it.`,
      });
    if (toArchive)
      await levelWithNewest(
        place,
        copies.map(({ from }) => from),
      );
    const notices: string[] = [];
    for (const [index, { from, where }] of copies.entries()) {
      if (index === 0) await move(from, destination(from), refuse, () => check().then(() => undefined));
      else
        await move(from, destination(from), refuse, () => Promise.resolve()).catch((error: unknown) => {
          const { message, unmet } = failureOf(error, from.path);
          notices.push(`The copy in ${where} has not moved. ${unmet[0]?.message ?? message}`);
        });
    }
    return { ok: true, goal: await loadGoal(destination(place)), notices };
  } catch (error) {
    return failureOf(error, place.path);
  }
}

/** Moves a closed goal's folder, unchanged, into the archive of its goals folder. */
export const archiveGoal = (place: Place, request: Moving): Promise<Outcome> => moveGoal('archive', place, request);

export const unarchiveGoal = (place: Place, request: Moving): Promise<Outcome> => moveGoal('unarchive', place, request);
