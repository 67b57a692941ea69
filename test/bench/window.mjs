import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { startCodeServer } from '../harness/code-server.mjs';
import { removeScratch, writeFiles } from '../harness/scratch.mjs';
import { root } from '../harness/system.mjs';
import { launchEditor } from '../ui/support/launch.mjs';

/** Looks often, unlike Playwright's own waits, which back off to half a second. */
export async function until(what, condition) {
  for (const deadline = Date.now() + 60_000; !(await condition()); await delay(10)) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
  }
}

/** The built extension with probe.js as its entry point. */
function makeProbedExtension(folder, build) {
  removeScratch(folder);
  for (const name of ['dist', 'media']) cpSync(join(build, name), join(folder, name), { recursive: true });
  cpSync(join(import.meta.dirname, 'probe.js'), join(folder, 'probe.js'));
  const manifest = JSON.parse(readFileSync(join(build, 'package.json'), 'utf8'));
  writeFiles(folder, { 'package.json': JSON.stringify({ ...manifest, main: './probe.js' }) });
  return folder;
}

/** Opens a real editor on the workspace that `fill` writes, and yields what `measure` does. */
export async function* inWindow(scratch, fill, measure, build = root) {
  const extension = makeProbedExtension(join(scratch, 'extension'), build);
  const portFile = join(extension, 'port');
  const server = await startCodeServer({ home: join(scratch, 'editor') });
  let editor;
  let isNew = true;

  async function ask(...request) {
    const address = `http://127.0.0.1:${readFileSync(portFile, 'utf8')}/${encodeURIComponent(JSON.stringify(request))}`;
    const { result, error } = await (await fetch(address)).json();
    if (error) throw new Error(error);
    return result;
  }

  /** Gives a new, idle extension host in which the extension has not started, with the Goals view open. */
  async function restart() {
    if (!isNew) {
      rmSync(portFile);
      await editor.reload();
    }
    isNew = false;
    await editor.openView();
    await until('the extension host', () => existsSync(portFile) && readFileSync(portFile, 'utf8'));
    await delay(2000);
    await ask('settle');
  }

  try {
    rmSync(portFile, { force: true });
    editor = await launchEditor({ server, extension });
    const filled = fill(editor.folder);
    yield* measure({ editor, ask, restart, filled });
  } finally {
    await editor?.close();
    await server.stop();
  }
}

/** Starts watching the page or frame of `scope`. `seenAt()` is then the time at which a matching element first had this text. */
export async function watchFor(scope, selector, pattern) {
  const watch = await scope.evaluateHandle(
    (element, [selector, source]) => ({
      seen: new Promise((resolve, reject) => {
        const matches = (each) => new RegExp(source).test(each.textContent);
        const observer = new MutationObserver(() => {
          if (![...element.querySelectorAll(selector)].some(matches)) return;
          observer.disconnect();
          resolve(Date.now());
        });
        observer.observe(element, { subtree: true, childList: true, characterData: true });
        setTimeout(() => reject(new Error(`${selector} never showed ${source}`)), 60_000);
      }),
    }),
    [selector, pattern.source],
  );
  return { seenAt: () => watch.evaluate(({ seen }) => seen) };
}
