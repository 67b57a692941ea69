import { dirname, join } from 'node:path';
import type * as vscode from 'vscode';
import { findGoals, goalExists, type Place, placeOf } from '../../record';
import { foldersOnDisk, goalFoldersOf } from '../workspace';

/** A folder that can hold a new goal. */
export interface Home {
  folder: vscode.WorkspaceFolder;
  path: string;
}

export const absolutePathOf = ({ folder, path }: Home): string => join(folder.uri.fsPath, path);

export function homes(): Home[] {
  return foldersOnDisk().flatMap((folder) => {
    const named = goalFoldersOf(folder);
    const patterns = named.filter((entry) => entry.includes('*'));
    const matched = patterns.length > 0 ? findGoals(folder.uri.fsPath, patterns).map(({ path }) => dirname(path)) : [];
    const paths = new Set([...named.filter((entry) => !patterns.includes(entry)), ...matched]);
    return [...paths].map((path) => ({ folder, path }));
  });
}

export function placeIn({ folder, path }: Home, id: string): Place | { error: string } {
  const place = placeOf(folder.uri.fsPath, id, [path]);
  if ('error' in place || place.name === id) return place;
  return { error: 'An id is the name of one folder.' };
}

/** Where a goal with that id would go, if nothing is there yet. */
export function freePlaceIn(home: Home, id: string): Place | { error: string } {
  const place = placeIn(home, id);
  return 'error' in place || !goalExists(place) ? place : { error: `${place.path} exists already.` };
}

export const suggestId = (objective: string): string =>
  (objective.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).slice(0, 5).join('-').slice(0, 40).replace(/-$/, '');
