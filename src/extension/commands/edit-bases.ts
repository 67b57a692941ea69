import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { fileNames } from '../../record';
import type { Services } from '../services';

const recordNames: string[] = Object.values(fileNames);
const bases = new WeakMap<vscode.TextDocument, string>();

/** An editor drops the byte order mark and evens out the line ends. */
export const comparable = (text: string): string => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

export function textOnDisk({ uri }: vscode.TextDocument): string | undefined {
  try {
    return comparable(readFileSync(uri.fsPath, 'utf8'));
  } catch {
    return undefined;
  }
}

/** The text from which the unsaved edits started. Unknown for edits that were restored with the window. */
export const baseOf = (document: vscode.TextDocument): string | undefined => bases.get(document);

/** The editor tells that a file has changed under its edits by the size alone, which `consumed: 5` to `6` keeps. */
export function trackEditBases({ context, goals }: Services): void {
  function note(document: vscode.TextDocument, isSaved: (text: string) => boolean = () => true): void {
    const { scheme, fsPath } = document.uri;
    if (document.isDirty || scheme !== 'file') return;
    if (!recordNames.includes(basename(fsPath)) && !goals.goalOfFile(fsPath)) return;
    const text = comparable(document.getText());
    if (isSaved(text)) bases.set(document, text);
  }
  for (const document of vscode.workspace.textDocuments) note(document);
  context.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument((document) => note(document, (text) => text === textOnDisk(document))),
    vscode.workspace.onDidSaveTextDocument((document) => note(document)),
    // The first keystroke arrives before the document counts as edited, so it looks like a reload from disk.
    vscode.workspace.onDidChangeTextDocument(({ document }) => note(document, (text) => text === textOnDisk(document))),
  );
}
