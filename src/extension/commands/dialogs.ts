import * as vscode from 'vscode';
import type { Outcome } from '../../record';
import { plainText } from '../plain-text';

export type Failure = Extract<Outcome, { ok: false }>;

export const failure = (kind: Failure['kind'], message: string): Failure => ({ ok: false, kind, message, unmet: [] });

const mostLines = 24;

/** A dialog does not scroll, so its text is bounded. */
function detailOf(text: string): string {
  const lines = text.split(/\r\n|[\r\n]/);
  const shown = lines.slice(0, mostLines).map((line) => plainText(line, 500));
  return [...shown, ...(lines.length > mostLines ? ['… and more.'] : [])].join('\n');
}

/** The dialogs on screen. A key that bounces starts a command twice, and the second must not ask again. */
const asking = new Set<string>();
let shown = 0;

export const dialogsShown = (): number => shown;

/** Shows a modal dialog, and returns the button that was pressed. */
export async function choose<Button extends { label: string }>(
  message: string,
  detail: string,
  buttons: Button[],
  tone: 'warning' | 'information' = 'warning',
): Promise<Button | undefined> {
  const items = buttons.map((button) => ({ title: plainText(button.label, 60), button }));
  const show = tone === 'warning' ? 'showWarningMessage' : 'showInformationMessage';
  const options = { modal: true, detail: detailOf(detail.trim()) };
  if (asking.has(message)) return undefined;
  asking.add(message);
  shown++;
  try {
    return (await vscode.window[show](plainText(message, 300), options, ...items))?.button;
  } finally {
    asking.delete(message);
  }
}

export const confirm = async (
  message: string,
  detail: string,
  label: string,
  tone?: 'warning' | 'information',
): Promise<boolean> => (await choose(message, detail, [{ label }], tone)) !== undefined;

/** Hidden commands can still be run, so every handler that writes asks this first. */
export function refuseInRestrictedMode(interactive: boolean): Failure | undefined {
  if (vscode.workspace.isTrusted) return undefined;
  const message = 'Goals are read-only in Restricted Mode. Trust this workspace to change them.';
  if (interactive) {
    void vscode.window
      .showWarningMessage(message, 'Manage Workspace Trust')
      .then((chosen) => chosen && vscode.commands.executeCommand('workbench.trust.manage'));
  }
  return failure('refused', message);
}
