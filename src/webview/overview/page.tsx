import type { VNode } from 'preact';
import { Icon } from '../parts/marks';
import type { Card } from '../protocol/overview';
import { Changes } from './changes';
import { post } from './editor';
import { Needs } from './needs';
import type { PageProps } from './props';
import { Rows } from './rows';

function describeCounts(cards: Card[]): string {
  const counts = new Map<string, number>();
  for (const { closed, damaged, state } of cards) {
    const word = damaged ? 'to recover' : closed ? 'closed' : state;
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return [...counts].map(([word, count]) => `${count} ${word}`).join(' · ');
}

function CommandButton({ name, icon, label }: { name: 'create' | 'pauseAll'; icon: string; label: string }): VNode {
  return (
    <button class="button" onClick={() => post({ type: 'command', name })}>
      <Icon name={icon} />
      {label}
    </button>
  );
}

export function OverviewPage(props: PageProps): VNode {
  const { cards, partial, readOnly } = props;
  return (
    <>
      <header>
        <div class="identity">
          <h1>Overview</h1>
          <span class="counts muted">{partial ? 'Reading goals…' : describeCounts(cards)}</span>
        </div>
        {!readOnly && (
          <div class="buttons">
            {cards.some(({ state }) => state === 'active') && (
              <CommandButton name="pauseAll" icon="debug-pause" label="Pause All" />
            )}
            <CommandButton name="create" icon="add" label="New Goal" />
          </div>
        )}
      </header>
      <main class="columns">
        {readOnly && (
          <p class="notice plain">
            <Icon name="shield" /> Read-only in Restricted Mode. Trust this workspace to act on its goals.
          </p>
        )}
        {cards.length === 0 && !partial ? (
          <p class="muted">This workspace has no goals yet.</p>
        ) : (
          <>
            <Needs {...props} />
            <Changes {...props} />
            <Rows {...props} />
          </>
        )}
      </main>
    </>
  );
}
