import * as vscode from 'vscode';
import { absolutePath, type Goal } from '../../record';
import { diagnosticOf, placesOf } from './problems';

/** The editor silently drops the files of one `set` call that come after its first 1,100 diagnostics. */
const diagnosticsPerCall = 1000;
const goalsPerTurn = 100;
/** Gathers the goals of several slices of loading into one message. */
const delayMs = 100;

/** The Problems view's share of every goal, updated a few goals a turn so that a large workspace never stalls the host. */
export class ProblemList implements vscode.Disposable {
  readonly #collection = vscode.languages.createDiagnosticCollection('mosaicGoals');
  /** By goal folder; undefined for a goal that is gone. */
  readonly #queue = new Map<string, Goal | undefined>();
  readonly #filesOfGoal = new Map<string, string[]>();
  /** By file and then by goal folder, since two goals may point at one file. */
  readonly #shown = new Map<string, Map<string, vscode.Diagnostic[]>>();
  #turn: NodeJS.Timeout | undefined;

  queue(folder: string, goal: Goal | undefined): void {
    this.#queue.set(folder, goal);
    this.#turn ??= setTimeout(() => this.#drain(), delayMs);
  }

  /** Skips the queue, for the goal that is being edited. */
  show(goal: Goal): void {
    this.#queue.delete(goal.place.folder);
    this.#publish(this.#replace(goal.place.folder, goal));
  }

  dispose(): void {
    clearTimeout(this.#turn);
    this.#collection.dispose();
  }

  #drain(): void {
    const files: string[] = [];
    let taken = 0;
    for (const [folder, goal] of this.#queue) {
      this.#queue.delete(folder);
      files.push(...this.#replace(folder, goal));
      if (++taken === goalsPerTurn) break;
    }
    this.#turn = this.#queue.size > 0 ? setTimeout(() => this.#drain()) : undefined;
    this.#publish(files);
  }

  /** Returns the files that it touched. */
  #replace(folder: string, goal: Goal | undefined): string[] {
    const before = this.#filesOfGoal.get(folder) ?? [];
    for (const file of before) this.#shown.get(file)?.delete(folder);
    const now = goal ? diagnosticsByFile(goal) : new Map<string, vscode.Diagnostic[]>();
    for (const [file, diagnostics] of now) {
      this.#shown.set(file, (this.#shown.get(file) ?? new Map<string, vscode.Diagnostic[]>()).set(folder, diagnostics));
    }
    if (now.size > 0) this.#filesOfGoal.set(folder, [...now.keys()]);
    else this.#filesOfGoal.delete(folder);
    return [...before, ...now.keys()];
  }

  #publish(files: string[]): void {
    let batch: [vscode.Uri, vscode.Diagnostic[] | undefined][] = [];
    let count = 0;
    for (const file of new Set(files)) {
      const diagnostics = [...(this.#shown.get(file)?.values() ?? [])].flat();
      if (diagnostics.length === 0) this.#shown.delete(file);
      if (count > 0 && count + diagnostics.length > diagnosticsPerCall) {
        this.#collection.set(batch);
        [batch, count] = [[], 0];
      }
      batch.push([vscode.Uri.file(file), diagnostics.length > 0 ? diagnostics : undefined]);
      count += diagnostics.length;
    }
    if (batch.length > 0) this.#collection.set(batch);
  }
}

function diagnosticsByFile(goal: Goal): Map<string, vscode.Diagnostic[]> {
  const byFile = new Map<string, vscode.Diagnostic[]>();
  for (const problem of goal.problems) {
    for (const location of placesOf(goal, problem)) {
      const file = absolutePath(goal, location.file);
      const diagnostics = byFile.get(file) ?? [];
      diagnostics.push(diagnosticOf(goal, problem, location));
      byFile.set(file, diagnostics);
    }
  }
  return byFile;
}
