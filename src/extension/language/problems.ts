import * as vscode from 'vscode';
import { fileRoles, type Goal, type Location, locationOf, type Problem } from '../../record';
import { rangeOf, uriOf } from './ranges';

export const diagnosticSource = 'Goals';

/** The editor cuts a range to its line. */
const wholeLine = 1000;

const severities: Record<Problem['severity'], vscode.DiagnosticSeverity> = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
};

/** A missing file cannot be opened, so its problem goes to the field that points at it, or to a sibling. */
function shownAt(goal: Goal, problem: Problem): Location {
  const isMissing = (file: string): boolean =>
    goal.problems.some((each) => each.code === 'file-missing' && each.file === file);
  if (problem.code !== 'file-missing') return problem;
  const role = fileRoles.find((each) => goal.files[each] === problem.file);
  if (role && role !== 'goal' && !isMissing(goal.files.goal)) return locationOf(goal, role);
  const sibling = fileRoles.map((each) => goal.files[each]).find((file) => file !== null && !isMissing(file));
  return { ...problem, file: sibling ?? problem.file };
}

/** The revisions disagree in two files, and someone who reads only the history must see that too. */
export function placesOf(goal: Goal, problem: Problem): Location[] {
  const entry = problem.code === 'history-ahead' ? problem.related?.[0]?.location : undefined;
  return [shownAt(goal, problem), ...(entry ? [{ ...entry, endLine: entry.line, endColumn: wholeLine }] : [])];
}

export function diagnosticOf(goal: Goal, problem: Problem, location: Location): vscode.Diagnostic {
  const range = rangeOf(location);
  const diagnostic = new vscode.Diagnostic(range, problem.message, severities[problem.severity]);
  diagnostic.source = diagnosticSource;
  diagnostic.code = problem.code;
  diagnostic.relatedInformation = problem.related?.map(
    ({ location, message }) =>
      new vscode.DiagnosticRelatedInformation(
        new vscode.Location(uriOf(goal, location.file), rangeOf(location)),
        message,
      ),
  );
  return diagnostic;
}
