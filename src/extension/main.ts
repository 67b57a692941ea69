import * as vscode from 'vscode';
import { GoalIndex } from '../record';
import { registerAgents } from './agents';
import { LivePresence } from './agents/presence';
import { registerCommands } from './commands';
import { registerEvidence } from './evidence';
import { registerLanguageFeatures } from './language';
import { registerNeedsYou } from './needs-you';
import { HoldMemory } from './needs-you/hold-memory';
import { Vigils } from './needs-you/vigils';
import { Overview } from './overview';
import { registerOverviewPage } from './overview-page';
import { registerPanel } from './panel';
import type { Services } from './services';
import { type GoalTree, registerTree } from './tree';
import { registerWorkspace } from './workspace';

/** For the editor tests and the benchmark. It is not a stable interface. */
export interface Api {
  goals: GoalIndex;
  tree: GoalTree;
  /** In milliseconds from the start of `activate`. */
  timings: { activation?: number; firstRows?: number; loaded?: number };
}

export function activate(context: vscode.ExtensionContext): Api {
  const started = performance.now();
  const log = vscode.window.createOutputChannel('Mosaic Goals', { log: true });
  const goals = new GoalIndex({ onError: (error) => log.error(error) });
  const holds = new HoldMemory(context.workspaceState, goals);
  const presence = new LivePresence();
  const vigils = new Vigils(presence);
  const services: Services = { context, goals, holds, presence, vigils, log, inView: { panel: undefined } };
  const overview = new Overview(goals, holds, vigils);
  context.subscriptions.push(log, presence, vigils, overview, holds, goals);

  const timings: Api['timings'] = {};
  const mark = (name: keyof Api['timings'], message: string): void => {
    timings[name] = performance.now() - started;
    log.info(`${message} after ${timings[name].toFixed(1)} ms.`);
  };

  registerWorkspace(services);
  const tree = registerTree(services, overview);
  registerNeedsYou(services, overview);
  registerCommands(services, overview);
  registerPanel(services, overview);
  registerOverviewPage(services, overview);
  registerEvidence(services);
  registerLanguageFeatures(services);
  registerAgents(services);

  void tree.firstRows.then(() => mark('firstRows', 'Gave the tree its first goals'));
  void goals.whenLoaded().then(() => mark('loaded', `Read all goals (${goals.progress.total})`));
  mark('activation', 'Activated');
  return { goals, tree, timings };
}
