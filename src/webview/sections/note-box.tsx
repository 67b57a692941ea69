import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useDraft } from '../drafts';
import { sendDraft } from '../host';
import { Icon } from '../parts/marks';

/** Stays for as long as it is in use, even when the goal stops taking notes: sending then says why not. */
export function NoteBox({ offered }: { offered: boolean }): VNode | null {
  const [draft, setDraft] = useDraft('note');
  const [focused, setFocused] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const sending = useRef(false);
  if (!offered && !draft && !focused) return null;
  const ready = draft.trim() !== '';

  async function send(): Promise<void> {
    if (!ready || sending.current) return;
    sending.current = true;
    setRefusal(undefined);
    setRefusal(await sendDraft('note', draft, { action: 'note', input: { text: draft } }));
    sending.current = false;
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    void send();
  }

  return (
    <div class="note-box">
      <textarea
        aria-label="Note"
        placeholder="Leave a note in the history"
        value={draft}
        onInput={({ currentTarget }) => {
          setRefusal(undefined);
          setDraft(currentTarget.value);
        }}
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
        onKeyDown={onKeyDown}
      />
      <button class="button secondary" title="Ctrl+Enter or ⌘Enter" aria-disabled={!ready} onClick={send}>
        Add Note
      </button>
      {refusal && (
        <p class="refusal" role="alert">
          <Icon name="warning" /> The note was not added. {refusal}
        </p>
      )}
    </div>
  );
}
