import * as vscode from 'vscode';
import { followedCheckout, type GoalIndex } from '../../record';
import type { Services } from '../services';

const quietMs = 150;
/** While a build writes without a break, git gets no more than about a fifth of the time. */
const restFactor = 4;

/** Git's own files, and records, which the index watches itself. Neither is part of any evidence. */
const isBookkeeping = (path: string): boolean => /\/(?:\.git(?:\/|$)|work\/goals\/)/.test(path);

/** Has the index judge its evidence again once the files of one checkout have changed. */
class Follower implements vscode.Disposable {
  private readonly watcher: vscode.FileSystemWatcher;
  private timer?: NodeJS.Timeout;
  private isLooking = false;
  private hasChanged = false;

  constructor(
    private readonly goals: GoalIndex,
    private readonly checkout: string,
  ) {
    const top = vscode.Uri.file(checkout);
    this.watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(top, '**/*'));
    for (const event of [this.watcher.onDidChange, this.watcher.onDidCreate, this.watcher.onDidDelete])
      event(({ path }) => isBookkeeping(path.slice(top.path.length)) || this.noteChange());
    // Covers the time between the first look and the start of the watch.
    this.noteChange(2000);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.hasChanged = false;
    this.watcher.dispose();
  }

  private noteChange(delay = quietMs): void {
    this.hasChanged = true;
    if (!this.isLooking) this.timer ??= setTimeout(() => void this.look(), delay);
  }

  private async look(): Promise<void> {
    const started = performance.now();
    [this.timer, this.hasChanged, this.isLooking] = [undefined, false, true];
    await this.goals.lookAgainAt(this.checkout);
    this.isLooking = false;
    if (this.hasChanged) this.noteChange(Math.max(quietMs, Math.min(5000, (performance.now() - started) * restFactor)));
  }
}

/** Watches a checkout only while some goal's evidence is about many of its files. */
export function followCheckouts({ context, goals }: Services): void {
  const checkoutOf = new Map<string, string>();
  const followers = new Map<string, Follower>();
  context.subscriptions.push(
    goals.onChange(({ changed, removed }) => {
      for (const folder of removed) checkoutOf.delete(folder);
      for (const goal of changed) {
        const checkout = followedCheckout(goal);
        if (checkout) checkoutOf.set(goal.place.folder, checkout);
        else checkoutOf.delete(goal.place.folder);
      }
      const wanted = new Set(checkoutOf.values());
      for (const [checkout, follower] of followers)
        if (!wanted.has(checkout) && followers.delete(checkout)) follower.dispose();
      for (const checkout of wanted)
        if (!followers.has(checkout)) followers.set(checkout, new Follower(goals, checkout));
    }),
    { dispose: () => followers.forEach((follower) => follower.dispose()) },
  );
}
