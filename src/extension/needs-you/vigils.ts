import { type FSWatcher, mkdirSync, watch } from 'node:fs';
import * as vscode from 'vscode';
import { readSnoozes, snooze, type Snoozes, snoozesFolder, vigilOf } from '../../agents/vigil';
import { defaultQuietAfter, parseSpan, type Place, type Vigil } from '../../record';
import type { LivePresence } from '../agents/presence';

/** Follows what decides whether a goal is quiet: the setting, the snoozes and the agents' last calls. */
export class Vigils implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when the setting or a snooze has changed. */
  readonly onDidChange = this.changed.event;
  private readonly listener = vscode.workspace.onDidChangeConfiguration(
    (change) => change.affectsConfiguration('mosaicGoals.quietAfter') && this.forget(),
  );
  private known?: { quietAfter: number; snoozes: Snoozes };
  private watcher?: FSWatcher;

  constructor(readonly presence: LivePresence) {}

  of(place: Place): Vigil {
    const { quietAfter, snoozes } = (this.known ??= this.read());
    return vigilOf(place, quietAfter, this.presence.current, snoozes);
  }

  snooze(place: Place, milliseconds: number): void {
    snooze(place, new Date(Date.now() + milliseconds), new Date());
    this.forget();
  }

  dispose(): void {
    this.watcher?.close();
    this.listener.dispose();
    this.changed.dispose();
  }

  private forget(): void {
    this.known = undefined;
    this.changed.fire();
  }

  private read(): NonNullable<Vigils['known']> {
    try {
      // Another window, or the command line, may snooze a goal too.
      mkdirSync(snoozesFolder(), { recursive: true, mode: 0o700 });
      this.watcher ??= watch(snoozesFolder(), () => this.forget()).on('error', () => this.watcher?.close());
    } catch {
      // Then theirs count from the next start.
    }
    const setting = String(vscode.workspace.getConfiguration('mosaicGoals').get('quietAfter'));
    return { quietAfter: parseSpan(setting) ?? defaultQuietAfter, snoozes: readSnoozes() };
  }
}
