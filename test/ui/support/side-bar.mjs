import { retry } from './retry.mjs';
import { exactly, textsOf } from './text.mjs';

/** The activity bar and the trees in the side bar. A tree draws only the rows that fit on screen. */
export function sideBar(page) {
  const part = page.locator('.part.sidebar');
  const rows = part.getByRole('treeitem');
  const row = (label) => rows.filter({ has: page.locator('.label-name', { hasText: exactly(label) }) }).first();

  /** A mouse that rests on the tree opens a tooltip, which covers other rows and the panel for as long as it stays. */
  async function withMouse(gesture) {
    await page.mouse.move(0, 0);
    const result = await gesture();
    await page.mouse.move(0, 0);
    return result;
  }

  async function setExpanded(label, expanded) {
    await row(label).waitFor();
    await retry(async (soon) => {
      const isExpanded = (await row(label).getAttribute('aria-expanded', soon)) === 'true';
      if (isExpanded !== expanded) await withMouse(() => row(label).locator('.monaco-tl-twistie').click(soon));
      await row(label)
        .and(page.locator(`[aria-expanded="${expanded}"]`))
        .waitFor(soon);
    });
  }

  /** A row that is redrawn or moved loses its hover, and with it whatever the hover showed. */
  const whileHovering = (label, then) =>
    retry((soon) =>
      withMouse(async () => {
        await row(label).locator('.label-name').hover(soon);
        return then(soon);
      }),
    );

  return {
    sideBar: () => part,
    row,
    clickRow: (label) => withMouse(() => row(label).click()),
    rowLabels: () => textsOf(rows.locator('.label-name')),
    expand: (label) => setExpanded(label, true),
    collapse: (label) => setExpanded(label, false),

    openView: (name = 'Goals') =>
      retry(async (soon) => {
        const icon = page.locator(`.action-label[aria-label^="${name}"]`);
        const tab = page.locator('.part.activitybar').getByRole('tab').filter({ has: icon });
        // Clicking the open view would hide the side bar.
        if ((await tab.getAttribute('aria-selected', soon)) !== 'true') await tab.click(soon);
        await part.locator('.composite.title .title-label', { hasText: name }).waitFor(soon);
      }),

    rowActions: (label) =>
      whileHovering(label, () =>
        row(label)
          .locator('.actions .action-label')
          .evaluateAll((elements) => elements.map((element) => element.ariaLabel)),
      ),

    async clickRowAction(label, action) {
      await whileHovering(label, (soon) => row(label).getByRole('button', { name: action }).waitFor(soon));
      // Outside the retry, so that it happens once; as an event, so that it needs the hover no longer.
      await row(label).getByRole('button', { name: action, includeHidden: true }).dispatchEvent('click');
    },

    async clickRowMenu(label, item) {
      const menu = page.locator('.monaco-menu:visible');
      await retry(async (soon) => {
        if ((await menu.count()) > 0) await page.keyboard.press('Escape');
        await withMouse(() => row(label).click({ button: 'right', ...soon }));
        await menu.getByRole('menuitem', { name: item }).hover(soon);
        await menu.locator('.action-item.focused', { hasText: item }).waitFor(soon);
      });
      // A menu ignores clicks for a moment after it opens, but not keys.
      await page.keyboard.press('Enter');
      await page.mouse.move(0, 0);
    },

    rowTooltip: (label) =>
      whileHovering(label, (soon) => page.locator('.monaco-hover:visible .hover-contents').innerText(soon)),
  };
}
