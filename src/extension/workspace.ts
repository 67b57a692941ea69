import * as vscode from 'vscode';
import { allowGit, defaultGoalFolders, foldersOutside, withArchives } from '../record';
import { contextKey } from './context-key';
import { plainText } from './plain-text';
import type { Services } from './services';
import { registerWorktrees } from './worktrees';

export const settings = (scope?: vscode.Uri): vscode.WorkspaceConfiguration =>
  vscode.workspace.getConfiguration('mosaicGoals', scope);

export const foldersOnDisk = (): vscode.WorkspaceFolder[] =>
  (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');

/** Where one workspace folder keeps its goals. Settings are typed by hand, so any shape may arrive. */
export function goalFoldersOf(folder: vscode.WorkspaceFolder): string[] {
  const others = [settings(folder.uri).get<unknown>('goalFolders')]
    .flat()
    .filter((entry) => typeof entry === 'string')
    .map((entry) =>
      entry
        .trim()
        .replaceAll('\\', '/')
        .replace(/^\.\/|\/$/g, ''),
    );
  return [...new Set([...defaultGoalFolders, ...others.filter(Boolean)])];
}

/** Keeps the index on the folders that the window has open. */
export function registerWorkspace(services: Services): void {
  const { context, goals } = services;
  let showsArchived = false;
  const shownIn = (folder: vscode.WorkspaceFolder): string[] =>
    showsArchived ? withArchives(goalFoldersOf(folder)) : goalFoldersOf(folder);
  function setRoots(): void {
    allowGit(vscode.workspace.isTrusted);
    const roots = foldersOnDisk().map((folder) => ({ root: folder.uri.fsPath, goalFolders: shownIn(folder) }));
    goals.setRoots(roots);
    const [outside] = roots.flatMap(({ root, goalFolders }) => foldersOutside(root, goalFolders));
    if (outside === undefined) return;
    const message = `The goals folder "${outside}" is outside the open folder, so it is not read. Worktrees need no setting.`;
    void vscode.window.showWarningMessage(plainText(message));
  }
  const setShowsArchived = contextKey<boolean>('showsArchived');
  const showArchived = (show: boolean) => (): void => {
    setShowsArchived((showsArchived = show));
    setRoots();
  };
  // The editor's own `isWorkspaceTrusted` stays unset for the first seconds, which would hide Pause.
  const setRestricted = contextKey<boolean>('restricted');
  setRestricted(!vscode.workspace.isTrusted);
  let focused = vscode.window.state.focused;

  context.subscriptions.push(
    vscode.workspace.onDidGrantWorkspaceTrust(() => {
      setRestricted(false);
      setRoots();
      void goals.rescan();
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(setRoots),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('mosaicGoals.goalFolders')) setRoots();
    }),
    // File events can be lost, on a network drive or during sleep.
    vscode.window.onDidChangeWindowState((state) => {
      if (state.focused && !focused) void goals.rescan();
      focused = state.focused;
    }),
    vscode.commands.registerCommand('mosaicGoals.showArchived', showArchived(true)),
    vscode.commands.registerCommand('mosaicGoals.hideArchived', showArchived(false)),
    vscode.commands.registerCommand('mosaicGoals.refresh', () =>
      vscode.window.withProgress({ location: { viewId: 'mosaicGoals.goals' } }, () => goals.rescan()),
    ),
  );
  setRoots();
  registerWorktrees(services);
}
