import { type FSWatcher, mkdirSync, watch } from 'node:fs';
import * as vscode from 'vscode';
import { Presence } from '../../agents';
import { sessionsFolder } from '../../agents/sessions/session';
import { readSessions, type SeenSession } from '../../agents/sessions/storage';
import { formatAge } from '../../record';

const settleMs = 200;
const tickMs = 30_000;

/** All that a view shows of the sessions. Each tool call renews a session's time, and most change nothing on screen. */
const shownOf = (sessions: SeenSession[], now: Date): string =>
  JSON.stringify(
    sessions.flatMap(({ client, goal, lastSeen }) =>
      goal ? [[client, goal.key, goal.stop?.key, goal.stop?.reachedAt, formatAge(lastSeen, now)]] : [],
    ),
  );

/** Follows who is on which goal. */
export class LivePresence implements vscode.Disposable {
  readonly #changed = new vscode.EventEmitter<void>();
  /** Fires when something that is shown has changed, an age included. */
  readonly onDidChange = this.#changed.event;
  readonly #tick = setInterval(() => this.#restart(), tickMs);
  #current?: Presence;
  #shown = '';
  #watcher?: FSWatcher;
  #settling?: NodeJS.Timeout;

  get current(): Presence {
    if (!this.#current) this.#watch();
    return this.#current ?? this.#read();
  }

  #read(): Presence {
    const sessions = readSessions();
    this.#shown = shownOf(sessions, new Date());
    return (this.#current = new Presence(sessions));
  }

  #update(): void {
    const before = this.#shown;
    this.#settling = undefined;
    this.#read();
    if (this.#shown !== before) this.#changed.fire();
  }

  /** The folder is disposable, and a watch does not outlive it. */
  #restart(): void {
    if (!this.#current) return;
    this.#watch();
    this.#update();
  }

  #watch(): void {
    this.#watcher?.close();
    try {
      mkdirSync(sessionsFolder(), { recursive: true, mode: 0o700 });
      this.#watcher = watch(sessionsFolder(), () => (this.#settling ??= setTimeout(() => this.#update(), settleMs)));
      this.#watcher.on('error', () => this.#watcher?.close());
    } catch {
      // The tick reads the folder too.
    }
  }

  dispose(): void {
    clearInterval(this.#tick);
    clearTimeout(this.#settling);
    this.#watcher?.close();
    this.#changed.dispose();
  }
}
