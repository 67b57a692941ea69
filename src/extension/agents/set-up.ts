import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { type ClientId, clientIds, clients } from '../../agents/clients';
import {
  copyFolder,
  type FileEdit,
  findLaunch,
  installCopy,
  isSetUp,
  leftToYou,
  type Plan,
  planRemoval,
  planSetUp,
  writePlan,
} from '../../agents/set-up';
import { diffsOf } from '../../report/diff';
import { counted } from '../../report/safe-text';
import { plainText } from '../plain-text';
import { foldersOnDisk } from '../workspace';
import { otherGoalFolders } from './provider';

export async function pickFolder(): Promise<vscode.WorkspaceFolder | undefined> {
  if (!vscode.workspace.isTrusted) {
    throw new Error('Agents cannot be set up in Restricted Mode. Trust this workspace first.');
  }
  const folders = foldersOnDisk();
  if (folders.length === 0) throw new Error('Open a folder first.');
  if (folders.length === 1) return folders[0];
  return vscode.window.showWorkspaceFolderPick({ placeHolder: 'Which folder do the agents work in?' });
}

async function pickClients(ids: readonly ClientId[], title: string, verb: string): Promise<ClientId[]> {
  const items = ids.map((id) => {
    const { label, server, hooks } = clients[id];
    return { id, label, description: [...new Set([server.file, hooks.file])].join(', '), picked: true };
  });
  const placeHolder = `Choose what to ${verb}. You see every change before it is written.`;
  const picked = await vscode.window.showQuickPick(items, { title, placeHolder, canPickMany: true });
  return picked?.map(({ id }) => id) ?? [];
}

function describePlan({ edits, skipped, notices }: Plan): string {
  // The question covers the first lines of the editor.
  const heading = '# Nothing has been written yet.\n\n\n';
  const remarks = [...skipped, ...notices].map((sentence) => `# ${sentence}\n`);
  return [heading, ...remarks, ...diffsOf(edits).map(({ diff }) => diff)].join('\n');
}

/** Shows the diff and asks. The question is not modal, so that the diff can be scrolled. */
async function consentTo(plan: Plan, title: string, note?: string): Promise<boolean> {
  const uri = vscode.Uri.from({ scheme: 'mosaic-goals-set-up', path: `/${title}.diff`, query: randomUUID() });
  const provider = vscode.workspace.registerTextDocumentContentProvider(uri.scheme, {
    provideTextDocumentContent: () => describePlan(plan),
  });
  try {
    await vscode.window.showTextDocument(uri, { preview: false });
    const write = { label: 'Write These Changes', description: counted(plan.edits.length, 'file'), detail: note };
    const options = { title, placeHolder: 'Write the changes shown in the editor?', ignoreFocusOut: true };
    return (await vscode.window.showQuickPick([write, { label: 'Cancel' }], options)) === write;
  } finally {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await vscode.window.tabGroups.close(
      tabs.filter(({ input }) => input instanceof vscode.TabInputText && input.uri.scheme === uri.scheme),
    );
    provider.dispose();
  }
}

function refuseUnsaved(edits: FileEdit[], title: string): void {
  const unsaved = edits.find(({ path }) =>
    vscode.workspace.textDocuments.some((document) => document.isDirty && document.uri.fsPath === path),
  );
  if (unsaved) throw new Error(`${unsaved.file} has unsaved changes. Save it and run ${title} again.`);
}

async function agreed(plan: Plan, title: string, note?: string): Promise<boolean> {
  refuseUnsaved(plan.edits, title);
  if (plan.edits.length > 0 && !(await consentTo(plan, title, note))) return false;
  refuseUnsaved(plan.edits, title);
  return true;
}

function sumUp({ edits, skipped }: Plan, next: string, ...buttons: string[]): Thenable<string | undefined> {
  const summary = edits.length > 0 ? `Changed ${counted(edits.length, 'file')}. ${next}` : 'Nothing had to be written.';
  return skipped.length > 0
    ? vscode.window.showWarningMessage(plainText([...skipped, summary].join(' ')), ...buttons)
    : vscode.window.showInformationMessage(summary, ...buttons);
}

export async function setUpIn(
  context: vscode.ExtensionContext,
  folder: vscode.WorkspaceFolder,
  ids: ClientId[],
): Promise<void> {
  const launch = await findLaunch(otherGoalFolders(folder));
  const plan = planSetUp(folder.uri.fsPath, ids, launch);
  const note = launch.installed ? undefined : `Also copies mosaic-goal to ${copyFolder()}`;
  if (!(await agreed(plan, 'Set Up Agents', note))) return;
  if (!launch.installed) installCopy(context.asAbsolutePath('dist'));
  writePlan(plan);
  const next = 'Restart your agents. Each asks you to trust the new hooks or server before it uses them.';
  void sumUp(plan, next, 'Show What Is Left').then((chosen) => {
    const detail = leftToYou(ids).join('\n\n');
    if (chosen) void vscode.window.showInformationMessage('Left to you', { modal: true, detail });
  });
}

export async function setUpAgents(context: vscode.ExtensionContext): Promise<void> {
  const folder = await pickFolder();
  const ids = folder ? await pickClients(clientIds, 'Set Up Agents', 'set up') : [];
  if (folder && ids.length > 0) await setUpIn(context, folder, ids);
}

export async function removeAgents(): Promise<void> {
  const title = 'Remove Agent Set-Up';
  const root = (await pickFolder())?.uri.fsPath;
  if (root === undefined) return;
  const present = clientIds.filter((id) => isSetUp(root, id));
  if (present.length === 0) return void vscode.window.showInformationMessage('No agent is set up in this folder.');
  const ids = await pickClients(present, title, 'remove');
  const plan = planRemoval(root, ids);
  if (ids.length === 0 || !(await agreed(plan, title))) return;
  writePlan(plan);
  void sumUp(plan, 'Restart your agents.');
}
