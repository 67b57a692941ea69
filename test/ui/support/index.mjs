import { afterAll, beforeAll, beforeEach, inject, onTestFinished } from 'vitest';
import { launchEditor } from './launch.mjs';

export { fileOf } from './goals.mjs';
export { retry } from './retry.mjs';

const launch = (options) => launchEditor({ server: inject('codeServer'), ...options });

async function photographFailure(editor, { task }) {
  if (task.result?.state !== 'fail') return;
  const path = await editor.screenshot(`failed-${task.name.replace(/\W+/g, '-').slice(0, 80)}`);
  console.error(`The window after the failure: ${path}`);
}

/** Opens a window for the current test, and closes it afterwards. */
export async function openEditor(options) {
  const editor = await launch(options);
  onTestFinished((context) => photographFailure(editor, context).finally(editor.close));
  return editor;
}

/** Opens one window for all the tests of the enclosing file or `describe`. The result is filled in before they run. */
export function sharedEditor(options) {
  const editor = {};
  beforeAll(async () => void Object.assign(editor, await launch(options)));
  beforeEach(() => onTestFinished((context) => photographFailure(editor, context)));
  afterAll(() => editor.close?.());
  return editor;
}
