import { type Dirent, readdirSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { fileNames, fileRoles } from '../../model/fields';
import type { Place } from '../../model/goal';
import { confine, contains, exists, namesIn, realPath, relativePath, statOf, unlessFailing } from '../paths';

export const defaultGoalFolders: string[] = ['work/goals'];

const isStandardFolder = (folder: string): boolean =>
  basename(folder) === 'goals' && basename(dirname(folder)) === 'work';

export const isRecordName = (name: string): boolean =>
  fileRoles.some((role) => fileNames[role].toLowerCase() === name.toLowerCase());

/** The entry of a folder that has this name, in another letter case if need be. */
export const matchName = (names: readonly string[], name: string): string | undefined =>
  names.includes(name) ? name : names.find((each) => each.toLowerCase() === name.toLowerCase());

export const holdsGoal = (folder: string): boolean => matchName(namesIn(folder), fileNames.goal) !== undefined;

export const archiveName = 'archive';

/** The goals folders and their archives. */
export const withArchives = (goalFolders: readonly string[]): string[] =>
  goalFolders.flatMap((folder) => (folder.trim() ? [folder, `${folder.trim()}/${archiveName}`] : []));

const isArchive = (root: string, folder: string, goalFolders: readonly string[]): boolean =>
  basename(folder) === archiveName &&
  (isStandardFolder(dirname(folder)) || goalsFoldersIn(root, goalFolders).includes(dirname(folder)));

function placeAt(root: string, folder: string, goalFolders: readonly string[] = []): Place {
  const archived = isArchive(root, dirname(folder), goalFolders);
  const goals = resolve(folder, archived ? '../..' : '..');
  const above = resolve(goals, '..', '..');
  const workspace = isStandardFolder(goals) && contains(root, above) ? above : root;
  const path = relativePath(root, folder);
  return { root, workspace, folder, path, name: basename(folder), ...(archived && { archived }) };
}

/** Each goals folder as path segments under the root. Those that leave the root are dropped. */
const folderPatterns = (root: string, goalFolders: readonly string[]): string[][] =>
  goalFolders
    .filter((folder) => folder.trim() !== '')
    .map((folder) => resolve(root, folder.trim().replaceAll('\\', '/')))
    .filter((folder) => contains(root, folder))
    .map((folder) => relativePath(root, folder).split('/').filter(Boolean));

const matchesSegment = (segment: string | undefined, name: string): boolean =>
  segment === '*' ? !name.startsWith('.') : segment === name;

function subfolderNames(folder: string): string[] {
  const isFolder = (entry: Dirent): boolean =>
    entry.isDirectory() || (entry.isSymbolicLink() && statOf(join(folder, entry.name))?.isDirectory() === true);
  return (unlessFailing(() => readdirSync(folder, { withFileTypes: true })) ?? [])
    .filter((entry) => matchesSegment('*', entry.name) && isFolder(entry))
    .map((entry) => entry.name)
    .sort();
}

const subfolders = (folder: string): string[] => subfolderNames(folder).map((name) => join(folder, name));

/** The folders that a pattern stands for, whether or not they exist. */
function expand(root: string, pattern: string[]): string[] {
  const step = (folder: string, segment: string): string[] => {
    if (segment !== '*') return [join(folder, segment)];
    return confine(root, folder) ? subfolders(folder).filter((each) => confine(root, each)) : [];
  };
  return pattern.reduce((folders, segment) => folders.flatMap((folder) => step(folder, segment)), [root]);
}

const goalsFoldersIn = (root: string, goalFolders: readonly string[]): string[] => [
  ...new Set(folderPatterns(root, goalFolders).flatMap((pattern) => expand(root, pattern))),
];

/** The root, the goals folders and every folder between them. */
export const foldersOnTheWay = (root: string, goalFolders: readonly string[]): string[] => [
  root,
  ...folderPatterns(root, goalFolders).flatMap((pattern) =>
    pattern.flatMap((_, index) => expand(root, pattern.slice(0, index + 1))),
  ),
];

/** Whether a folder at this path would be a goal, or on the way to one. */
export function isOnTheWay(root: string, goalFolders: readonly string[], path: string): boolean {
  if (!contains(root, path)) return false;
  const names = relativePath(root, path).split('/').filter(Boolean);
  return folderPatterns(root, goalFolders)
    .map((pattern) => [...pattern, '*'])
    .some((pattern) => names.every((name, index) => matchesSegment(pattern[index], name)));
}

/** Such as `_template`, `_examples` or `_goal-skeleton`. */
const templateName = /^_.*(?:templ|example|sample|skeleton)/i;

/** People keep archives and templates among their goals. Any other folder counts, even one that has lost its files. */
function isGoalFolder(folder: string): boolean {
  const name = basename(folder);
  if (templateName.test(name)) return false;
  if (exists(join(folder, fileNames.goal)) || namesIn(folder).some(isRecordName)) return true;
  return !/^(?:_|archived?$|templates?$)/i.test(name) && !subfolders(folder).some(holdsGoal);
}

/**
 * The goals in one checkout, of those folders that `isWanted` by their path. A goals folder that is linked from outside
 * the root stands in for its goals, so that the person is told why.
 */
export function goalsIn(root: string, goalFolders: readonly string[], isWanted = (_path: string) => true): Place[] {
  const top = resolve(root);
  const goalsOf = (folder: string): Place[] => {
    const above = relativePath(top, folder);
    if (!confine(top, folder)) return isWanted(above) ? [placeAt(top, folder)] : [];
    const like = placeAt(top, join(folder, 'goal'), goalFolders);
    const pathOf = (name: string): string => (above ? `${above}/${name}` : name);
    return subfolderNames(folder)
      .filter((name) => isWanted(pathOf(name)))
      .map((name) => ({ ...like, folder: join(folder, name), path: pathOf(name), name }))
      .filter((place) => (place.archived ? namesIn(place.folder).some(isRecordName) : isGoalFolder(place.folder)));
  };
  return goalsFoldersIn(top, goalFolders).filter(exists).flatMap(goalsOf);
}

/** The goals folders that are dropped because they leave the root. */
export const foldersOutside = (root: string, goalFolders: readonly string[]): string[] =>
  goalFolders.filter((folder) => folder.trim() !== '' && folderPatterns(resolve(root), [folder]).length === 0);

const portableName = /^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}._-]{0,79})(?<!\.)$/u;
const deviceName = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

