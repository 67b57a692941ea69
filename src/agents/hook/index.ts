import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { atProjectTop } from '../../report/project-top';
import { safeText } from '../../report/safe-text';
import { openWorkspace } from '../../report/workspace';
import type { ClientId } from '../clients';
import { readSession, sessionFile } from '../sessions/session';
import { forgetOldSessions, updateSession } from '../sessions/storage';
import { type Answer, type HookEvent, readEvent, spellAnswer } from './adapters';
import { decide } from './decide';
import { ownToolOf, standingAnswer } from './remembered';

export interface HookOptions {
  /** As `-C`. Without it the workspace is looked for from where the agent works. */
  workspace?: string;
  goalFolders: string[];
  onFault(error: unknown): void;
}

function answerTo(event: HookEvent, { workspace: named, goalFolders }: HookOptions): Promise<Answer> {
  if (event.moment === 'start') forgetOldSessions(new Date());
  const fresh = { client: event.client, session: event.session };
  return updateSession(sessionFile(event.session), fresh, (session) => {
    // The agent's folder may have been a worktree that is gone.
    const workspace = atProjectTop(openWorkspace(named, goalFolders, nearestFolder(event.cwd)));
    // Other clients borrow Claude Code's hooks, so any other name is the true one.
    if (event.client !== 'claude-code') session.client = event.client;
    session.hookedIn = workspace.root;
    return decide(event, session, workspace);
  });
}

const nearestFolder = (path: string): string =>
  existsSync(path) || dirname(path) === path ? path : nearestFolder(dirname(path));

const safe = (answer: Answer): Answer =>
  answer && ('deny' in answer ? { deny: safeText(answer.deny) } : { context: safeText(answer.context) });

/** The text that answers a client's hook. After a fault of our own, only a stop that was already known still denies. */
export async function runHook(client: ClientId, input: string, options: HookOptions): Promise<string> {
  let event: HookEvent | undefined;
  try {
    event = readEvent(client, input);
    return event ? spellAnswer(client, event.moment, safe(await answerTo(event, options))) : '';
  } catch (error) {
    options.onFault(error);
    if (!event || ownToolOf(event.tool) !== undefined) return '';
    return spellAnswer(client, event.moment, safe(standingAnswer(event, readSession(sessionFile(event.session)))));
  }
}
