import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { Icon } from '../parts/marks';

export function Fault({ id, children }: { id?: string; children: ComponentChildren }): VNode | null {
  if (!children) return null;
  return (
    <p id={id} class="fault mark bad" role="alert">
      <Icon name="error" />
      {children}
    </p>
  );
}

interface FieldProps {
  label: string;
  value: string;
  fault?: string;
  optional?: boolean;
  placeholder?: string;
  multiline?: boolean;
  set(value: string): void;
}

export function Field({ label, value, fault, optional, placeholder, multiline, set }: FieldProps): VNode {
  const id = useId();
  const control = {
    id,
    value,
    placeholder,
    'aria-invalid': fault !== undefined,
    'aria-describedby': fault && `${id}-fault`,
    onInput: (event: Event) => set((event.currentTarget as HTMLInputElement).value),
  };
  return (
    <div class="field">
      <p>
        <label for={id}>{label}</label> {optional && <span class="muted">optional</span>}
      </p>
      {multiline ? <textarea {...control} /> : <input type="text" {...control} />}
      <Fault id={`${id}-fault`}>{fault}</Fault>
    </div>
  );
}
