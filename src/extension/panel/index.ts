import * as vscode from 'vscode';
import { chooseGoal, type CommandArgument } from '../choose-goal';
import type { Overview } from '../overview';
import type { Services } from '../services';
import type { GoalPanel } from './goal-panel';

const viewType = 'mosaicGoals.goal';

/** Loaded with the first panel, because building the schemas of its messages would slow activation. */
const loadPanelCode = (): Promise<typeof import('./goal-panel')> => import('./goal-panel');

/** One panel a goal, so that each keeps its own place. */
export function registerPanel(services: Services, overview: Overview): void {
  const panels = new Map<string, GoalPanel>();

  function attach(folder: string, panel: vscode.WebviewPanel, Panel: typeof GoalPanel): void {
    const goalPanel = new Panel(services, overview, folder, panel);
    panels.set(folder, goalPanel);
    panel.onDidDispose(() => panels.get(folder) === goalPanel && panels.delete(folder));
  }

  async function openGoal(argument: CommandArgument): Promise<void> {
    const goal = await chooseGoal(services, argument, 'Open Goal');
    if (!goal) return;
    const { GoalPanel } = await loadPanelCode();
    const { folder, name } = goal.place;
    const open = panels.get(folder);
    if (open) open.reveal();
    else
      attach(
        folder,
        vscode.window.createWebviewPanel(viewType, name, vscode.ViewColumn.Active, { enableFindWidget: true }),
        GoalPanel,
      );
  }

  services.context.subscriptions.push(
    vscode.commands.registerCommand('mosaicGoals.openGoal', openGoal),
    vscode.window.registerWebviewPanelSerializer(viewType, {
      async deserializeWebviewPanel(panel, state: unknown) {
        const { GoalPanel, savedFolder } = await loadPanelCode();
        const folder = savedFolder(state);
        // A background tab is restored only when it is shown, and by then its goal may have been opened again.
        if (folder && !panels.has(folder)) return attach(folder, panel, GoalPanel);
        panel.dispose();
        panels.get(folder ?? '')?.reveal();
      },
    }),
    overview.onChange(({ goals }) => goals.forEach(({ folder }) => panels.get(folder)?.update())),
    vscode.workspace.onDidGrantWorkspaceTrust(() => panels.forEach((panel) => panel.update())),
  );
}
