import * as vscode from 'vscode';
import { type Goal, parseSpan } from '../../record';
import { chooseGoal, type CommandArgument, optionsOf } from '../choose-goal';
import type { Overview } from '../overview';
import { plainText } from '../plain-text';
import type { Services } from '../services';

const title = 'Snooze Quiet Goal';
const lengths = [
  { label: 'For a day', span: '1d' },
  { label: 'For three days', span: '3d' },
  { label: 'For a week', span: '1w' },
  { label: 'For four hours', span: '4h' },
];

export function registerSnooze(services: Services, overview: Overview): void {
  const isQuiet = ({ place }: Goal): boolean =>
    overview.needing.get(place.folder)?.commands.includes('snooze') ?? false;

  async function snooze(argument: CommandArgument): Promise<void> {
    const goal = await chooseGoal(services, argument, title, isQuiet);
    if (!goal) return;
    const options = { title: plainText(`${title}: ${goal.id}`), placeHolder: 'For how long?' };
    const span = optionsOf(argument).input?.for ?? (await vscode.window.showQuickPick(lengths, options))?.span;
    const milliseconds = parseSpan(String(span));
    if (milliseconds !== undefined) services.vigils.snooze(goal.place, milliseconds);
  }

  services.context.subscriptions.push(vscode.commands.registerCommand('mosaicGoals.snooze', snooze));
}
