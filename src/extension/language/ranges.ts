import * as vscode from 'vscode';
import { absolutePath, type Goal, type Location } from '../../record';

export const rangeOf = ({ line, column, endLine, endColumn }: Location): vscode.Range =>
  new vscode.Range(line - 1, column - 1, endLine - 1, endColumn - 1);

export const uriOf = (goal: Goal, file: string): vscode.Uri => vscode.Uri.file(absolutePath(goal, file));

export const covers = (location: Location | undefined, position: vscode.Position): boolean =>
  location !== undefined && rangeOf(location).contains(position);

/** One word of a vocabulary, such as `in-flight`, without the emphasis around it. */
export const wordPattern = /[\p{L}\p{N}]+(?:[_-][\p{L}\p{N}]+)*/u;

/** Whether a word opens the value at `location`, as `paused` does in `state: paused until Friday`. */
export function opens(document: vscode.TextDocument, location: Location | undefined, word: vscode.Range): boolean {
  if (!location || !covers(location, word.start)) return false;
  return !wordPattern.test(document.getText(new vscode.Range(rangeOf(location).start, word.start)));
}