type Located = string | { error: string };

function folderById(root: string, id: string, goalFolders: readonly string[]): Located {
  const found = goalsFoldersIn(root, goalFolders)
    .map((folder) => join(folder, id))
    .filter(exists);
  if (found.length > 1) {
    const paths = found.map((folder) => relativePath(root, folder)).join(', ');
    return { error: `Several goals are called "${id}". Name one by its path: ${paths}.` };
  }
  const home = folderPatterns(root, goalFolders).find((pattern) => !pattern.includes('*')) ?? ['work', 'goals'];
  return found[0] ?? join(root, ...home, id);
}

function folderByPath(root: string, path: string, goalFolders: readonly string[]): Located {
  // An absolute path may reach the same root by another link.
  const elsewhere = isAbsolute(path) && !contains(root, path);
  const given = resolve(root, elsewhere ? relativePath(realPath(root), realPath(path)) : path);
  const folder = isRecordName(basename(given)) && !statOf(given)?.isDirectory() ? dirname(given) : given;
  const parent = dirname(folder);
  if (!confine(root, folder)) return folder;
  const isGoal = isStandardFolder(parent) || goalsFoldersIn(root, goalFolders).includes(parent) || holdsGoal(folder);
  return isGoal
    ? folder
    : { error: `"${path}" is not a goal's folder. Give an id, or a path such as work/goals/<id>.` };
}

/** The place in one checkout of a goal given by id or by path, whether or not it exists yet. */
export function placeIn(
  root: string,
  goal: string,
  goalFolders: readonly string[] = defaultGoalFolders,
): Place | { error: string } {
  const top = resolve(root);
  const segments = goal.split(/[/\\]/);
  const outside = { error: `"${goal}" leads outside the workspace, by ".." or by a link.` };
  const badId = {
    error: `"${goal}" cannot be a goal's id. Use up to 80 letters, digits, ".", "_" and "-", starting with a letter or digit.`,
  };
  if (segments.includes('..')) return outside;
  if (goal === '' || goal === '.' || goal.includes('\0')) return badId;
  const folder = segments.length > 1 ? folderByPath(top, goal, goalFolders) : folderById(top, goal, goalFolders);
  if (typeof folder !== 'string') return folder;
  if (!confine(top, folder)) return outside;
  const name = basename(folder);
  const isUsable = exists(folder) ? !name.startsWith('.') : portableName.test(name) && !deviceName.test(name);
  return isUsable ? placeAt(top, folder, goalFolders) : badId;
}
