import * as vscode from 'vscode';
import type { Overview } from '../overview';
import type { Services } from '../services';
import { registerSinglePage } from '../single-page';

export function registerOverviewPage(services: Services, overview: Overview): void {
  const show = registerSinglePage(services, {
    viewType: 'mosaicGoals.overview',
    title: 'Goals Overview',
    // The person goes to a goal and comes back all the time, and expects to find their place.
    options: { enableFindWidget: true, retainContextWhenHidden: true },
    async load() {
      const { OverviewPage } = await import('./page');
      return (panel) => new OverviewPage(services, overview, panel);
    },
  });
  services.context.subscriptions.push(vscode.commands.registerCommand('mosaicGoals.overview', show));
}
