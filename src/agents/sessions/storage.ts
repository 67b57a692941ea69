import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { rename } from '../../record';
import { readSession, type Session, sessionsFolder } from './session';

export type SeenSession = Session & { lastSeen: Date };

const keptMs = 30 * 24 * 60 * 60 * 1000;

async function lockOf(file: string): Promise<() => Promise<void>> {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const { lock } = await import('proper-lockfile');
  const options = { realpath: false, stale: 10_000, onCompromised: (): void => undefined };
  for (let triesLeft = 600; ; triesLeft--) {
    try {
      return await lock(file, options);
    } catch (error) {
      // The library's own retries would also wait out a sandbox that lets nothing be written here.
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED' || triesLeft === 0) throw error;
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
  }
}

/**
 * Lets `change` alter a session while its parallel tool calls wait. Where the state cannot be written, as in a sandbox,
 * `change` still runs on what can be read, and is forgotten.
 */
export async function updateSession<T>(
  file: string,
  fresh: Session,
  change: (session: Session) => Promise<T> | T,
): Promise<T> {
  const release = await lockOf(file).catch(() => undefined);
  try {
    const session = readSession(file) ?? fresh;
    const result = await change(session);
    if (release) await save(file, session);
    return result;
  } finally {
    await release?.().catch(() => undefined);
  }
}

async function save(file: string, session: Session): Promise<void> {
  try {
    writeFileSync(`${file}.tmp`, JSON.stringify(session));
    // On Windows a plain rename fails while the editor reads the file.
    await rename(`${file}.tmp`, file, () => undefined);
  } catch {
    // A full disk must not lose the decision that was made.
  }
}

export function sessionFiles(): string[] {
  try {
    const names = readdirSync(sessionsFolder()).filter((name) => name.endsWith('.json'));
    return names.map((name) => join(sessionsFolder(), name));
  } catch {
    return [];
  }
}

const lastSeenOf = (file: string): Date | undefined => statSync(file, { throwIfNoEntry: false })?.mtime;

export function readSeen(file: string): SeenSession | undefined {
  const session = readSession(file);
  const lastSeen = session && lastSeenOf(file);
  return lastSeen && { ...session, lastSeen };
}

export const readSessions = (): SeenSession[] => sessionFiles().flatMap((file) => readSeen(file) ?? []);

export function forgetOldSessions(now: Date): void {
  for (const file of sessionFiles()) {
    if (now.getTime() - (lastSeenOf(file) ?? now).getTime() > keptMs) rmSync(file, { force: true });
  }
}
