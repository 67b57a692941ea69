import { createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Location } from '../../record';
import { post, run } from '../host';
import type { ButtonView } from '../protocol/view';
import { Icon } from './marks';
import { describeLine } from './text';

/** The revision on screen, which every button sends with its step. */
export const Revision = createContext<number | null>(null);

export function useRun(): (button: ButtonView) => void {
  const revision = useContext(Revision);
  return (button) => run(button, revision);
}

/** The second click of a double click could land on whatever the first one put in the button's place. */
export const onSingleClick =
  (act: () => unknown) =>
  (event: MouseEvent): void => {
    if (event.detail < 2) act();
  };

interface StepButtonProps {
  button: ButtonView;
  variant?: 'primary' | 'secondary' | 'small';
  /** Tells a screen reader which of several like buttons this is. */
  subject?: string;
}

export function StepButton({ button, variant = 'small', subject }: StepButtonProps): VNode {
  const run = useRun();
  return (
    // With a key, another step gets another element, so the focus is never left on a button that changed its meaning.
    <button
      key={button.label}
      class={`button ${variant}`}
      title={button.description}
      aria-label={subject && !button.label.includes(subject) ? `${button.label}: ${subject}` : undefined}
      onClick={onSingleClick(() => run(button))}
    >
      <Icon name={button.icon} />
      {button.label}
    </button>
  );
}

interface StepButtonsProps {
  buttons: ButtonView[];
  subject?: string;
  /** The first is the one that the page suggests. */
  leading?: boolean;
}

export function StepButtons({ buttons, subject, leading }: StepButtonsProps): VNode | null {
  if (buttons.length === 0) return null;
  return (
    <div class="buttons">
      {buttons.map((button, index) => (
        <StepButton
          key={button.label}
          button={button}
          subject={subject}
          variant={leading ? (index === 0 ? 'primary' : 'secondary') : undefined}
        />
      ))}
    </div>
  );
}

export function IconButton(props: { icon: string; label: string; disabled?: boolean; onClick(): void }): VNode {
  const { icon, label, disabled, onClick } = props;
  // A button that is really disabled would drop the focus.
  return (
    <button
      class="icon-button"
      title={label}
      aria-label={label}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}

export function OpenButton({ location }: { location: Location }): VNode {
  return (
    <IconButton icon="go-to-file" label={describeLine(location)} onClick={() => post({ type: 'open', location })} />
  );
}
