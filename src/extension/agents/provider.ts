import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { version } from '../../../package.json';
import { clients } from '../../agents/clients';
import { defaultGoalFolders } from '../../record';
import { foldersOnDisk, goalFoldersOf } from '../workspace';

const setting = 'mosaicGoals.goalFolders';

/** Editors built on VS Code may lack this API. */
const hasProviderApi = (): boolean => typeof vscode.lm?.registerMcpServerDefinitionProvider === 'function';

/** What gives agents the same goals as the editor has in this folder. */
export const otherGoalFolders = (workspace: vscode.WorkspaceFolder): string[] =>
  goalFoldersOf(workspace).filter((folder) => !defaultGoalFolders.includes(folder));

const { file: serversFile } = clients.vscode.server;

/** With an entry of its own, a folder would get every tool twice. */
function hasEntry({ uri }: vscode.WorkspaceFolder): boolean {
  try {
    return /^[^/\n]*"mosaic-goals"\s*:/m.test(readFileSync(join(uri.fsPath, serversFile), 'utf8'));
  } catch {
    return false;
  }
}

function definitions(context: vscode.ExtensionContext): vscode.McpStdioServerDefinition[] {
  const folders = vscode.workspace.isTrusted ? foldersOnDisk() : [];
  const script = context.asAbsolutePath(join('dist', 'cli.js'));
  // On the desktop the editor's Node.js is Electron, which has to be told to behave as Node.js.
  const env = { ELECTRON_RUN_AS_NODE: '1' };
  return folders
    .filter((folder) => !hasEntry(folder))
    .map((folder) => {
      const label = folders.length === 1 ? 'Mosaic Goals' : `Mosaic Goals (${folder.name})`;
      const options = ['-C', folder.uri.fsPath, ...otherGoalFolders(folder).flatMap((each) => ['--goal-folder', each])];
      return new vscode.McpStdioServerDefinition(label, process.execPath, [script, ...options, 'mcp'], env, version);
    });
}

/** Offers the editor's own agents one server for each workspace folder. */
export function registerProvider(context: vscode.ExtensionContext): void {
  if (!hasProviderApi()) return;
  const changed = new vscode.EventEmitter<void>();
  const entries = vscode.workspace.createFileSystemWatcher(`**/${serversFile}`);
  for (const event of [entries.onDidCreate, entries.onDidChange, entries.onDidDelete]) event(() => changed.fire());
  context.subscriptions.push(
    changed,
    entries,
    vscode.workspace.onDidGrantWorkspaceTrust(() => changed.fire()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => changed.fire()),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration(setting) && changed.fire()),
    vscode.lm.registerMcpServerDefinitionProvider('mosaicGoals.mcp', {
      onDidChangeMcpServerDefinitions: changed.event,
      provideMcpServerDefinitions: () => definitions(context),
    }),
  );
}
