import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { formatAge } from '../../record/model/spans';
import { type Look, stateLooks } from '../looks';
import { Badge, Icon } from '../parts/marks';
import { MeterBar, describeUse } from '../parts/meter';
import type { Card, CriteriaView } from '../protocol/overview';
import { StateBar } from '../sections/state-strip';
import { GoalLink } from './goal-link';
import type { PageProps } from './props';

const columns = ['Goal', 'State', 'Criteria', 'Budget', 'Last sign of life', 'States over time'];
const grades = ['ran', 'pinned', 'stated'] as const;
const damagedLook: Look = { label: 'Needs recovery', icon: 'warning', tone: 'bad' };

function Criteria({ criteria }: { criteria: CriteriaView }): VNode | null {
  const { total } = criteria;
  if (total === 0) return null;
  const verified = grades.reduce((sum, grade) => sum + criteria[grade], 0);
  const parts = ([...grades, 'failed'] as const).filter((part) => criteria[part] > 0);
  const remarks = parts.map((part) => (parts.length > 1 || part === 'failed' ? `${criteria[part]} ${part}` : part));
  return (
    <>
      <p>
        {verified} of {total} <span class="muted">{remarks.length > 0 ? `· ${remarks.join(', ')}` : 'verified'}</span>
      </p>
      <div class="bar grades" aria-hidden="true">
        {parts.map((part) => (
          <span class={part} style={{ width: `${(100 * criteria[part]) / total}%` }} />
        ))}
      </div>
    </>
  );
}

function Row({ card, minute }: { card: Card; minute: number }): VNode {
  // A write to one goal must not draw hundreds of others again.
  return useMemo(() => {
    const { objective, state, damaged, criteria, meter, branch, agent, lastSign, spans } = card;
    return (
      <div role="row" class="goal-row">
        <div role="rowheader">
          <GoalLink card={card} />
          <p class="muted clipped" title={objective}>
            {objective}
          </p>
        </div>
        <div role="cell">
          <Badge look={damaged ? damagedLook : stateLooks[state]} />
        </div>
        <div role="cell">
          <Criteria criteria={criteria} />
        </div>
        <div role="cell">
          {meter && (
            <>
              <p class="clipped">{describeUse(meter)}</p>
              <MeterBar meter={meter} />
            </>
          )}
        </div>
        <div role="cell">
          <p class="clipped" title={agent}>
            {lastSign !== undefined && formatAge(lastSign, new Date())}{' '}
            <span class="muted">{agent && `· ${agent}`}</span>
          </p>
          {branch && (
            <p class="muted clipped" title={`Branch ${branch}`}>
              <Icon name="git-branch" /> {branch}
            </p>
          )}
        </div>
        <div role="cell">
          <StateBar spans={spans} />
        </div>
      </div>
    );
  }, [card, minute]);
}

export function Rows({ cards, minute }: PageProps): VNode {
  const [withClosed, setWithClosed] = useState(false);
  const open = cards.filter(({ closed }) => !closed);
  const closed = cards.length - open.length;
  const shown = withClosed ? cards : open;
  return (
    <section class="section" aria-label="Goals">
      {shown.length > 0 && (
        <div role="table" aria-label="Goals">
          <div role="row" class="goal-row head">
            {columns.map((column) => (
              <div role="columnheader">{column}</div>
            ))}
          </div>
          {shown.map((card) => (
            <Row key={card.goal} card={card} minute={minute} />
          ))}
        </div>
      )}
      {closed > 0 && (
        <button class="link" aria-expanded={withClosed} onClick={() => setWithClosed(!withClosed)}>
          {withClosed ? 'Hide' : 'Show'} {closed} closed {closed === 1 ? 'goal' : 'goals'}
        </button>
      )}
    </section>
  );
}
