import * as vscode from 'vscode';
import { branchOf, copyElsewhere, type Goal, needsRecovery, type State } from '../record';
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

/** Where a goal is, as far as that is not the usual place: `on fix-tax · shop/packages/api`. */
export function whereabouts(goal: Goal): string {
  const { place } = goal;
  const newest = copyElsewhere(goal);
  const folders = vscode.workspace.workspaceFolders ?? [];
  const root = folders.length > 1 ? folders.find(({ uri }) => uri.fsPath === place.root)?.name : undefined;
  const parent = place.path
    .slice(0, -place.name.length - 1)
    .replace(/(^|\/)work\/goals(?=(\/archive)?$)/, '')
    .replace(/^\//, '');
  const folder = [root, parent].filter(Boolean).join('/');
  return plainText([newest && `on ${branchOf(newest)}`, folder].filter(Boolean).join(' · '));
}
