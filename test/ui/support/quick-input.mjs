import { retry } from './retry.mjs';
import { exactly, textsOf } from './text.mjs';

/** The command palette, quick picks and input boxes, which are all one widget. */
export function quickInput(page) {
  const widget = page.locator('.quick-input-widget:visible');
  const field = widget.locator('.quick-input-box input');
  const rows = widget.locator('.quick-input-list:visible .monaco-list-row');
  const labelsOf = (some) => some.locator('.quick-input-list-row:first-child .label-name');
  const rowNamed = (label) => rows.filter({ has: page.locator('.label-name', { hasText: exactly(label) }) }).first();
  const checkbox = (checked) => page.getByRole('checkbox', { checked });

  /** Waits for the question whose title, prompt or placeholder has this text. */
  async function question(text) {
    const titled = widget.filter({ has: page.locator('.quick-input-title, .quick-input-message', { hasText: text }) });
    await titled.or(widget.filter({ has: page.getByPlaceholder(text) })).waitFor();
  }

  /** The palette lists the commands that apply as it opens, so it is opened again until `wanted` shows. */
  const search = (text, wanted) =>
    retry(async (soon) => {
      if (await field.isVisible()) await field.press('Escape', soon);
      // Keys pressed inside a webview reach the workbench late or never, so take the focus out of it first.
      await page.evaluate(() => document.activeElement?.tagName === 'IFRAME' && document.activeElement.blur());
      await page.keyboard.press('F1');
      await field.fill(text, soon);
      await wanted.waitFor(soon);
    });

  async function inputBox(prompt) {
    if (prompt) await question(prompt);
    // Only an input box has a message and no list.
    await widget
      .filter({ has: page.locator('.quick-input-message:visible') })
      .filter({ hasNot: page.locator('.quick-input-list:visible') })
      .waitFor();
    return field;
  }

  /** Playwright's own `check` looks at the clicked element, which the list has redrawn by then. */
  async function tick(label, checked = true) {
    await rowNamed(label).waitFor();
    await retry(async (soon) => {
      const opposite = rowNamed(label).locator(checkbox(!checked));
      if (await opposite.isVisible()) await opposite.click(soon);
      await rowNamed(label).locator(checkbox(checked)).waitFor(soon);
    });
  }

  return {
    quickInput: () => widget,
    field: () => field,
    question,
    inputBox,
    tick,
    untick: (label) => tick(label, false),
    pickItems: () => textsOf(labelsOf(rows)),
    tickedItems: () => textsOf(labelsOf(rows.filter({ has: checkbox(true) }))),
    highlightedItems: () => textsOf(labelsOf(rows.and(page.locator('.focused')))),
    pick: (label) => rowNamed(label).click(),

    async runCommand(title) {
      await search(`>${title}`, rowNamed(title));
      await rowNamed(title).click();
    },

    /** The titles that the palette offers for a search, which must match at least one command. */
    async commands(text) {
      await search(`>${text}`, labelsOf(rows).filter({ hasText: text }).first());
      const titles = await textsOf(labelsOf(rows));
      await page.keyboard.press('Escape');
      return titles;
    },

    async openFile(path) {
      const name = path.split('/').at(-1);
      const folder = path.split('/').at(-2) ?? '';
      const row = rows
        .filter({ has: page.locator('.label-name', { hasText: exactly(name) }), hasText: folder })
        .first();
      await search(path, row);
      await row.click();
      await page.locator('.editor-group-container.active .tab.active', { hasText: name }).waitFor();
    },

    /** Ticks these as well, and accepts. */
    async pickMany(chosen) {
      for (const label of chosen) await tick(label);
      await widget.getByRole('button', { name: 'OK', exact: true }).click();
    },

    /** Types and presses Enter: in an input box, or with `prompt` also in a pick. No `text` takes the default. */
    async answer(text, { prompt } = {}) {
      await (prompt ? question(prompt) : inputBox());
      if (text !== undefined) await field.fill(text);
      await field.press('Enter');
    },

    async dismiss() {
      await field.press('Escape');
      await widget.waitFor({ state: 'hidden' });
    },
  };
}
