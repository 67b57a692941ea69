// This runs before every tool call of every agent, ahead of the main bundle. It must import nothing large.
import { readSync, utimesSync, writeSync } from 'node:fs';
import { type ClientId, isClientId, isTool } from '../clients';
import { readSession, type Session, sessionFile, stampOf } from '../sessions/session';
import { type Answer, type HookEvent, readEvent, spellAnswer } from './adapters';

function readToEnd(): string {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(65_536);
    try {
      const length = readSync(0, chunk);
      if (length === 0) break;
      chunks.push(chunk.subarray(0, length));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') break;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
  return Buffer.concat(chunks).toString();
}

/** Standard input can be read only once, and both bundles have a copy of this module. */
export const hookInput = (): string => ((globalThis as { mosaicGoalsInput?: string }).mosaicGoalsInput ??= readToEnd());

/** The command in the name of one of our tools: "mcp__mosaic-goals__goal_brief", or Cursor's "MCP:goal_brief". */
export const ownToolOf = (tool: string): string | undefined =>
  /^(?:(?:mcp_+)?mosaic[-_]goal[\w-]*?[-_]|MCP:)goal_(\w+)$/.exec(tool)?.[1];

/** Errs towards yes. Only such a call can put a session on a goal, or pass a hold without being a reading tool. */
function mayConcernGoals({ tool, input }: HookEvent, { goal }: Session): boolean {
  if (ownToolOf(tool) !== undefined) return true;
  if (isTool('reading', tool)) return false;
  const text = JSON.stringify(input);
  if (/mosaic-goal(?!s)|cli\.js|(?:GOAL|TASKS|HISTORY)\.md/i.test(text)) return true;
  return goal?.stop !== undefined && (goal.stop.kind === 'unreadable' || text.includes(goal.place.name));
}

/** The answer that follows from the last decision alone. */
export function standingAnswer({ moment, tool }: HookEvent, session: Session | undefined): Answer {
  const stop = session?.goal?.stop;
  return stop && moment === 'before-tool' && !isTool('reading', tool) ? { deny: stop.message } : undefined;
}

function stillStands(event: HookEvent, session: Session): boolean {
  const { goal, hookedIn } = session;
  if (event.moment === 'start' || hookedIn === undefined || mayConcernGoals(event, session)) return false;
  if (!goal) return true;
  if (!goal.restsOn || (goal.stop && event.moment === 'prompt')) return false;
  return Object.entries(goal.restsOn).every(([path, stamp]) => stampOf(path) === stamp);
}

function noteSeen(file: string): void {
  try {
    utimesSync(file, new Date(), new Date());
  } catch {
    // Only presence suffers.
  }
}

/** The hook's answer, if nothing that the last decision rested on has changed. */
export function rememberedAnswer(client: ClientId, input: string): string | undefined {
  try {
    const event = readEvent(client, input);
    if (!event) return '';
    const file = sessionFile(event.session);
    const session = readSession(file);
    if (!session || !stillStands(event, session)) return undefined;
    noteSeen(file);
    return spellAnswer(client, event.moment, standingAnswer(event, session));
  } catch {
    return undefined;
  }
}

/** Answers a command line that is an unchanged `hook <client>`. False leaves it to the main bundle. */
export function answerFromMemory([command, client, ...rest]: string[]): boolean {
  if (command !== 'hook' || !isClientId(client) || rest.includes('--help') || rest.includes('-h')) return false;
  const answer = rememberedAnswer(client, hookInput());
  if (answer) writeSync(1, answer);
  return answer !== undefined;
}
