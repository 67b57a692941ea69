import { editor } from '../editor-api';
import type { FromOverview, OverviewUpdate, ToOverview } from '../protocol/overview';

export const post = (message: FromOverview): void => editor.postMessage(message);

const sending = new Map<number, (refusal?: string) => void>();
let requests = Date.now();

/** Resolves to why the answer was refused, if it was. */
export function sendAnswer(answer: {
  goal: string;
  key: string;
  draftKey: string;
  text: string;
}): Promise<string | undefined> {
  const request = ++requests;
  post({ type: 'answer', request, ...answer });
  return new Promise((resolve) => sending.set(request, resolve));
}

export function listen(show: (update: OverviewUpdate) => void): void {
  addEventListener('message', ({ data: message }: MessageEvent<ToOverview>) => {
    if (message.type === 'update') show(message);
    if (message.type !== 'sent') return;
    sending.get(message.request)?.(message.refusal);
    sending.delete(message.request);
  });
}
