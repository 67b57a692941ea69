import * as vscode from 'vscode';
import { type ActionName, actions, type Goal, isHold, type Outcome, resumePrompt } from '../../record';
import { notify } from '../notify';
import { plainText } from '../plain-text';
import type { Services } from '../services';

let status: vscode.Disposable | undefined;

/** The editor stacks these messages, so an earlier one that is no longer true would stay or come back. */
function showStatus(text?: string): void {
  status?.dispose();
  status = text === undefined ? undefined : vscode.window.setStatusBarMessage(text, 5000);
}

export async function copyResumePrompt(goal: Goal): Promise<void> {
  await vscode.env.clipboard.writeText(resumePrompt(goal, new Date()));
  showStatus(`$(copy) Copied the prompt for ${plainText(goal.id, 60)}`);
}

/** Tells the person what an action did. It waits for no answer. */
export function announce(
  { goals }: Services,
  name: ActionName,
  before: Goal | undefined,
  { goal, notices, run }: Extract<Outcome, { ok: true }>,
): void {
  const moved = goal.state !== before?.state;
  const ran = run && `The command ${run.passed ? 'passed' : 'failed'}: ${run.outcome}.`;
  const done = plainText(
    ran ?? (moved ? `${goal.id} is ${goal.state}.` : `${actions[name].title}: recorded for ${goal.id}.`),
  );
  showStatus(notices.length === 0 ? `$(${run?.passed === false ? 'error' : 'check'}) ${done}` : undefined);
  if (notices.length === 0) return;

  const needsAgent = moved && (goal.state === 'active' || (before && isHold(before.state) && !isHold(goal.state)));
  const { folder } = goal.place;
  const [label, command] = needsAgent ? ['Copy Resume Prompt', 'copyResumePrompt'] : ['Open Goal', 'openGoal'];
  notify({
    slot: folder,
    message: [done, ...notices].join(' '),
    buttons: [{ label, run: () => vscode.commands.executeCommand(`mosaicGoals.${command}`, { goal: folder }) }],
    isTrue: () => goals.get(folder)?.state === goal.state,
  });
}
