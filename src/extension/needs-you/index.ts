import * as vscode from 'vscode';
import { chooseGoal, type CommandArgument } from '../choose-goal';
import { registerNotices, withdrawUntrue } from '../notify';
import type { Overview } from '../overview';
import { needYou } from '../plain-text';
import type { Services } from '../services';
import { registerNotifications } from './notifications';
import { registerResolve } from './resolve';
import { registerSnooze } from './snooze';

function registerStatusBarItem({ context }: Services, overview: Overview): void {
  const item = vscode.window.createStatusBarItem('mosaicGoals.needsYou', vscode.StatusBarAlignment.Left);
  item.name = 'Goals That Need You';
  item.command = 'mosaicGoals.showNeedsYou';
  item.tooltip = 'Show the goals that need you';
  let shown = 0;
  const update = (): void => {
    if (shown === overview.needing.size) return;
    shown = overview.needing.size;
    item.text = `$(target) ${needYou(shown)}`;
    item.accessibilityInformation = { label: needYou(shown), role: 'button' };
    if (shown > 0) item.show();
    else item.hide();
  };
  context.subscriptions.push(item, overview.onChange(update));
}

export function registerNeedsYou(services: Services, overview: Overview): void {
  registerStatusBarItem(services, overview);
  registerNotices(services);
  registerNotifications(services, overview);
  registerResolve(services, overview);
  registerSnooze(services, overview);
  services.context.subscriptions.push(
    overview.onChange(withdrawUntrue),
    vscode.window.onDidChangeWindowState(() => overview.checkDue()),
    vscode.commands.registerCommand('mosaicGoals.forgetHold', async (argument: CommandArgument) => {
      const goal = await chooseGoal(services, argument, 'Leave the Goal as It Is');
      if (goal) services.holds.forget(goal.place.folder);
    }),
  );
}
