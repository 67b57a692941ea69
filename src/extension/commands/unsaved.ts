import * as vscode from 'vscode';
import { absolutePath, type Goal } from '../../record';
import { plainText } from '../plain-text';
import { choose, confirm } from './dialogs';
import { baseOf, comparable, textOnDisk } from './edit-bases';

export function unsavedFiles(goals: Goal[]): vscode.TextDocument[] {
  const files = goals.flatMap((goal) =>
    Object.values(goal.files).flatMap((file) => (file ? absolutePath(goal, file) : [])),
  );
  const paths = new Set(files.map((file) => vscode.Uri.file(file).fsPath));
  return vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && paths.has(uri.fsPath));
}

export const describeUnsaved = (documents: vscode.TextDocument[]): string =>
  `There are unsaved edits in ${documents.map(({ uri }) => vscode.workspace.asRelativePath(uri)).join(', ')}.`;

async function replaceText(document: vscode.TextDocument, text: string): Promise<boolean> {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
  return vscode.workspace.applyEdit(edit);
}

/** Puts the edits on top of what is on disk now. Returns false, with the edits as they were, if the two overlap. */
async function takeInChanges(document: vscode.TextDocument, base: string, onDisk: string): Promise<boolean> {
  const { applyPatch, createPatch } = await import('diff');
  const edited = document.getText();
  const edits = createPatch('', base, comparable(edited), '', '', { context: 1 });
  const merged = applyPatch(onDisk, edits);
  if (merged === false) return false;
  // Only a revert makes the editor take the file on disk as its new starting point.
  await vscode.window.showTextDocument(document);
  await vscode.commands.executeCommand('workbench.action.files.revert');
  const isCurrent = comparable(document.getText()) === onDisk;
  return (await replaceText(document, isCurrent ? merged : edited)) && isCurrent;
}

/** Saves without losing what another program has written since the edits began. Says why if it cannot. */
async function saveKeepingBoth(document: vscode.TextDocument): Promise<boolean> {
  const name = vscode.workspace.asRelativePath(document.uri);
  const [base, onDisk] = [baseOf(document), textOnDisk(document)];
  const isSafe = onDisk === undefined || onDisk === base || onDisk === comparable(document.getText());
  if (!isSafe && (base === undefined || !(await takeInChanges(document, base, onDisk)))) {
    const cause =
      base === undefined
        ? 'Your edits are from before this window opened, and another program may have written the file since.'
        : 'Another program has since changed the lines that you are editing.';
    if (await confirm(`${name} was not saved.`, `${cause} Compare the two, then save what you want.`, 'Compare')) {
      await vscode.commands.executeCommand('workbench.files.action.compareWithSaved', document.uri);
    }
    return false;
  }
  const isSaved = await document.save().then(undefined, () => false);
  if (!isSaved) void vscode.window.showWarningMessage(plainText(`Your edits in ${name} could not be saved.`));
  return isSaved;
}

/**
 * Offers to save, and returns whether to go on. `stopping` is the label of an action that must stay possible: it may
 * go ahead unsaved, which leaves the edits in the editor.
 */
export async function offerToSave(documents: vscode.TextDocument[], stopping?: string): Promise<boolean> {
  const save = { label: 'Save and Continue' };
  const detail = stopping
    ? 'If you do not save, your edits stay in the editor, which will ask you to merge them when you do.'
    : 'This action works on the saved record.';
  const others = stopping ? [{ label: `${stopping} Without Saving` }] : [];
  const chosen = await choose(describeUnsaved(documents), detail, [save, ...others]);
  if (chosen !== save) return chosen !== undefined;
  for (const document of documents) if (!(await saveKeepingBoth(document))) return stopping !== undefined;
  return true;
}
