import { isAbsolute } from 'node:path';
import { deriveGoal } from '../../checks';
import { emptySnapshot } from '../../format';
import type { Entry } from '../../model/entry';
import type { Goal, Place } from '../../model/goal';
import { startOf } from '../../model/location';
import { problem } from '../../model/problem';
import { Contents } from '../content/contents';
import { causeOf, realPath, statOf } from '../paths';
import { checkEvidence, type Evidence } from './evidence';
import { fromDisk, Parser, preferring, readSettled, type Sources } from './sources';

export function evidenceOf({ place, files }: Sources, parser: Parser, contents: Contents): Promise<Evidence> {
  const { snapshot } = parser.snapshot(files.goal, place.name);
  return checkEvidence(
    place,
    snapshot,
    parser.tasks(files.tasks).tasks,
    parser.history(files.history).entries,
    contents,
  );
}

/** An editor keeps the link that a folder was opened by, while a terminal sees its real path. Both are one workspace. */
function aliasesOf({ workspace }: Place, recorded: string, history: Entry[]): string[] {
  const written = new Set([recorded, ...history.flatMap(({ own }) => own?.details.adopted ?? [])]);
  // Even a look at a network path would contact its host.
  const isLocal = (path: string): boolean => isAbsolute(path) && !/^[/\\]{2}/.test(path);
  return [...written].filter(
    (path) => path !== workspace && isLocal(path) && statOf(path) && realPath(path) === realPath(workspace),
  );
}

export function goalFrom(sources: Sources, parser: Parser, evidence: Evidence, historyRewritten = false): Goal {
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
    workspaceAliases: aliasesOf(place, head.snapshot.recordedWorkspace, history.entries),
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

/** Hashes the evidence afresh, so the result is fit for a guard. */
export async function goalOf(sources: Sources, parser: Parser, contents = new Contents()): Promise<Goal> {
  return goalFrom(sources, parser, await evidenceOf(sources, parser, contents));
}

export async function loadGoal(
  place: Place,
  options: { drafts?: ReadonlyMap<string, string>; contents?: Contents } = {},
): Promise<Goal> {
  const parser = new Parser();
  const read = options.drafts && preferring(options.drafts, fromDisk(place));
  return goalOf(await readSettled(place, parser, read), parser, options.contents);
}
