import { retry } from './retry.mjs';
import { exactly } from './text.mjs';

/** The parts of the visible goal panel, found as a person or a screen reader finds them. */
export function panelOf(editor) {
  const view = editor.webview();
  const section = (name) => view.getByRole('region', { name, exact: true });
  const button = (name, scope = view) => scope.getByRole('button', { name, exact: true }).first();
  return {
    view,
    section,
    button,
    header: view.locator('header'),
    state: () => view.locator('header .state').innerText(),
    hasState: (label) => view.locator('header .state', { hasText: exactly(label) }).waitFor(),
    row: (title, text) => section(title).locator('.row', { hasText: text }).first(),
    checkbox: (id) => view.getByRole('checkbox', { name: `${id} verified` }),
    entries: view.locator('.entry'),
    note: view.getByRole('textbox', { name: 'Note' }),
    evaluate: (callback, argument) => view.locator('body').evaluate(callback, argument),

    async choose(menu, item) {
      const wanted = view.getByRole('menuitem', { name: item, exact: true });
      await button(menu).waitFor();
      // A menu closes when the editor moves the focus, as it does after a dialog or a question.
      await retry(async (soon) => {
        if ((await button(menu).getAttribute('aria-expanded')) !== 'true') await button(menu).click(soon);
        await wanted.click({ timeout: soon.timeout * 2 });
      });
    },
  };
}

export async function openPanel(editor, id) {
  // The list holds the goals that are known as it opens.
  await retry(async (soon) => {
    await editor.runCommand('Goals: Go to Goal');
    await editor.question('Which goal?');
    await editor.field().fill(id);
    await editor
      .quickInput()
      .locator('.label-name', { hasText: exactly(id) })
      .first()
      .waitFor(soon);
  });
  await editor.pick(id);
  await editor.activeTab().filter({ hasText: id }).waitFor();
  await editor.onlyWebview();
  const panel = panelOf(editor);
  await panel.view.getByRole('heading', { level: 1, name: id }).waitFor();
  return panel;
}

/** Changes a goal as an agent does by hand: history first, then the snapshot with the next revision. */
export function writeAsAgent(editor, id, text, change = (snapshot) => snapshot) {
  const [goal, history] = ['GOAL', 'HISTORY'].map((name) => `work/goals/${id}/${name}.md`);
  const revision = Number(/^revision: (\d+)/m.exec(editor.read(goal))[1]) + 1;
  editor.write(history, `${editor.read(history)}\n## ${new Date().toISOString()} · rev ${revision}\n\n${text}\n`);
  editor.write(goal, change(editor.read(goal).replace(/^revision: \d+/m, `revision: ${revision}`)));
  return revision;
}
