import { isAbsolute } from 'node:path';
import { deriveGoal } from '../../checks';
import { isAgent, withCopies } from '../../checks/copies';
import { withDroppedHold } from '../../checks/merging';
import { emptySnapshot } from '../../format';
import type { Actor } from '../../model/change';
import type { Entry } from '../../model/entry';
import type { Goal, Place } from '../../model/goal';
import { startOf } from '../../model/location';
import { type Placed, workPlaceOf } from '../../model/place';
import { problem } from '../../model/problem';
import { isWorking } from '../../model/states';
import { Contents } from '../content/contents';
import { holdsElsewhere } from '../copies/holds';
import { familyOf } from '../copies/places';
import { copiesFrom } from '../copies/survey';
import type { Version } from '../copies/versions';
import { findDroppedHold } from '../merge/dropped';
import { causeOf, contains, realPath, statOf } from '../paths';
import { checkEvidence, type Evidence, hashOf } from './evidence';
import { type Reading, readNewest } from './newest';
import { fromDisk, Parser, preferring, settled } from './sources';
import { findTarget } from './targets';

const placedBy = ({ place, files, survey }: Reading, parser: Parser): Placed => ({
  place,
  copies: survey && copiesFrom(survey, parser.history(files.history).entries),
});

/** Branches are merged in the main checkout, so a hold that was dropped there counts in the worktrees too. */
async function droppedFrom({ place, files, survey }: Reading, entries: Entry[]): Promise<Evidence['dropped']> {
  const main = survey?.all.find(({ isMain }) => isMain && !place.here)?.place ?? place;
  for (const { root } of main.root === place.root ? [place] : [place, main]) {
    const dropped = await findDroppedHold(root, files.history.file, entries);
    if (dropped) return dropped;
  }
  return undefined;
}

export async function evidenceOf(reading: Reading, parser: Parser, contents: Contents): Promise<Evidence> {
  const { place, files } = reading;
  const { snapshot } = parser.snapshot(files.goal, place.name);
  const [{ tasks }, { entries }] = [parser.tasks(files.tasks), parser.history(files.history)];
  const work = workPlaceOf(placedBy(reading, parser));
  const evidence = await checkEvidence(work, snapshot, tasks, entries, contents);
  if (isWorking(snapshot.state)) evidence.dropped = await droppedFrom(reading, entries);
  if (work === place) return evidence;

  // What is kept in the goal's own folder may be beside the record alone, as where git ignores that folder.
  const origin = { place, recordedWorkspace: snapshot.recordedWorkspace };
  const isBeside = (target: string): boolean => {
    const found = findTarget(origin, target);
    return typeof found !== 'string' && contains(place.folder, found.path);
  };
  const hashes = new Map(evidence.hashes);
  for (const [path, held] of hashes) if (!held && isBeside(path)) hashes.set(path, await hashOf(place, path, contents));
  return { ...evidence, hashes, deadPointers: new Set([...evidence.deadPointers].filter((each) => !isBeside(each))) };
}

/** For a reader that needs only what the record itself says. */
export const noEvidence = (): Evidence => ({ hashes: new Map(), deadPointers: new Set(), paths: [] });

/**
 * The worktrees of a repository are one workspace. So are the link by which an editor opened a folder and the real path
 * that a terminal sees.
 */
function aliasesOf({ place, survey }: Reading, recorded: string, history: Entry[]): string[] {
  const workspaces = (survey?.all ?? [{ place }]).map((copy) => copy.place.workspace);
  const written = new Set([recorded, ...history.flatMap(({ own }) => own?.details.adopted ?? [])]);
  // Even a look at a network path would contact its host.
  const isLocal = (path: string): boolean => isAbsolute(path) && !/^[/\\]{2}/.test(path);
  const leadsToOne = (real: string): boolean => workspaces.some((workspace) => realPath(workspace) === real);
  const links = [...written].filter(
    (path) => !workspaces.includes(path) && isLocal(path) && statOf(path) && leadsToOne(realPath(path)),
  );
  return [...workspaces, ...links];
}

function goalOfCopy(sources: Reading, parser: Parser, evidence: Evidence, historyRewritten = false): Goal {
  const { place, files, fingerprint } = sources;
  const head = parser.snapshot(files.goal, place.name);
  const tasks = parser.tasks(files.tasks);
  const history = parser.history(files.history);
  const parts = {
    place,
    files: { goal: files.goal.file, tasks: files.tasks?.file ?? null, history: files.history.file },
    fingerprint,
    snapshot: head.snapshot,
    tasks: tasks.tasks,
    history: history.entries,
    problems: [...head.problems, ...sources.problems, ...tasks.problems, ...history.problems],
    standardLayout: head.standard && tasks.standard,
    interrupted: sources.unfinished !== undefined,
    hashes: evidence.hashes,
    deadPointers: evidence.deadPointers,
    historyRewritten,
    workspaceAliases: aliasesOf(sources, head.snapshot.recordedWorkspace, history.entries),
  };
  try {
    return deriveGoal(parts);
  } catch (error) {
    // One record that defeats a check must leave the others usable.
    const fault = problem(
      'file-unreadable',
      startOf(files.goal.file),
      `This goal could not be checked: ${causeOf(error)}.`,
    );
    return deriveGoal({ ...parts, snapshot: emptySnapshot(place.name), tasks: [], history: [], problems: [fault] });
  }
}

/** The folder names a goal: a copied or renamed one still has its old id in GOAL.md. */
function namedByFolder(goal: Goal): Goal {
  const { id, place } = goal;
  return id.normalize() === place.name.normalize() ? goal : { ...goal, id: place.name, recordedId: id };
}

export const goalOfVersion = ({ sources, parser }: Version): Goal => goalOfCopy(sources, parser, noEvidence());

export function goalFrom(reading: Reading, parser: Parser, evidence: Evidence, historyRewritten = false): Goal {
  const goal = withDroppedHold(
    namedByFolder(goalOfCopy(reading, parser, evidence, historyRewritten)),
    evidence.dropped,
  );
  const { survey } = reading;
  if (!survey) return goal;
  const holds = holdsElsewhere(survey, goal, goalOfVersion);
  return withCopies(goal, { copies: copiesFrom(survey, goal.history), holds, unread: survey.unread });
}

/** Hashes the evidence afresh, so the result is fit for a guard. */
export async function goalOf(reading: Reading, parser: Parser, contents = new Contents()): Promise<Goal> {
  return goalFrom(reading, parser, await evidenceOf(reading, parser, contents));
}

/**
 * Reads the newest copy of a goal among the worktrees of its repository, unless the place says `here`.
 * For an `actor` that is an agent, the work is in its own checkout.
 */
export async function loadGoal(
  place: Place,
  options: { drafts?: ReadonlyMap<string, string>; contents?: Contents; actor?: Actor } = {},
): Promise<Goal> {
  const { drafts, contents, actor } = options;
  const parser = new Parser();
  const family = familyOf(place.root);
  const readerOf = drafts && ((copy: Place) => preferring(drafts, fromDisk(copy)));
  const reading = await settled(() => readNewest(place, family, parser, readerOf));
  if (reading.survey && actor && isAgent(actor)) reading.survey.work = reading.survey.own;
  return goalOf(reading, parser, contents);
}
