import * as vscode from 'vscode';
import type { Fix, Goal, Problem } from '../../record';
import type { RecordDocuments } from './documents';
import { diagnosticOf, diagnosticSource, placesOf } from './problems';
import { rangeOf, uriOf } from './ranges';

function codeActionOf(goal: Goal, problem: Problem, fix: Fix): vscode.CodeAction {
  const action = new vscode.CodeAction(fix.title, vscode.CodeActionKind.QuickFix);
  action.diagnostics = placesOf(goal, problem).map((location) => diagnosticOf(goal, problem, location));
  if ('action' in fix) {
    action.command = {
      title: fix.title,
      command: `mosaicGoals.${fix.action}`,
      arguments: [{ goal: goal.place.folder }],
    };
  } else {
    action.edit = new vscode.WorkspaceEdit();
    action.edit.replace(uriOf(goal, fix.location.file), rangeOf(fix.location), fix.text);
    action.isPreferred = problem.fixes?.length === 1;
  }
  return action;
}

/** Offers the repairs that come with the problems under the cursor. */
export function registerQuickFixes(selector: vscode.DocumentSelector, documents: RecordDocuments): vscode.Disposable {
  const provider: vscode.CodeActionProvider = {
    async provideCodeActions(document, _range, context) {
      const marked = context.diagnostics.filter(({ source }) => source === diagnosticSource);
      if (marked.length === 0) return undefined;
      // An edit must fit the very text in the editor, which can trail the disk even with nothing unsaved.
      const record = await documents.read(document, document.getText());
      if (!record) return undefined;
      const { goal, role } = record;
      const isMarked = (problem: Problem): boolean =>
        placesOf(goal, problem).some(
          (location) =>
            location.file === goal.files[role] &&
            marked.some(({ code, range }) => code === problem.code && range.intersection(rangeOf(location))),
        );
      return goal.problems
        .filter((problem) => problem.fixes?.length && isMarked(problem))
        .flatMap((problem) => problem.fixes?.map((fix) => codeActionOf(goal, problem, fix)) ?? [])
        .filter(({ command }) => !command || vscode.workspace.isTrusted);
    },
  };
  return vscode.languages.registerCodeActionsProvider(selector, provider, {
    providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
  });
}
