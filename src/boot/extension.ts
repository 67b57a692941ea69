// The extension's entry point.
import { join } from 'node:path';
import type { ExtensionContext } from 'vscode';
import { loadCompiled } from './compiled';

/** By then the goals are read, so their code is compiled too. */
const warmMs = 3000;

export function activate(context: ExtensionContext): unknown {
  const main = loadCompiled<{ activate: typeof activate }>(join(__dirname, 'extension-main.js'), 'editor', require);
  const timer = setTimeout(main.remember, warmMs);
  context.subscriptions.push({ dispose: () => clearTimeout(timer) });
  return main.exports.activate(context);
}
