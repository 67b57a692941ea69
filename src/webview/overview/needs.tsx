import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { AnswerBox } from '../parts/answer-box';
import { Icon } from '../parts/marks';
import type { Card, NeedView } from '../protocol/overview';
import { post, sendAnswer } from './editor';
import { GoalLink } from './goal-link';
import type { PageProps } from './props';

function Need({ card, need }: { card: Card; need: NeedView }): VNode {
  const { key, icon, title, why, remedies, takesText } = need;
  const target = { goal: card.goal, key };
  const draftKey = `${card.goal} ${key}`;
  const buttons = remedies.map((label) => (
    // The second click of a double click could land on the item that takes this one's place.
    <button
      key={label}
      class="button small"
      onClick={({ detail }) => detail < 2 && post({ type: 'remedy', ...target, label })}
    >
      {label}
    </button>
  ));
  return (
    <li class="need" tabIndex={-1} aria-label={`${card.id}: ${title}`}>
      <Icon name={icon} />
      <div class="call">
        <div>
          <GoalLink card={card} /> <b>{title}</b>
          <p class="text">{why}</p>
        </div>
        <div class="buttons">
          {buttons}
          {takesText && (
            <AnswerBox
              draftKey={draftKey}
              subject={card.id}
              send={(text) => sendAnswer({ ...target, draftKey, text })}
            />
          )}
        </div>
      </div>
    </li>
  );
}

export function Needs({ cards, partial }: PageProps): VNode {
  const needs = cards.flatMap((card) => card.needs.map((need) => ({ card, need })));
  const section = useRef<HTMLElement>(null);
  const items = (): HTMLElement[] => [...(section.current?.querySelectorAll<HTMLElement>('.need') ?? [])];
  const focused = (): number => items().findIndex((item) => item.contains(document.activeElement));

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || (event.target instanceof HTMLTextAreaElement && event.target.value !== '')) return;
    event.preventDefault();
    items()[focused() + step]?.focus();
  }

  const idle = needs.length === 0;
  return (
    <section ref={section} class={idle ? 'notice good' : 'notice warn'} aria-label="Needs you">
      <div class="notice-head">
        <h2>
          <Icon name={idle ? 'check' : 'bell-dot'} />
          {idle && !partial ? 'Nothing needs you' : 'Needs you'}
        </h2>
        <span class="summary" role="status">
          {!idle && !partial && `${needs.length} to settle`}
        </span>
      </div>
      <ul onKeyDown={onKeyDown}>
        {needs
          .sort((a, b) => a.need.rank - b.need.rank)
          .map(({ card, need }) => (
            <Need key={`${card.goal} ${need.key}`} card={card} need={need} />
          ))}
      </ul>
    </section>
  );
}
