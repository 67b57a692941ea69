import * as vscode from 'vscode';
import { isActionName, type Outcome } from '../record';
import type { StepView } from '../webview/protocol/view';
import { announce } from './commands/notices';
import type { Services } from './services';

/** Records the text of a page's box with no dialog, and resolves to why that was refused, if it was. */
export async function sendTyped(services: Services, folder: string, step: StepView): Promise<string | undefined> {
  const { action, input } = step;
  if (!isActionName(action)) throw new Error(`there is no action called "${action}".`);
  const before = services.goals.get(folder);
  if (!before) return 'The goal is no longer here.';
  const argument = { goal: folder, input, interactive: false };
  const outcome = await vscode.commands.executeCommand<Outcome>(`mosaicGoals.${action}`, argument);
  if (!outcome.ok) return outcome.unmet.map(({ message }) => message).join(' ') || outcome.message;
  if (outcome.notices.length > 0) announce(services, action, before, outcome);
  return undefined;
}
