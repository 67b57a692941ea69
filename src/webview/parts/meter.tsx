import type { VNode } from 'preact';
import { formatNumber } from '../format';
import type { MeterView } from '../protocol/view';

export const describeUse = ({ consumed = 0, limit = 0, unit }: MeterView): string =>
  `${formatNumber(consumed)} of ${formatNumber(limit)} ${unit}`.trim();

export function MeterBar({ meter }: { meter: MeterView }): VNode {
  const { consumed = 0, limit = 0, usedUp } = meter;
  const percent = limit > 0 ? Math.min(100, (100 * consumed) / limit) : 100;
  return (
    <div
      class={usedUp ? 'bar bad' : 'bar info'}
      role="meter"
      aria-label="Budget used"
      aria-valuenow={Math.round(percent)}
      aria-valuetext={describeUse(meter)}
    >
      <span style={{ width: `${percent}%` }} />
    </div>
  );
}
