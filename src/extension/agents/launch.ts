import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type * as vscode from 'vscode';
import { version } from '../../../package.json';

/** How to start `mosaic-goal`. */
export interface Launch {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

/** The editor's own Node.js. On the desktop that is Electron, which has to be told to behave as Node.js. */
export const withEditorNode = (script: string): Launch => ({
  command: process.execPath,
  args: [script],
  env: { ELECTRON_RUN_AS_NODE: '1' },
});

/** The extension's folder is named after its version and goes with each update; its storage stays. */
const copyFolder = (context: vscode.ExtensionContext): string => join(context.globalStorageUri.fsPath, 'bin');

async function replaceIfDifferent(path: string, contents: Buffer): Promise<void> {
  if ((await readFile(path).catch(() => undefined))?.equals(contents)) return;
  const staged = `${path}.${randomUUID()}.tmp`;
  await writeFile(staged, contents);
  await rename(staged, path);
}

export async function installCopy(context: vscode.ExtensionContext): Promise<void> {
  const folder = copyFolder(context);
  await mkdir(folder, { recursive: true });
  await replaceIfDifferent(join(folder, 'package.json'), Buffer.from('{ "type": "commonjs" }\n'));
  for (const name of ['mcp.js', 'cli-main.js', 'cli.js']) {
    await replaceIfDifferent(join(folder, name), await readFile(context.asAbsolutePath(join('dist', name))));
  }
}

/** Brings a copy that an earlier version installed up to this one. */
export async function refreshCopy(context: vscode.ExtensionContext): Promise<void> {
  if (existsSync(copyFolder(context))) await installCopy(context);
}

async function printsOurVersion({ command, args }: Launch): Promise<boolean> {
  const result = await promisify(execFile)(command, [...args, '--version'], { timeout: 10_000 }).catch(() => undefined);
  return result?.stdout.trim() === version;
}

/** The most portable command that works on this machine. All but `mosaic-goal` itself need `installCopy`. */
export async function lastingLaunch(context: vscode.ExtensionContext): Promise<Launch & { needsCopy: boolean }> {
  const installed = { command: 'mosaic-goal', args: [] };
  if (await printsOurVersion(installed)) return { ...installed, needsCopy: false };
  const script = join(copyFolder(context), 'cli.js');
  const hasNode = await printsOurVersion({ command: 'node', args: [context.asAbsolutePath(join('dist', 'cli.js'))] });
  return { ...(hasNode ? { command: 'node', args: [script] } : withEditorNode(script)), needsCopy: true };
}
