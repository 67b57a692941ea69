const controls = 'a, button, input, select, textarea';

/** Where the focus is, in terms that still mean something once its element has gone. */
interface Place {
  element: HTMLElement;
  name: string;
  /** Nearest first. For a button in a row: its next sibling, its row, the next row, the list, and so on. */
  surroundings: Element[];
}

const nameOf = (element: Element): string => `${element.tagName} ${element.ariaLabel ?? element.textContent}`;

function placeOf(element: HTMLElement): Place {
  const surroundings: Element[] = [];
  for (let each: Element = element; each.parentElement; each = each.parentElement) {
    surroundings.push(each.nextElementSibling ?? each.parentElement, each.parentElement);
  }
  return { element, name: nameOf(element), surroundings };
}

/** The same control drawn anew, or else the nearest part of the page. Never another control: Enter would press it. */
function successorOf({ element, name, surroundings }: Place, root: HTMLElement): Element | undefined {
  if (element.isConnected) return element;
  const [twin, another] = [...root.querySelectorAll(controls)].filter((each) => nameOf(each) === name);
  // Several rows may have a button of one name, and then that name does not say which was meant.
  if (twin && !another && twin.matches('input, select, textarea, [aria-label]')) return twin;
  return surroundings.find((each) => root.contains(each) && !each.matches(controls) && each.checkVisibility());
}

/** Keeps the keyboard's place when a redraw removes or moves what has the focus. */
export function keepFocus(root: HTMLElement): void {
  let place: Place | undefined;

  function restore(): void {
    // While a question or a dialog is open, the focus is theirs.
    if (!place || !document.hasFocus() || document.activeElement !== document.body) return;
    const successor = successorOf(place, root);
    if (!(successor instanceof HTMLElement)) return;
    if (!successor.matches(controls)) successor.tabIndex = -1;
    successor.focus({ preventScroll: true });
  }

  root.addEventListener('focusin', ({ target }) => (place = placeOf(target as HTMLElement)));
  addEventListener('pointerdown', ({ target }) => place?.element.contains(target as Node) || (place = undefined), true);
  addEventListener('focus', restore);
  new MutationObserver(restore).observe(root, { childList: true, subtree: true });
}
