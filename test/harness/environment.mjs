import { join } from 'node:path';
import { makeScratch, removeScratch } from './scratch.mjs';

/** What agent clients set in their shells. The suite may be started from one, and its commands are not that agent's. */
const agentVariable = /^(?:CLAUDECODE|CLAUDE_CODE_\w+|CODEX_\w+|GEMINI_CLI\w*|CURSOR_AGENT|COPILOT_AGENT|AI_AGENT)$/;

/** Keeps this process and its children clear of the agent that runs them and of the person's own folders. */
export function isolateEnvironment() {
  for (const name of Object.keys(process.env).filter((each) => agentVariable.test(each))) delete process.env[name];
  const state = (process.env.MOSAIC_GOALS_STATE = makeScratch());
  process.env.MOSAIC_GOALS_CACHE = join(state, 'cache');
  return () => removeScratch(state);
}
