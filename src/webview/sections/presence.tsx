import type { VNode } from 'preact';
import { Icon } from '../parts/marks';
import type { GoalView } from '../protocol/view';

export function Presence({ presence }: { presence: GoalView['presence'] }): VNode | null {
  const { agents = [], reach } = presence ?? {};
  if (agents.length === 0 && !reach) return null;
  return (
    <div class="presence">
      {reach && (
        <p role="status" class={reach.reached ? 'good' : agents.length > 0 ? 'warn' : 'plain'}>
          <Icon name={reach.reached ? 'check' : 'eye-closed'} /> {reach.text}.
          {agents.length > 0 && <span class="muted"> A command that was already running may still be.</span>}
        </p>
      )}
      {agents.map((agent) => (
        <p key={agent} class="muted">
          <Icon name="hubot" /> {agent}
        </p>
      ))}
    </div>
  );
}
