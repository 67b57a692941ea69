import * as vscode from 'vscode';
import type { Goal, Outcome, Step } from '../record';
import { plainText } from './plain-text';

/** Asks only where there is a choice. */
export async function chooseStep(steps: Step[], title: string): Promise<Step | undefined> {
  const items = steps.map((step) => ({ step, label: plainText(step.label) }));
  return steps.length > 1 ? (await vscode.window.showQuickPick(items, { title }))?.step : steps[0];
}

/** Starts a step on the goal as the person saw it. */
export const runStep = (goal: Goal, { action, input, ask }: Step): Thenable<Outcome | undefined> =>
  vscode.commands.executeCommand(`mosaicGoals.${action}`, {
    goal: goal.place.folder,
    input,
    ask,
    expectRevision: goal.revision ?? undefined,
  });
