import * as vscode from 'vscode';
import { type ClientId, clients } from '../../agents/clients';
import { describeFinding, diagnose, type Diagnosis, type Finding } from '../../agents/doctor';
import { oneLine } from '../../report/safe-text';
import { pickFolder, setUpIn } from './set-up';

interface Row extends vscode.QuickPickItem {
  client: ClientId;
  /** Choosing the row sets the client up, or else opens this file. */
  mends?: boolean;
  file?: string;
}

const icons: Record<Finding['status'], string> = { ok: 'pass', warning: 'warning', error: 'error' };

const setUpRemedy = (id: ClientId): string => `Choose this to set up ${clients[id].label}.`;

/** A quick pick draws "$(name)" as an icon. */
const asText = (text: string): string => oneLine(text).replaceAll('$(', '\\$(');

function rowsOf({ client, setUp, findings }: Diagnosis): Row[] {
  const { label } = clients[client];
  const separator = { client, label: '', kind: vscode.QuickPickItemKind.Separator };
  if (!setUp) {
    const description = `not set up. ${setUpRemedy(client)}`;
    return [separator, { client, label: `$(circle-large-outline) ${label}`, description, mends: true }];
  }
  return [
    separator,
    ...findings.map((finding) => ({
      client,
      label: `$(${icons[finding.status]}) ${label}: ${finding.subject}`,
      description: asText(describeFinding(finding)),
      detail: finding.remedy,
      mends: finding.setUpMends,
      file: finding.file,
    })),
  ];
}

export async function showDoctor(context: vscode.ExtensionContext): Promise<void> {
  const folder = await pickFolder();
  if (!folder) return;
  // Given a promise, the list opens at once and shows that it is busy while the servers start.
  const rows = diagnose({ root: folder.uri.fsPath, env: process.env, setUpRemedy }).then((all) => all.flatMap(rowsOf));
  const chosen = await vscode.window.showQuickPick(rows, {
    title: 'Check Agent Set-Up',
    placeHolder: 'Choose a line to mend it or to open its file',
    matchOnDescription: true,
    ignoreFocusOut: true,
  });
  if (chosen?.mends) await setUpIn(context, folder, [chosen.client]);
  else if (chosen?.file) await vscode.window.showTextDocument(vscode.Uri.joinPath(folder.uri, chosen.file));
}
