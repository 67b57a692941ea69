import * as vscode from 'vscode';
import { type Goal, isProven, needsRecovery, type State } from '../record';
import { plainText } from './plain-text';

export const icon = (id: string, color?: string): vscode.ThemeIcon =>
  new vscode.ThemeIcon(id, color === undefined ? undefined : new vscode.ThemeColor(color));

/** Where a goal is listed: under its state, unless its record cannot be relied on. */
export type Standing = Exclude<State, 'unknown'> | 'recovery';

/** In the order in which they are listed. */
export const standings: Record<Standing, { title: string; icon: vscode.ThemeIcon }> = {
  recovery: { title: 'Needs Recovery', icon: icon('warning', 'list.errorForeground') },
  active: { title: 'Active', icon: icon('play-circle', 'charts.blue') },
  waiting: { title: 'Waiting', icon: icon('watch', 'charts.yellow') },
  blocked: { title: 'Blocked', icon: icon('error', 'charts.red') },
  paused: { title: 'Paused', icon: icon('debug-pause', 'charts.purple') },
  satisfied: { title: 'Satisfied', icon: icon('pass-filled', 'charts.green') },
  canceled: { title: 'Canceled', icon: icon('circle-slash', 'descriptionForeground') },
};

export const standingOf = (goal: Goal): Standing =>
  goal.state === 'unknown' || needsRecovery(goal) ? 'recovery' : goal.state;

export const verifiedCount = (goal: Goal): number =>
  goal.criteria.filter((criterion) => isProven(goal, criterion)).length;

/** What tells goals of one name apart: the workspace folder if there are several, and any unusual goals folder. */
export function whereabouts({ place }: Goal): string {
  const folders = vscode.workspace.workspaceFolders ?? [];
  const root = folders.length > 1 ? folders.find(({ uri }) => uri.fsPath === place.root)?.name : undefined;
  const parent = place.path.slice(0, -place.name.length - 1).replace(/(^|\/)work\/goals$/, '');
  return plainText([root, parent].filter(Boolean).join('/'));
}
