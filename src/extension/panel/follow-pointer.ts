import * as vscode from 'vscode';
import { type Goal, resolvePointer } from '../../record';
import { lineOf } from '../headings';
import { plainText } from '../plain-text';

/** Opens a web address or a file of the workspace, and nothing else. */
export async function followPointer(goal: Goal, target: string): Promise<void> {
  if (/^https?:\/\//i.test(target)) {
    await vscode.env.openExternal(vscode.Uri.parse(target, true));
    return;
  }
  const found = resolvePointer(goal, target);
  if (!found) {
    void vscode.window.showWarningMessage(plainText(`${target} is no longer in this workspace.`));
    return;
  }
  const uri = vscode.Uri.file(found.file);
  const { type } = await vscode.workspace.fs.stat(uri);
  const line = await lineOf(found, target);
  const selection = line === undefined ? undefined : new vscode.Range(line - 1, 0, line - 1, 0);
  if (type & vscode.FileType.Directory) await vscode.commands.executeCommand('revealInExplorer', uri);
  else await vscode.commands.executeCommand('vscode.open', uri, { selection });
}
