import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser } from '../../harness/browser.mjs';
import { windowAddress, writeSettings } from '../../harness/code-server.mjs';
import { makeScratch, makeWorkspace, makeWorkspaceFile, removeScratch, writeFiles } from '../../harness/scratch.mjs';
import { cache, root } from '../../harness/system.mjs';
import { copyGoal, replaceWorkspace } from './goals.mjs';
import { messages } from './messages.mjs';
import { quickInput } from './quick-input.mjs';
import { retry } from './retry.mjs';
import { sideBar } from './side-bar.mjs';

const startLimit = 120_000;

/** Each theme's name, and the class that the workbench takes once it is applied. */
const themes = {
  light: ['Light Modern', 'vs'],
  dark: ['Dark Modern', 'vs-dark'],
  'high-contrast': ['Default High Contrast', 'hc-black'],
  'high-contrast-light': ['Default High Contrast Light', 'hc-light'],
};

const testSettings = {
  'workbench.reduceMotion': 'on',
  'workbench.commandPalette.history': 0,
  'workbench.quickOpen.closeOnFocusLost': false,
  'security.workspace.trust.startupPrompt': 'never',
  'security.workspace.trust.banner': 'never',
  'files.autoSave': 'off',
  'git.enabled': false,
  // Without a graphics card, whatever moves on screen costs processor time.
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
};

function makeFolders(scratch, specs) {
  return specs
    .map((spec) => (typeof spec === 'string' ? { sample: spec } : spec))
    .map((spec, index) => makeWorkspace(join(scratch, spec.name ?? spec.sample ?? `folder-${index + 1}`), spec));
}

/** Opens a window on scratch folders, without Vitest. docs/development.md describes the options and the result. */
export async function launchEditor({
  server,
  sample,
  repository,
  local,
  files,
  folders: specs = [{ sample, local, files, repository }],
  settings = {},
  theme = 'dark',
  trusted = true,
  extension = root,
  viewport = { width: 1400, height: 900 },
}) {
  const scratch = makeScratch();
  const folders = makeFolders(scratch, specs);
  const workspace = folders.length > 1 ? makeWorkspaceFile(scratch, folders) : folders[0];

  writeSettings(server.home, {
    ...testSettings,
    'security.workspace.trust.enabled': !trusted,
    ...settings,
  });
  // code-server reads user settings once, but watches the remote machine's settings, which override them.
  const overrides = {};
  const configure = (changes) =>
    writeFiles(server.home, { 'data/Machine/settings.json': JSON.stringify(Object.assign(overrides, changes)) });
  configure({});

  const browser = await launchBrowser();
  // The server would otherwise compress the workbench's 16 MB for every window.
  const page = await browser.newPage({ viewport, extraHTTPHeaders: { 'Accept-Encoding': 'identity' } });
  page.setDefaultTimeout(30_000);
  page.setDefaultNavigationTimeout(startLimit);
  const input = quickInput(page);

  async function applyTheme(name, options) {
    configure({ 'workbench.colorTheme': themes[name][0] });
    await page.locator(`.monaco-workbench.${themes[name][1]}`).waitFor(options);
  }

  /** The workbench acts only on a setting that changes, so another theme goes between two tries. */
  async function setTheme(name) {
    theme = name;
    let tried = false;
    await retry(async ({ timeout }) => {
      const options = { timeout: timeout * 3 };
      if (tried) await applyTheme(name === 'high-contrast' ? 'dark' : 'high-contrast', options);
      tried = true;
      await applyTheme(name, options);
    });
  }

  async function ready() {
    // The workbench sets this mark once every extension's commands and views are known.
    const registered = () => performance.getEntriesByName('code/didLoadExtensions').length > 0;
    await page.waitForFunction(registered, null, { timeout: startLimit, polling: 100 });
    // A theme that is named before the window knows its extensions may give way to the default one.
    await setTheme(theme);
  }

  const editor = {
    page,
    folders,
    folder: folders[0],
    ...input,
    ...messages(page),
    ...sideBar(page),
    configure,
    setTheme,
    read: (path) => readFileSync(join(folders[0], path), 'utf8'),
    write: (path, text) => writeFiles(folders[0], { [path]: text }),
    append: (path, text) => appendFileSync(join(folders[0], path), text),
    edit: (path, from, to) => editor.write(path, editor.read(path).replace(from, to)),
    addGoal: (id, demoGoal) => copyGoal(folders[0], id, demoGoal),
    replaceWorkspace: (spec) => replaceWorkspace(editor, spec),
    webview: () => page.locator('iframe.webview.ready:visible').contentFrame().locator('#active-frame').contentFrame(),
    /** The webview that was just opened. The one that it replaces takes a moment to go. */
    async onlyWebview() {
      await page.waitForFunction(
        () =>
          [...document.querySelectorAll('iframe.webview')].filter((frame) =>
            frame.checkVisibility({ visibilityProperty: true }),
          ).length === 1,
      );
      return editor.webview();
    },
    activeTab: () => page.locator('.editor-group-container.active .tab.active'),
    statusBar: () => page.locator('.part.statusbar'),

    /** Closes what an earlier test left open. Unsaved edits are dropped. */
    async tidy() {
      if (await editor.dialog().isVisible()) await editor.dismissDialog();
      if (await input.field().isVisible()) await input.dismiss();
      await editor.clearNotifications();
      if ((await page.locator('.tab').count()) === 0) return;
      const unsaved = (await page.locator('.tab.dirty').count()) > 0;
      await input.runCommand('View: Close All Editors');
      if (unsaved) await editor.answerDialog("Don't Save");
      await page.locator('.tab').first().waitFor({ state: 'detached' });
    },

    async clearNotifications() {
      // "Clear All" passes over the notifications that the extension can withdraw.
      const toasts = page.locator('.notification-toast');
      await retry(async (soon) => {
        for (const toast of await toasts.elementHandles()) {
          await toast.evaluate((each) =>
            [...each.querySelectorAll('.monaco-button')].find(({ innerText }) => innerText === 'Dismiss')?.click(),
          );
          await toast.evaluate((each) => each.querySelector('.codicon-notifications-clear')?.click());
        }
        await toasts.first().waitFor({ state: 'detached', ...soon });
      });
    },

    async reload() {
      // So that `ready` names the theme anew.
      configure({ 'workbench.colorTheme': undefined });
      const loaded = page.waitForEvent('load', { timeout: startLimit });
      await Promise.all([loaded, input.runCommand('Developer: Reload Window')]);
      await ready();
    },

    async screenshot(name, target = page) {
      const path = join(cache, 'screenshots', `${name}.png`);
      await target.screenshot({ path });
      return path;
    },

    async close() {
      // Leaving the page ends its extension host; a dropped connection would keep it waiting for hours.
      await page.goto('about:blank', { timeout: 10_000 }).catch(() => {});
      await browser.close();
      removeScratch(scratch);
    },
  };
  page.on('dialog', (dialog) => dialog.accept().catch(() => {}));

  try {
    await page.goto(windowAddress(server.address, { workspace, extension }));
    await ready();
  } catch (error) {
    await editor.screenshot('failed-to-open').finally(editor.close);
    throw error;
  }
  return editor;
}
