import { useLayoutEffect, useState } from 'preact/hooks';
import { editor } from './editor-api';
import { type DraftsToExtension, type DraftsToPage, remainderOf } from './protocol/drafts';

const texts = new Map<string, string>();
const boxes = new Set<() => void>();
const post = (message: DraftsToExtension): void => editor.postMessage(message);

export const draftOf = (key: string): string => texts.get(key) ?? '';

export function setDraft(key: string, text: string): void {
  texts.set(key, text);
  post({ drafts: 'save', key, text });
  for (const redraw of boxes) redraw();
}

/** Fetches what the extension kept for this page. Call it once, and draw the page when it resolves. */
export function loadDrafts(): Promise<void> {
  return new Promise((resolve) => {
    addEventListener('message', ({ data }: MessageEvent<DraftsToPage | undefined>) => {
      if (data?.drafts === 'sent') setDraft(data.key, remainderOf(draftOf(data.key), data.text));
      if (data?.drafts !== 'loaded') return;
      for (const [key, text] of Object.entries(data.texts)) texts.set(key, text);
      resolve();
    });
    post({ drafts: 'load' });
  });
}

/** The text of a box. The extension keeps it, so it outlives the box, the tab and the window. */
export function useDraft(key: string): [string, (text: string) => void] {
  const [, setShown] = useState(draftOf(key));
  useLayoutEffect(() => {
    const redraw = (): void => setShown(draftOf(key));
    boxes.add(redraw);
    return () => boxes.delete(redraw);
  }, [key]);
  return [draftOf(key), (text) => setDraft(key, text)];
}
