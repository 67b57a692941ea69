/** Half-typed text by the name of its box. */
export type Drafts = Record<string, string>;

/** Any page may send these, beside its own messages. */
export type DraftsToExtension = { drafts: 'load' } | { drafts: 'save'; key: string; text: string };

export type DraftsToPage = { drafts: 'loaded'; texts: Drafts } | { drafts: 'sent'; key: string; text: string };

export const isAboutDrafts = (message: unknown): boolean =>
  typeof message === 'object' && message !== null && 'drafts' in message;

/** What stays in a box once `sent` is recorded: whatever was typed while it was on its way. */
export const remainderOf = (draft: string, sent: string): string =>
  draft.startsWith(sent) ? draft.slice(sent.length) : draft;
