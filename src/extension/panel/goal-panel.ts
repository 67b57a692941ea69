import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Goal, Outcome } from '../../record';
import { isAboutDrafts } from '../../webview/protocol/drafts';
import {
  savedStateSchema,
  type Selection,
  type ToExtension,
  toExtensionSchema,
  type ToWebview,
} from '../../webview/protocol/messages';
import type { GoalArgument } from '../choose-goal';
import { dialogsShown } from '../commands/dialogs';
import { loadInlinePage } from '../inline-page';
import { openLocation } from '../open-location';
import type { Overview } from '../overview';
import { plainText } from '../plain-text';
import { sendTyped } from '../send-typed';
import type { Services } from '../services';
import { keepDrafts, type KeptDrafts } from './drafts';
import { followPointer } from './follow-pointer';
import { LastLook } from './last-look';
import { presentationOf } from './view/context';
import { goalView } from './view/goal';

/** The goal of a panel that the editor restores. */
export const savedFolder = (state: unknown): string | undefined => savedStateSchema.safeParse(state).data?.folder;

/** Keeps one webview in step with one goal, and carries out what it asks. */
export class GoalPanel {
  private readonly lastLook: LastLook;
  private readonly drafts: KeptDrafts;
  /** Kept apart from the panel, which throws when asked for it once it is closed. */
  private readonly webview: vscode.Webview;
  /** Absent until the webview is ready. */
  private selection?: Selection;
  private visible = false;
  private posted = '';

  constructor(
    private readonly services: Services,
    private readonly overview: Overview,
    private readonly folder: string,
    private readonly panel: vscode.WebviewPanel,
  ) {
    this.lastLook = new LastLook(services.context.workspaceState, folder);
    this.webview = panel.webview;
    this.drafts = keepDrafts(panel.webview, services.context.workspaceState, folder);
    panel.iconPath = vscode.Uri.joinPath(services.context.extensionUri, 'media', 'icon.png');
    panel.webview.onDidReceiveMessage((message: unknown) => {
      if (isAboutDrafts(message)) return;
      this.receive(message).catch((error: Error) => {
        services.log.error(error);
        void vscode.window.showErrorMessage(plainText(`The goal panel could not do that: ${error.message}`));
      });
    });
    panel.onDidChangeViewState(() => this.noteViewState(panel));
    panel.onDidDispose(() => this.noteViewState({ active: false, visible: false }));
    this.noteViewState(panel);
    loadInlinePage(panel.webview, services.context.extensionUri, { bundle: 'webview', title: 'Goal', first: folder });
  }

  reveal(): void {
    this.panel.reveal();
  }

  update(): void {
    const { selection } = this;
    if (!selection || !this.visible) return;
    const { goals } = this.services;
    const goal = goals.get(this.folder);
    if (!goal) {
      void goals.whenLoaded().then(() => {
        if (this.visible && !goals.get(this.folder)) this.show({ type: 'gone', name: basename(this.folder) });
      });
      return;
    }
    const now = new Date();
    const { reasons: attention, presence } = this.overview.summaries.get(this.folder) ?? {};
    const seen = this.lastLook.look(goal, now);
    this.show({
      type: 'goal',
      view: goalView(goal, { now, seen, selection, readOnly: !vscode.workspace.isTrusted, attention, presence }),
    });
  }

  private show(message: ToWebview): void {
    const text = JSON.stringify(message);
    if (text !== this.posted) void this.webview.postMessage(message);
    this.posted = text;
  }

  private noteViewState({ active, visible }: { active: boolean; visible: boolean }): void {
    const { inView } = this.services;
    if (active) inView.panel = this.folder;
    else if (inView.panel === this.folder) inView.panel = undefined;
    if (visible === this.visible) return;
    this.visible = visible;
    if (!visible) this.lastLook.lookAway(new Date());
    this.update();
  }

  private async receive(data: unknown): Promise<void> {
    const message = toExtensionSchema.parse(data);
    if (message.type === 'ready') this.posted = '';
    if (message.type === 'ready' || message.type === 'select') {
      this.selection = message.selection;
      return this.update();
    }
    if (message.type === 'run') return this.run(message);
    if (message.type === 'send') return this.send(message);
    const goal = this.services.goals.get(this.folder);
    if (!goal) return;
    switch (message.type) {
      case 'open':
        return isOwnFile(goal, message.location.file) ? openLocation(goal, message.location) : undefined;
      case 'follow':
        return followPointer(goal, message.target);
      case 'copyResumePrompt':
        return vscode.commands.executeCommand('mosaicGoals.copyResumePrompt', { goal: this.folder });
      case 'markSeen':
        this.lastLook.markSeen();
        return this.update();
    }
  }

  /** The command does the asking, the refusing and the check of workspace trust. */
  private async run({ step: { action, input, ask }, revision }: Extract<ToExtension, { type: 'run' }>): Promise<void> {
    if (!presentationOf(action)) throw new Error(`there is no action called "${action}".`);
    const argument: GoalArgument = { goal: this.folder, input, ask, expectRevision: revision ?? undefined };
    const dialogs = dialogsShown();
    const outcome = await vscode.commands.executeCommand<Outcome | undefined>(`mosaicGoals.${action}`, argument);
    // A dialog gives the focus back to the frame around the page, where keys go nowhere. A terminal may keep it.
    const usedTerminal = action === 'recheck' || (outcome?.ok && outcome.run);
    if (dialogsShown() > dialogs && !usedTerminal)
      await vscode.commands.executeCommand('workbench.action.focusActiveEditorGroup');
  }

  private async send({ request, step, key, text }: Extract<ToExtension, { type: 'send' }>): Promise<void> {
    let refusal: string | undefined = 'The log has the cause.';
    try {
      refusal = await sendTyped(this.services, this.folder, step);
      if (refusal === undefined) this.drafts.sent(key, text);
    } finally {
      void this.webview.postMessage({ type: 'sent', request, refusal } satisfies ToWebview);
    }
  }
}

const isOwnFile = (goal: Goal, file: string): boolean => Object.values(goal.files).includes(file);
