import type { VNode } from 'preact';
import type { Card } from '../protocol/overview';
import { post } from './editor';

export function GoalLink({ card: { goal, id, where, objective } }: { card: Card }): VNode {
  return (
    <span class="goal-name">
      <button class="link strong text" title={objective} onClick={() => post({ type: 'openGoal', goal })}>
        {id}
      </button>
      {where && <span class="muted text"> {where}</span>}
    </span>
  );
}
