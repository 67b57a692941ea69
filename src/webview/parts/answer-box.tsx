import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useDraft } from '../drafts';
import { Icon } from './marks';

interface AnswerBoxProps {
  /** Names the draft, which outlives the box. */
  draftKey: string;
  /** Tells a screen reader which of several boxes this is. */
  subject: string;
  /** Resolves to why the answer was refused, if it was. */
  send(text: string): Promise<string | undefined>;
}

export function AnswerBox({ draftKey, subject, send }: AnswerBoxProps): VNode {
  const [draft, setDraft] = useDraft(draftKey);
  const [refusal, setRefusal] = useState<string>();
  const sending = useRef(false);
  const ready = draft.trim() !== '';

  async function submit(): Promise<void> {
    if (!ready || sending.current) return;
    sending.current = true;
    setRefusal(undefined);
    setRefusal(await send(draft));
    sending.current = false;
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    void submit();
  }

  return (
    <div class="answer-box">
      <textarea
        aria-label={`Your answer to ${subject}`}
        placeholder="Answer in your own words"
        value={draft}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {ready && (
        <button class="button small primary" title="Enter. Shift+Enter starts a new line." onClick={submit}>
          Answer
        </button>
      )}
      {refusal && ready && (
        <p class="refusal" role="alert">
          <Icon name="warning" /> The answer was not recorded. {refusal}
        </p>
      )}
    </div>
  );
}
