import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { stateLooks } from '../looks';
import { Icon, Mark } from '../parts/marks';
import type { Advice, Faults, GoalDraft } from '../protocol/new-goal';
import { CriteriaField } from './criteria';
import { post } from './editor';
import { Fault, Field } from './field';

export interface FormProps {
  initial: GoalDraft;
  homes: { value: string; label: string }[];
  advice?: Advice;
  /** Why the last attempt to create the goal failed. */
  refusal?: Faults;
}

type TextField = 'id' | 'objective' | 'scope' | 'firstStep' | 'owner' | 'limit' | 'unit';

function Similar({ goals = [] }: { goals?: Advice['similar'] }): VNode | null {
  if (goals.length === 0) return null;
  return (
    <section class="notice warn" aria-label="Similar goals">
      <h2>
        <Icon name="warning" />
        {goals.length === 1 ? 'A similar goal exists already' : 'Similar goals exist already'}
      </h2>
      {goals.map(({ goal, id, state, objective }) => (
        <p key={goal}>
          <Mark look={stateLooks[state]} />{' '}
          <button class="link" onClick={() => post({ type: 'openGoal', goal })}>
            {id}
          </button>{' '}
          <span class="text">{objective}</span>
        </p>
      ))}
    </section>
  );
}

export function Form({ initial, homes, advice, refusal }: FormProps): VNode {
  const [draft, setDraft] = useState(initial);
  /** The draft that was last sent to be created. A fault shows until its field is changed. */
  const sent = useRef(initial);
  const waiting = useRef(false);
  const page = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    waiting.current = false;
    page.current?.querySelector<HTMLElement>(refusal ? '[aria-invalid="true"]' : 'textarea')?.focus();
  }, [refusal]);

  function change(values: Partial<GoalDraft>): void {
    setDraft({ ...draft, ...values });
    post({ type: 'draft', draft: { ...draft, ...values } });
  }

  function create(): void {
    if (waiting.current) return;
    waiting.current = true;
    sent.current = draft;
    post({ type: 'create', draft });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    create();
  }

  const faultIn = (name: keyof GoalDraft): string | undefined =>
    draft[name] === sent.current[name] ? refusal?.[name] : undefined;
  const field = (name: TextField): { value: string; fault?: string; set(value: string): void } => ({
    value: draft[name],
    fault: faultIn(name),
    set: (value) => change({ [name]: value }),
  });

  return (
    <main ref={page} class="form" onKeyDown={onKeyDown}>
      <h1>New Goal</h1>
      <Field label="Objective" multiline placeholder="What outcome do you want?" {...field('objective')} />
      <Similar goals={advice?.similar} />
      <CriteriaField criteria={draft.criteria} fault={faultIn('criteria')} set={(criteria) => change({ criteria })} />
      <Field
        label="Scope"
        multiline
        placeholder="What may be changed, and what must be left alone?"
        {...field('scope')}
      />
      <Field label="First step" optional placeholder="Plan the work and add its tasks" {...field('firstStep')} />
      <div class="pair">
        <Field label="Signed off by" {...field('owner')} />
        <label class="option">
          <input
            type="checkbox"
            checked={draft.directSignOff}
            onChange={({ currentTarget }) => change({ directSignOff: currentTarget.checked })}
          />
          <span>
            Direct sign-off <span class="muted">A relayed approval counts only once you confirm it.</span>
          </span>
        </label>
      </div>
      <div class="pair">
        <Field label="Budget limit" optional placeholder="40" {...field('limit')} />
        <Field label="What it counts" placeholder="runs, hours or dollars" {...field('unit')} />
      </div>
      <div class="pair">
        <Field
          label="Id"
          placeholder={advice?.suggestedId || 'The name of the goal’s folder'}
          {...field('id')}
          fault={advice?.idFault ?? (advice?.suggestedId ? undefined : faultIn('id'))}
        />
        {homes.length > 1 && (
          <div class="field">
            <p>
              <label for="home">Kept in</label>
            </p>
            <select
              id="home"
              value={draft.home}
              onChange={({ currentTarget }) => change({ home: currentTarget.value })}
            >
              {homes.map(({ value, label }) => (
                <option value={value}>{label}</option>
              ))}
            </select>
          </div>
        )}
      </div>
      <Fault>{refusal?.form}</Fault>
      <div class="buttons">
        <button class="button primary" title="Ctrl+Enter or ⌘Enter" onClick={create}>
          Create Goal
        </button>
        <span class="muted">What you type is kept if you close this tab.</span>
      </div>
    </main>
  );
}
