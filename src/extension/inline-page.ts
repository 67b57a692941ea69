import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import * as vscode from 'vscode';

interface InlinePage {
  /** The name of a small bundle in `dist`. */
  bundle: string;
  title: string;
  /** What the page knows before any message arrives. */
  first?: unknown;
}

/** Loads a page whose script, styles and icons are part of it, since each request of a webview costs a round trip. */
export function loadInlinePage(webview: vscode.Webview, extension: vscode.Uri, page: InlinePage): void {
  const dist = vscode.Uri.joinPath(extension, 'dist');
  const read = (name: string, encoding: BufferEncoding = 'utf8'): string =>
    readFileSync(vscode.Uri.joinPath(dist, name).fsPath, encoding);
  const nonce = randomBytes(16).toString('base64');
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src 'nonce-${nonce}'`,
    'font-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const font = `data:font/ttf;base64,${read('codicon.ttf', 'base64')}`;
  const styles = read(`${page.bundle}.css`).replace(/\.\/codicon\.ttf(?:\?\w*)?/, font);
  // With no "<" left, record text cannot end the element that holds it.
  const first = JSON.stringify(page.first ?? null).replaceAll('<', '\\u003c');
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${page.title}</title>
    <style nonce="${nonce}">${styles}</style>
  </head>
  <body>
    <script type="application/json" id="first">${first}</script>
    <script nonce="${nonce}">${read(`${page.bundle}.js`)}</script>
  </body>
</html>`;
}
