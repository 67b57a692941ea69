import * as vscode from 'vscode';
import { plainText } from './plain-text';
import type { Services } from './services';

/** What keeps one page in step, and carries out what it asks. */
export interface PageHost {
  receive(message: unknown): Promise<unknown>;
}

interface SinglePage {
  viewType: string;
  title: string;
  options?: vscode.WebviewPanelOptions;
  /** Called with the first page, so that its code does not slow activation. */
  load(): Promise<(panel: vscode.WebviewPanel) => PageHost>;
}

/** Registers a page of which a window has at most one, and returns the function that shows it. */
export function registerSinglePage({ context, log }: Services, page: SinglePage): () => Promise<void> {
  const { viewType, title, options } = page;
  let open: vscode.WebviewPanel | undefined;

  async function attach(panel: vscode.WebviewPanel): Promise<void> {
    open = panel;
    panel.onDidDispose(() => (open = undefined));
    panel.iconPath = vscode.Uri.joinPath(context.extensionUri, 'media', 'icon.png');
    const start = await page.load();
    if (open !== panel) return;
    const host = start(panel);
    panel.webview.onDidReceiveMessage((message: unknown) =>
      host.receive(message).catch((error: Error) => {
        log.error(error);
        void vscode.window.showErrorMessage(plainText(`${title} could not do that: ${error.message}`));
      }),
    );
  }

  context.subscriptions.push(
    vscode.window.registerWebviewPanelSerializer(viewType, {
      async deserializeWebviewPanel(panel) {
        // A background tab is restored only when it is shown, and by then the page may have been opened again.
        if (!open) return attach(panel);
        panel.dispose();
        open.reveal();
      },
    }),
  );
  return async () =>
    open ? open.reveal() : attach(vscode.window.createWebviewPanel(viewType, title, vscode.ViewColumn.Active, options));
}
