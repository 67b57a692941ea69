import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from '../parts/marks';
import type { Created } from '../protocol/new-goal';
import { post } from './editor';

export function Done({ created, copied }: { created: Created; copied: boolean }): VNode {
  const copy = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => copy.current?.focus(), []);
  return (
    <main class="form">
      <h1>{created.id} is ready for an agent</h1>
      <p>
        Its record is in <code>{created.path}</code>. No agent was started: paste this prompt to yours.
      </p>
      <div class="buttons">
        <button ref={copy} class="button primary" onClick={() => post({ type: 'copyPrompt' })}>
          <Icon name={copied ? 'check' : 'copy'} />
          Copy Prompt for Agent
        </button>
        <button class="button" onClick={() => post({ type: 'openGoal', goal: created.goal })}>
          Open Goal
        </button>
        <button class="button" onClick={() => post({ type: 'startOver' })}>
          Create Another
        </button>
        <span class="muted" role="status">
          {copied && 'Copied.'}
        </span>
      </div>
      <pre class="prompt text">{created.prompt}</pre>
    </main>
  );
}
