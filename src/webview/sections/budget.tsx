import type { VNode } from 'preact';
import { formatNumber } from '../format';
import { OpenButton, StepButtons } from '../parts/buttons';
import { Badge } from '../parts/marks';
import { describeUse, MeterBar } from '../parts/meter';
import { Section } from '../parts/section';
import { Text } from '../parts/text';
import type { GoalView, MeterView } from '../protocol/view';

function Meter({ meter }: { meter: MeterView }): VNode {
  const { unit, limit, consumed, remaining, usedUp } = meter;
  const left = usedUp ? (
    <Badge look={{ label: 'Used up', icon: 'warning', tone: 'bad' }} />
  ) : (
    <span class="muted">{formatNumber(remaining)} left</span>
  );
  if (limit === undefined || consumed === undefined) {
    return (
      <p class="meter-label">
        <span>{unit || 'Remaining'}</span>
        {left}
      </p>
    );
  }
  return (
    <div class="meter">
      <p class="meter-label">
        <span>{describeUse(meter)}</span>
        {left}
      </p>
      <MeterBar meter={meter} />
    </div>
  );
}

export function Budget({ budget }: Pick<GoalView, 'budget'>): VNode | null {
  if (!budget) return null;
  return (
    <Section
      title="Budget"
      summary={budget.meters.length === 0 && 'not enforced'}
      tools={<OpenButton location={budget.location} />}
    >
      {budget.meters.map((meter) => (
        <Meter key={meter.unit} meter={meter} />
      ))}
      {budget.text.length > 0 && (
        <p>
          <Text text={budget.text} />
        </p>
      )}
      <StepButtons buttons={budget.buttons} />
    </Section>
  );
}
