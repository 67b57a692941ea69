import { relative, sep } from 'node:path';
import * as vscode from 'vscode';
import { fileNames, type Place } from '../../record';
import type { Choice } from './pick';

/** Any other file can still be typed. */
const mostFiles = 5000;

const records: string[] = Object.values(fileNames);
const skipped = [
  ...['node_modules', '.git', '.venv', '__pycache__'].map((folder) => `**/${folder}/**`),
  ...records.map((name) => `**/goals/*/${name}`),
];

/** Those in the goal's own folder come first. */
export async function workspaceFiles({ workspace, folder }: Place): Promise<Choice[]> {
  const pattern = new vscode.RelativePattern(workspace, '**/*');
  const found = await vscode.workspace.findFiles(pattern, `{${skipped.join(',')}}`, mostFiles);
  const isOwn = (path: string): number => Number(path.startsWith(folder + sep));
  return found
    .map(({ fsPath }) => fsPath)
    .filter((path) => !records.includes(relative(folder, path)))
    .sort((a, b) => isOwn(b) - isOwn(a) || (a < b ? -1 : 1))
    .map((path) => relative(workspace, path).replaceAll(sep, '/'))
    .map((path) => ({ value: path, label: path }));
}
