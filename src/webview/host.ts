import { useState } from 'preact/hooks';
import { editor } from './editor-api';
import { isAboutDrafts } from './protocol/drafts';
import {
  type SavedState,
  savedStateSchema,
  type ToExtension,
  type ToWebview,
  toWebviewSchema,
} from './protocol/messages';
import type { StepView } from './protocol/view';

export const post = (message: ToExtension): void => editor.postMessage(message);

export const saved = savedStateSchema.safeParse(editor.getState()).data ?? savedStateSchema.parse({});
export const save = (change: Partial<SavedState>): void => editor.setState(Object.assign(saved, change));

/** State that outlives the page. */
export function useSaved<K extends keyof SavedState>(key: K): [SavedState[K], (value: SavedState[K]) => void] {
  const [value, setValue] = useState(saved[key]);
  return [
    value,
    (next) => {
      save({ [key]: next });
      setValue(next);
    },
  ];
}

const sending = new Map<number, (refusal?: string) => void>();
let requests = Date.now();

/** Runs a step on the revision that is on screen. The editor asks what is missing, and explains a refusal. */
export function run({ action, input, ask }: StepView, revision: number | null): void {
  post({ type: 'run', step: { action, input, ask }, revision });
}

/** Records the text of a box with no dialog, and resolves to why that was refused, if it was. */
export function sendDraft(key: string, text: string, step: StepView): Promise<string | undefined> {
  const request = ++requests;
  post({ type: 'send', request, step, key, text });
  return new Promise((resolve) => sending.set(request, resolve));
}

/** `show` gets undefined for a message that is not valid, so that an outdated page is never left standing. */
export function connect(show: (message: Exclude<ToWebview, { type: 'sent' }> | undefined) => void): void {
  addEventListener('message', ({ data }) => {
    if (isAboutDrafts(data)) return;
    const { data: message, error } = toWebviewSchema.safeParse(data);
    if (error) console.error(error);
    if (message?.type !== 'sent') return show(message);
    sending.get(message.request)?.(message.refusal);
    sending.delete(message.request);
  });
  post({ type: 'ready', selection: saved.selection });
}
