import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ButtonView } from '../protocol/view';
import { useRun } from './buttons';
import { Icon } from './marks';

export interface MenuItem {
  label: string;
  icon: string;
  description?: string;
  choose(): void;
}

interface MenuProps {
  label: string;
  groups: ButtonView[][];
  /** Listed after the steps. */
  extras?: MenuItem[];
}

function itemAfterKey(key: string, items: HTMLElement[]): HTMLElement | undefined {
  const at = items.findIndex((item) => item === document.activeElement);
  if (key === 'ArrowDown') return items[(at + 1) % items.length];
  if (key === 'ArrowUp') return items.at(Math.max(at, 0) - 1);
  if (key === 'Home') return items[0];
  if (key === 'End') return items.at(-1);
  const following = [...items.slice(at + 1), ...items.slice(0, at + 1)];
  return key.length === 1 ? following.find((item) => item.innerText.toLowerCase().startsWith(key)) : undefined;
}

const margin = 8;

/** A menu of the sticky header cannot be scrolled into view, so it ends where the window does and scrolls itself. */
function fitToWindow(menu: HTMLElement): void {
  if (!menu.closest('header')) return menu.scrollIntoView({ block: 'nearest' });
  menu.style.maxHeight = `${innerHeight - menu.getBoundingClientRect().top - margin}px`;
}

export function Menu({ label, groups, extras = [] }: MenuProps): VNode | null {
  const run = useRun();
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const elements = (): HTMLElement[] => [...(list.current?.querySelectorAll('button') ?? [])];
  useLayoutEffect(() => {
    elements()[0]?.focus({ preventScroll: true });
    if (list.current) fitToWindow(list.current);
  }, [open]);

  const steps = groups.map((group) => group.map((button): MenuItem => ({ ...button, choose: () => run(button) })));
  const firsts = [...steps, extras].map(([first]) => first);
  const items = [...steps.flat(), ...extras];
  if (items.length === 0) return null;

  function close(): void {
    opener.current?.focus();
    setOpen(false);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') return close();
    const next = event.ctrlKey || event.metaKey ? undefined : itemAfterKey(event.key, elements());
    if (next) event.preventDefault();
    next?.focus();
  }

  return (
    <div
      class="menu"
      onFocusOut={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget as Node) || setOpen(false)}
    >
      <button
        ref={opener}
        class="icon-button"
        title={label}
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Icon name="ellipsis" />
      </button>
      {open && (
        <div ref={list} role="menu" aria-label={label} onKeyDown={onKeyDown}>
          {items.map((item, index) => (
            <button
              key={item.label}
              role="menuitem"
              class={index > 0 && firsts.includes(item) ? 'separated' : undefined}
              tabIndex={index === 0 ? 0 : -1}
              title={item.description}
              onMouseMove={({ currentTarget }) => currentTarget.focus({ preventScroll: true })}
              onClick={() => {
                close();
                item.choose();
              }}
            >
              <Icon name={item.icon} />
              {item.label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
