import type { VNode } from 'preact';
import type { State } from '../../record';
import { formatSpan } from '../../record/model/spans';
import { stateLooks } from '../looks';
import { Icon } from '../parts/marks';
import type { SpanView } from '../protocol/view';

const describe = ({ state, milliseconds }: SpanView): string =>
  `${stateLooks[state].label} for ${formatSpan(milliseconds)}`;

export function StateBar({ spans }: { spans: SpanView[] }): VNode | null {
  if (spans.length === 0) return null;
  return (
    <div class="strip-bar" role="img" aria-label={spans.slice(-5).map(describe).join(', then ')}>
      {spans.map((span) => (
        <span
          class={stateLooks[span.state].tone}
          style={{ flexGrow: String(span.milliseconds) }}
          title={describe(span)}
        >
          <Icon name={stateLooks[span.state].icon} />
        </span>
      ))}
    </div>
  );
}

export function StateStrip({ spans }: { spans: SpanView[] }): VNode | null {
  if (spans.length === 0) return null;
  const totals = new Map<State, number>();
  for (const { state, milliseconds } of spans) totals.set(state, (totals.get(state) ?? 0) + milliseconds);
  return (
    <figure class="strip" aria-label="Time in each state">
      <StateBar spans={spans} />
      <ul class="legend">
        {[...totals].map(([state, milliseconds]) => (
          <li key={state} class={stateLooks[state].tone}>
            <Icon name={stateLooks[state].icon} />
            {stateLooks[state].label} <span class="muted">{formatSpan(milliseconds)}</span>
          </li>
        ))}
      </ul>
    </figure>
  );
}
