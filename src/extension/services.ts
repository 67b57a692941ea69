import type * as vscode from 'vscode';
import type { GoalIndex } from '../record';
import type { LivePresence } from './agents/presence';

/** What every feature's register function receives. */
export interface Services {
  context: vscode.ExtensionContext;
  goals: GoalIndex;
  presence: LivePresence;
  log: vscode.LogOutputChannel;
  inView: {
    /** The folder of the goal in the active panel. The panel sets it. */
    panel: string | undefined;
  };
}
