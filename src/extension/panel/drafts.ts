import type * as vscode from 'vscode';
import { type Drafts, type DraftsToExtension, type DraftsToPage, remainderOf } from '../../webview/protocol/drafts';

export interface KeptDrafts {
  /** Takes text that has been recorded out of its box, whether or not the page is still there. */
  sent(key: string, text: string): void;
}

/**
 * Keeps what is half typed in a page's boxes, in the editor's own storage. `scope` names the page, such as a goal's
 * folder. The page's other listener should skip the messages for which `isAboutDrafts` holds.
 */
export function keepDrafts(webview: vscode.Webview, storage: vscode.Memento, scope: string): KeptDrafts {
  const storageKey = `drafts:${scope}`;
  const stored = (): Drafts => storage.get(storageKey, {});
  const post = (message: DraftsToPage): void => void webview.postMessage(message);

  function store(key: string, text: string): void {
    const kept = Object.entries({ ...stored(), [key]: text }).filter(([, each]) => each !== '');
    void storage.update(storageKey, kept.length > 0 ? Object.fromEntries(kept) : undefined);
  }

  webview.onDidReceiveMessage((message: DraftsToExtension | undefined) => {
    if (message?.drafts === 'load') post({ drafts: 'loaded', texts: stored() });
    if (message?.drafts === 'save') store(String(message.key), String(message.text));
  });
  return {
    sent(key, text) {
      store(key, remainderOf(stored()[key] ?? '', text));
      post({ drafts: 'sent', key, text });
    },
  };
}
