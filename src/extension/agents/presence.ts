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
  readonly #tick = setInterval(() => this.#onTick(), tickMs);
  #current?: Presence;
  #sessions: SeenSession[] = [];
  #shown = '';
  #watcher?: FSWatcher;
  #settling?: NodeJS.Timeout;

  get current(): Presence {
    if (this.#current) return this.#current;
    const current = this.#read();
    this.#shown = shownOf(this.#sessions, new Date());
    return current;
  }

  /** Watches anew each time, since the folder is disposable and a watch does not outlive it. */
  #read(): Presence {
    this.#watch();
    this.#sessions = readSessions();
    return (this.#current = new Presence(this.#sessions));
  }

  #announce(): void {
    const before = this.#shown;
    this.#shown = shownOf(this.#sessions, new Date());
    if (this.#shown !== before) this.#changed.fire();
  }

  /** Ages grow with no change on disk, which is read only where it cannot be watched. */
  #onTick(): void {
    if (this.#current && !this.#watcher) this.#read();
    if (this.#current) this.#announce();
  }

  #onSettled(): void {
    this.#settling = undefined;
    this.#read();
    this.#announce();
  }

  #unwatch(): void {
    this.#watcher?.close();
    this.#watcher = undefined;
  }

  #watch(): void {
    this.#unwatch();
    try {
      mkdirSync(sessionsFolder(), { recursive: true, mode: 0o700 });
      this.#watcher = watch(sessionsFolder(), () => (this.#settling ??= setTimeout(() => this.#onSettled(), settleMs)));
      this.#watcher.on('error', () => this.#unwatch());
    } catch {
      // The tick reads the folder instead.
    }
  }

  dispose(): void {
    clearInterval(this.#tick);
    clearTimeout(this.#settling);
    this.#unwatch();
    this.#changed.dispose();
  }
}
