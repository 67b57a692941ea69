import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { copyBundles, refreshCopy } from '../../agents/set-up/copy';
import { plainText } from '../plain-text';
import type { Services } from '../services';
import { registerProvider } from './provider';

/** Brings the copies that agents start up to this version, and to the Node.js of this editor. */
function refreshCopies(context: vscode.ExtensionContext): void {
  const dist = context.asAbsolutePath('dist');
  refreshCopy(dist);
  // Entries that the first release wrote name a copy in the extension's storage.
  const earlier = join(context.globalStorageUri.fsPath, 'bin');
  if (existsSync(earlier)) copyBundles(dist, earlier);
}

export function registerAgents({ context, log }: Services): void {
  registerProvider(context);
  const refreshing = setTimeout(() => {
    try {
      refreshCopies(context);
    } catch (error) {
      log.error('Could not update the copy of mosaic-goal.', error);
    }
  }, 1000);
  const register = (name: string, run: () => Promise<void>): vscode.Disposable =>
    vscode.commands.registerCommand(`mosaicGoals.${name}`, () =>
      run().catch((error: Error) => void vscode.window.showErrorMessage(plainText(error.message))),
    );
  // The parsers for other tools' files stay unloaded until they are needed.
  context.subscriptions.push(
    { dispose: () => clearTimeout(refreshing) },
    register('setUpAgents', async () => (await import('./set-up')).setUpAgents(context)),
    register('removeAgents', async () => (await import('./set-up')).removeAgents()),
    register('doctor', async () => (await import('./doctor')).showDoctor(context)),
  );
}
