import { join } from 'node:path';
import * as vscode from 'vscode';
import { absolutePath, branchOf, copyElsewhere, fileNames, type Goal, type GoalIndex, otherCheckouts } from '../record';
import { chooseGoal, type CommandArgument } from './choose-goal';
import { plainText } from './plain-text';
import type { Services } from './services';

async function openWorktree(services: Services, argument: CommandArgument): Promise<void> {
  const title = 'Open Worktree';
  const goal = await chooseGoal(services, argument, title, (each) => otherCheckouts(each).length > 0);
  if (!goal) return;
  const items = otherCheckouts(goal).map((copy) => ({
    label: plainText(branchOf(copy)),
    description: plainText(copy.checkout),
    iconPath: new vscode.ThemeIcon('git-branch'),
    root: copy.place.root,
  }));
  if (items.length === 0)
    return void vscode.window.showInformationMessage(plainText(`The newest copy of ${goal.id} is in this window.`));
  const chosen = items.length > 1 ? await vscode.window.showQuickPick(items, { title }) : items[0];
  if (!chosen) return;
  await vscode.commands.executeCommand('vscode.openFolder', vscode.Uri.file(chosen.root), { forceNewWindow: true });
}

/** A record file that is not the one shown says so, since an edit of it would make the copies diverge. */
function newerCopyLens(goals: GoalIndex, { uri }: vscode.TextDocument): vscode.CodeLens[] {
  const goal = goals.goalOfFile(uri.fsPath);
  const newest = goal && copyElsewhere(goal);
  const file = newest && Object.values(goal.files).find((each) => each && join(goal.place.root, each) === uri.fsPath);
  if (!newest || !file) return [];
  return [
    new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), {
      title: `$(git-branch)\u00a0This copy is behind ${plainText(branchOf(newest))}. Open the newest`,
      tooltip: newest.checkout,
      command: 'vscode.open',
      arguments: [vscode.Uri.file(absolutePath(goal, file))],
    }),
  ];
}

export function registerWorktrees(services: Services): void {
  const { context, goals } = services;
  const changed = new vscode.EventEmitter<void>();
  const isInView = (goal: Goal): boolean =>
    vscode.window.visibleTextEditors.some(({ document }) => goals.goalOfFile(document.uri.fsPath) === goal);
  context.subscriptions.push(
    changed,
    vscode.commands.registerCommand('mosaicGoals.openWorktree', (argument) => openWorktree(services, argument)),
    vscode.languages.registerCodeLensProvider(
      { scheme: 'file', pattern: `**/{${Object.values(fileNames).join()}}` },
      { onDidChangeCodeLenses: changed.event, provideCodeLenses: (document) => newerCopyLens(goals, document) },
    ),
    goals.onChange((change) => change.changed.some(isInView) && changed.fire()),
  );
}
