import type * as vscode from 'vscode';
import type { GoalIndex } from '../record';
import type { LivePresence } from './agents/presence';
import type { HoldMemory } from './needs-you/hold-memory';
import type { Vigils } from './needs-you/vigils';

/** What every feature's register function receives. */
export interface Services {
  context: vscode.ExtensionContext;
  goals: GoalIndex;
  holds: HoldMemory;
  presence: LivePresence;
  vigils: Vigils;
  log: vscode.LogOutputChannel;
  inView: {
    /** The folder of the goal in the active panel. The panel sets it. */
    panel: string | undefined;
    /** The tree hides some goals. The tree sets it. */
    filtered?: boolean;
  };
}
