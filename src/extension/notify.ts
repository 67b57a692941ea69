import * as vscode from 'vscode';
import { plainText } from './plain-text';
import type { Services } from './services';

export interface Notice {
  /** A notice takes the place of the one before it in its slot. */
  slot: string;
  /** May hold record text. */
  message: string;
  buttons?: { label: string; run(): unknown }[];
  /** Stays until it is answered or withdrawn, where others go by themselves. */
  urgent?: boolean;
  /** Asked whenever the goals change. Once it fails, the notice is withdrawn. */
  isTrue?(): boolean;
}

const answerCommand = 'mosaicGoals.answerNotice';
/** Counted while the window has the focus. Whatever still needs the person stays in the tree and the status bar. */
const lifetime = 15_000;

const shown = new Map<string, Notice & { id: number; close(): void; timer?: NodeJS.Timeout }>();
let notices = 0;

export function withdraw(slot: string): void {
  const notice = shown.get(slot);
  shown.delete(slot);
  clearTimeout(notice?.timer);
  notice?.close();
}

function timeNotices(): void {
  for (const [slot, notice] of shown) {
    if (vscode.window.state.focused && !notice.urgent) notice.timer ??= setTimeout(withdraw, lifetime, slot);
  }
}

/** A text cut short at `see [the run…` would lend its bracket to the first button's link. */
const textOf = (message: string): string => plainText(message, 500).replace(/\[(?=[^\]]*$)/g, '(');

/**
 * Shows a notification that can be taken back. The editor has no call that closes an ordinary one, so this is a
 * finished progress notification, whose buttons are links.
 */
export function notify(notice: Notice): void {
  const { slot, message, buttons = [] } = notice;
  withdraw(slot);
  const id = ++notices;
  const links = buttons.map(({ label }, index) => {
    const target = `command:${answerCommand}?${encodeURIComponent(JSON.stringify([id, index]))}`;
    return `[${plainText(label, 60).replace(/[[\]]/g, '').replaceAll(' ', '\u00a0')}](${target})`;
  });
  const closed = new Promise<void>((close) => shown.set(slot, { ...notice, id, close }));
  const title = `${textOf(message)} ${links.join(' · ')}`.trim();
  // The workbench takes a text here as the button's label. One that does not shows "Cancel", which closes it too.
  const cancellable = 'Dismiss' as unknown as boolean;
  void vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title, cancellable },
    (bar, token) => {
      bar.report({ increment: 100 });
      token.onCancellationRequested(() => shown.get(slot)?.id === id && withdraw(slot));
      return closed;
    },
  );
  timeNotices();
}

export function withdrawUntrue(): void {
  for (const [slot, { isTrue }] of shown) if (isTrue?.() === false) withdraw(slot);
}

export function registerNotices({ context }: Services): void {
  context.subscriptions.push(
    vscode.commands.registerCommand(answerCommand, (id: number, index: number) => {
      const notice = [...shown.values()].find((each) => each.id === id);
      if (notice) withdraw(notice.slot);
      return notice?.buttons?.[index]?.run();
    }),
    vscode.window.onDidChangeWindowState(timeNotices),
    { dispose: () => [...shown.keys()].forEach(withdraw) },
  );
}
