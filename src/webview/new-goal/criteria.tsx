import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from '../parts/marks';
import type { GoalDraft } from '../protocol/new-goal';
import { Fault } from './field';

type Criteria = GoalDraft['criteria'];

export function CriteriaField(props: { criteria: Criteria; fault?: string; set(criteria: Criteria): void }): VNode {
  const { criteria, fault, set } = props;
  const list = useRef<HTMLFieldSetElement>(null);
  const toFocus = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (toFocus.current !== undefined) list.current?.querySelectorAll<HTMLElement>('.check')[toFocus.current]?.focus();
    toFocus.current = undefined;
  });

  function reshape(next: Criteria, focus: number): void {
    toFocus.current = Math.min(focus, next.length - 1);
    set(next);
  }
  const addAt = (index: number): void => reshape(criteria.toSpliced(index, 0, { check: '', command: '' }), index);

  return (
    <fieldset ref={list} class="field">
      <legend>Acceptance criteria</legend>
      {criteria.map((criterion, index) => {
        const name = `AC${index + 1}`;
        const control = (key: keyof typeof criterion): object => ({
          class: key,
          value: criterion[key],
          onInput: ({ currentTarget }: Event) =>
            set(criteria.with(index, { ...criterion, [key]: (currentTarget as HTMLInputElement).value })),
          onKeyDown: ({ key, ctrlKey, metaKey, isComposing }: KeyboardEvent) =>
            key === 'Enter' && !(ctrlKey || metaKey || isComposing) && criterion.check && addAt(index + 1),
        });
        return (
          <div class="criterion">
            <span class="id">{name}</span>
            <input
              type="text"
              {...control('check')}
              aria-label={`Check ${name}`}
              aria-invalid={fault !== undefined && criterion.check.trim() === ''}
              placeholder="A check that shows the goal is met"
            />
            <input
              type="text"
              {...control('command')}
              aria-label={`Command for ${name}`}
              placeholder="Its command, if any"
              spellcheck={false}
            />
            {criteria.length > 1 && (
              <button
                class="icon-button"
                title={`Remove ${name}`}
                aria-label={`Remove ${name}`}
                onClick={() => reshape(criteria.toSpliced(index, 1), index)}
              >
                <Icon name="close" />
              </button>
            )}
          </div>
        );
      })}
      <Fault>{fault}</Fault>
      <div class="buttons">
        <button class="button small" onClick={() => addAt(criteria.length)}>
          <Icon name="add" />
          Add Criterion
        </button>
        <span class="muted">A criterion with a command is verified by running it. Nothing runs now.</span>
      </div>
    </fieldset>
  );
}
