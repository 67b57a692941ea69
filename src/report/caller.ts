import type { Actor } from '../record';
import type { Call } from './steps';
import type { Workspace } from './workspace';

/** Who asks, and what their host can do for them. */
export interface Caller {
  workspace: Workspace;
  actor: Actor;
  expectRevision?: number;
  /** The environment of the caller's process. */
  env?: NodeJS.ProcessEnv;
  /** The width of the terminal. A pipe or a model has none. */
  columns?: number;
  /** Aborts when the caller gives up: Ctrl+C, or a cancelled MCP call. Listening starts with the first call. */
  signal(): AbortSignal;
  /** Shows text at once, such as the output of a running command. */
  progress(text: string): void;
  /** An action as this caller would type it. */
  spell(call: Call, goal: string): string;
  /** A command that is no action, as it is typed in a shell. */
  spellCommand(name: string, goal: string): string;
}
