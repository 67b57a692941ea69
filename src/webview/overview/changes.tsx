import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatAge } from '../../record/model/spans';
import { Icon } from '../parts/marks';
import { post } from './editor';
import { GoalLink } from './goal-link';
import type { PageProps } from './props';

const title = 'Changed since you last looked';
const shownAtFirst = 6;

export function Changes({ cards, since }: PageProps): VNode | null {
  const [all, setAll] = useState(false);
  const changed = cards.filter(({ changes }) => changes.length > 0);
  if (changed.length === 0) return null;
  const tool = (label: string, icon: string, type: 'copyChanges' | 'markSeen'): VNode => (
    <button class="icon-button" title={label} aria-label={label} onClick={() => post({ type })}>
      <Icon name={icon} />
    </button>
  );
  return (
    <section class="notice info" aria-label={title}>
      <div class="notice-head">
        <h2>
          <Icon name="history" />
          {title}
        </h2>
        <span class="summary">{formatAge(since, new Date())}</span>
        <span class="tools">
          {tool('Copy as a digest', 'copy', 'copyChanges')}
          {tool('Mark as seen', 'close', 'markSeen')}
        </span>
      </div>
      <ul class="news">
        {changed.slice(0, all ? undefined : shownAtFirst).map((card) => (
          <li key={card.goal}>
            <GoalLink card={card} />
            <span class="text">{card.changes.join(' ')}</span>
          </li>
        ))}
      </ul>
      {changed.length > shownAtFirst && (
        <button class="link" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? 'Show fewer' : `Show ${changed.length - shownAtFirst} more`}
        </button>
      )}
    </section>
  );
}
