import { statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import {
  defaultGoalFolders,
  fileNames,
  findGoals,
  findWorkspace,
  foldersOutside,
  goalExists,
  type Place,
  placeOf,
} from '../record';
import { UsageError } from './failure';

export interface Workspace {
  root: string;
  /** The root was given, and not looked for. */
  isNamed?: boolean;
  goalFolders: string[];
  /** The folder that paths on the command line start from. */
  start: string;
  /** Where the caller is, which may be another checkout than the one that it names. */
  cwd?: string;
  /** Only this checkout's copy of each goal counts. */
  here?: boolean;
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function nearestWith(goalFolders: string[], folder: string): string | undefined {
  if (findGoals(folder, goalFolders).length > 0) return folder;
  return dirname(folder) === folder ? undefined : nearestWith(goalFolders, dirname(folder));
}

/** A folder that is named is the workspace itself; otherwise it is looked for from the current folder upwards. */
export function openWorkspace(
  named: string | undefined,
  otherGoalFolders: string[],
  cwd: string,
  here = false,
): Workspace {
  const start = resolve(cwd, named ?? '.');
  if (!isFolder(start)) throw new UsageError(`The workspace ${start} is not a folder.`);
  const goalFolders = [...new Set([...defaultGoalFolders, ...otherGoalFolders])];
  const root = named === undefined ? (nearestWith(otherGoalFolders, start) ?? findWorkspace(start)) : start;
  const [outside] = foldersOutside(root, otherGoalFolders);
  if (outside !== undefined)
    throw new UsageError(
      `The goals folder "${outside}" is outside the workspace ${root}. ` +
        'Worktrees are followed without it; for any other folder, name its workspace with -C.',
    );
  return { root, isNamed: named !== undefined, goalFolders, start, cwd, here };
}

export const placesIn = ({ root, goalFolders, here }: Workspace): Place[] => findGoals(root, goalFolders, { here });

export function noGoalsMessage({ root, goalFolders }: Workspace): string {
  const above = findWorkspace(root);
  return `No goals in ${goalFolders.join(', ')} of ${root}.${above === root ? '' : ` There is a workspace at ${above}.`}`;
}

/** What to call each goal: its id, or its path where two goals share an id. */
export function namesOf(places: Place[]): string[] {
  const uses = new Map<string, number>();
  for (const { name } of places) uses.set(name, (uses.get(name) ?? 0) + 1);
  return places.map(({ name, path }) => (uses.get(name) === 1 ? name : path));
}

/** Where a goal is or would be. */
export function placeNamed({ root, goalFolders, here }: Workspace, goal: string): Place {
  const place = placeOf(root, goal, goalFolders, { here });
  if ('error' in place) throw new UsageError(place.error);
  return place;
}

/** The goal at a path as a shell completes it or a hook passes it: a folder, or one of its three files. */
function placeAtPath(workspace: Workspace, path: string): Place | undefined {
  const absolute = resolve(workspace.start, path);
  const folder = Object.values<string>(fileNames).includes(basename(absolute)) ? dirname(absolute) : absolute;
  const place = placeOf(workspace.root, folder, workspace.goalFolders, workspace);
  return 'error' in place || !goalExists(place) ? undefined : place;
}

/** The goal that is named, or the only one there is. It never guesses among several. */
export function existingPlace(workspace: Workspace, goal: string | undefined): Place {
  if (goal !== undefined) {
    const place = (/[/\\]|^\.$|\.md$/.test(goal) && placeAtPath(workspace, goal)) || placeNamed(workspace, goal);
    if (goalExists(place)) return place;
  }
  const places = placesIn(workspace);
  const [first] = places;
  const unknown = goal === undefined ? '' : `No goal is called "${goal}". `;
  if (!first) throw new UsageError(unknown + noGoalsMessage(workspace), []);
  if (goal === undefined && places.length === 1) return first;
  throw new UsageError(`${unknown || 'There are several goals. '}Name one of these:`, namesOf(places));
}
