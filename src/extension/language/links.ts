import { setImmediate as nextTurn } from 'node:timers/promises';
import * as vscode from 'vscode';
import { findPointers, type Goal, resolvePointer } from '../../record';
import { lineOf } from '../headings';
import type { RecordDocuments } from './documents';

const linesPerTurn = 200;

async function targetOf(goal: Goal, pointer: string): Promise<vscode.Uri | undefined> {
  const found = resolvePointer(goal, pointer);
  const line = found && (await lineOf(found, pointer));
  return found && vscode.Uri.file(found.file).with({ fragment: line ? `L${line}` : '' });
}

/** Makes evidence and other files clickable, where they exist. The editor itself links web addresses. */
export function registerLinks(selector: vscode.DocumentSelector, documents: RecordDocuments): vscode.Disposable {
  return vscode.languages.registerDocumentLinkProvider(selector, {
    async provideDocumentLinks(document, token) {
      const record = await documents.read(document);
      if (!record) return undefined;
      const targets = new Map<string, vscode.Uri | undefined>();
      const links: vscode.DocumentLink[] = [];
      for (let line = 0; line < document.lineCount && !token.isCancellationRequested; line++) {
        for (const { kind, target, start, end } of findPointers(document.lineAt(line).text)) {
          if (kind === 'file' && !targets.has(target)) targets.set(target, await targetOf(record.goal, target));
          const uri = targets.get(target);
          if (uri) links.push(new vscode.DocumentLink(new vscode.Range(line, start, line, end), uri));
        }
        if ((line + 1) % linesPerTurn === 0) await nextTurn();
      }
      return links;
    },
  });
}
