import * as vscode from 'vscode';
import { asksForWords, digestText, rowOf, urgencyOf } from '../../record';
import { isAboutDrafts } from '../../webview/protocol/drafts';
import {
  type FromOverview,
  fromOverviewSchema,
  type OverviewUpdate,
  type ToOverview,
} from '../../webview/protocol/overview';
import { loadInlinePage } from '../inline-page';
import { remediesFor, type Remedy } from '../needs-you/resolve';
import type { Overview, Summary } from '../overview';
import { keepDrafts, type KeptDrafts } from '../panel/drafts';
import { sendTyped } from '../send-typed';
import type { Services } from '../services';
import type { PageHost } from '../single-page';
import { cardOf, orderOf } from './card';
import { LastLook } from './last-look';

/** More needs, changes or rows than a screen holds. */
const screenful = 16;

/** Keeps the Overview in step. Only the cards of goals that changed are worked out and sent again. */
export class OverviewPage implements PageHost {
  private readonly lastLook: LastLook;
  /** The goals as the page shows them, which is what the person acts on. */
  private readonly shown = new Map<string, Summary>();
  private readonly outdated = new Set<string>();
  private readonly drafts: KeptDrafts;
  private ready = false;
  private closed = false;

  constructor(
    private readonly services: Services,
    private readonly overview: Overview,
    private readonly panel: vscode.WebviewPanel,
  ) {
    this.lastLook = new LastLook(services.context.workspaceState);
    this.drafts = keepDrafts(panel.webview, services.context.workspaceState, 'overview');
    const first = { ...this.update(this.firstScreen()), partial: true };
    loadInlinePage(panel.webview, services.context.extensionUri, {
      bundle: 'overview',
      title: 'Goals Overview',
      first,
    });

    const listeners = vscode.Disposable.from(
      overview.onChange(({ goals }) => this.refresh(goals.map(({ folder }) => folder))),
      services.presence.onDidChange(() => this.refreshAll()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.refreshAll()),
      // The strips of states end at the present, which has moved on while the page was hidden.
      panel.onDidChangeViewState(() => this.refreshAll()),
    );
    panel.onDidDispose(() => {
      this.closed = true;
      listeners.dispose();
    });
    void services.goals.whenLoaded().then(() => this.refresh([]));
  }

  async receive(data: unknown): Promise<unknown> {
    if (isAboutDrafts(data)) return;
    const message = fromOverviewSchema.parse(data);
    switch (message.type) {
      case 'ready':
        this.ready = true;
        return this.refreshAll();
      case 'remedy':
        // The command does the asking, the refusing and the check of workspace trust.
        return this.remediesOf(message)
          .find(({ label }) => label === message.label)
          ?.run();
      case 'answer':
        return this.answer(message);
      case 'openGoal':
        return vscode.commands.executeCommand('mosaicGoals.openGoal', { goal: message.goal });
      case 'command':
        return vscode.commands.executeCommand(`mosaicGoals.${message.name}`);
      case 'copyChanges':
        return this.copyChanges();
      case 'markSeen':
        this.lastLook.markSeen();
        return this.refreshAll();
    }
  }

  private sorted(): Summary[] {
    const keyed = [...this.overview.summaries.values()].map((summary) => ({ summary, order: orderOf(summary) }));
    return keyed.sort((a, b) => (a.order < b.order ? -1 : 1)).map(({ summary }) => summary);
  }

  /** What the page opens with, as part of its text. The rest follows once it is drawn. */
  private firstScreen(): Summary[] {
    const all = this.sorted();
    const urgency = ({ attention }: Summary): number => Math.min(...attention.map(urgencyOf));
    const needing = all.filter(({ attention }) => attention.length > 0).sort((a, b) => urgency(a) - urgency(b));
    if (needing.length >= screenful) return needing.slice(0, screenful);
    const changed = all.filter(({ goal }) => this.lastLook.changesOf(goal).length > 0);
    return [...new Set([...needing, ...changed.slice(0, screenful), ...all.slice(0, screenful)])];
  }

  private update(summaries: Summary[]): OverviewUpdate {
    const { goals, presence } = this.services;
    const now = new Date();
    for (const summary of summaries) this.shown.set(summary.goal.place.folder, summary);
    return {
      cards: summaries.map((summary) => cardOf(summary, this.lastLook, presence.current, now)),
      removed: [],
      replaces: false,
      partial: goals.progress.loaded < goals.progress.total,
      since: this.lastLook.since,
      readOnly: !vscode.workspace.isTrusted,
    };
  }

  private refreshAll(): void {
    this.refresh([...this.shown.keys(), ...this.overview.summaries.keys()], true);
  }

  private refresh(folders: string[], replaces = false): void {
    for (const folder of folders) this.outdated.add(folder);
    if (this.closed || !this.ready || !this.panel.visible) return;
    const { summaries } = this.overview;
    const current = [...this.outdated].flatMap((folder) => summaries.get(folder) ?? []);
    const removed = [...this.outdated].filter((folder) => !summaries.has(folder));
    this.outdated.clear();
    for (const folder of removed) this.shown.delete(folder);
    this.post({ type: 'update', ...this.update(current), removed, replaces });
    this.lastLook.look(
      current.filter(({ standing }) => standing !== 'recovery').map(({ goal }) => goal),
      removed,
    );
  }

  private post(message: ToOverview): void {
    if (!this.closed) void this.panel.webview.postMessage(message);
  }

  private remediesOf({ goal: folder, key }: { goal: string; key: string }): Remedy[] {
    const summary = this.shown.get(folder);
    const reason = summary?.attention.find((each) => each.key === key);
    return summary && reason ? remediesFor(summary.goal, reason) : [];
  }

  private async answer(message: Extract<FromOverview, { type: 'answer' }>): Promise<void> {
    const { request, goal, draftKey, text } = message;
    const step = this.remediesOf(message).find(({ step }) => step && asksForWords(step))?.step;
    let refusal: string | undefined = step ? 'The log has the cause.' : 'The question is no longer open.';
    try {
      if (step) refusal = await sendTyped(this.services, goal, { ...step, input: { ...step.input, text } });
      if (refusal === undefined) this.drafts.sent(draftKey, text);
    } finally {
      this.post({ type: 'sent', request, refusal });
    }
  }

  private async copyChanges(): Promise<void> {
    const goals = this.sorted().flatMap(({ goal, attention }) => {
      const lines = this.lastLook.changesOf(goal);
      const needsYou = [...new Set(attention.map(({ title }) => title))];
      return lines.length > 0 ? { ...rowOf(goal), goal: goal.id, needsYou, lines } : [];
    });
    await vscode.env.clipboard.writeText(digestText(goals, new Date(this.lastLook.since)));
    vscode.window.setStatusBarMessage('$(copy) Copied the digest', 5000);
  }
}
