import * as vscode from 'vscode';
import { type ActionName, actions, type Step, type Unmet } from '../../record';
import { plainText } from '../plain-text';
import { choose, confirm, type Failure } from './dialogs';

/** What the person wants after an action did not go through. Undefined gives up. */
export type Next = { step: Step } | 'again' | 'edit' | undefined;

const mostButtons = 3;

const headings: Record<Failure['kind'], string> = {
  refused: 'was not changed',
  invalid: 'was not changed',
  conflict: 'has changed since you saw it',
  busy: 'is being written by someone else',
  failed: 'could not be written',
  canceled: 'was not changed',
};

function describe(name: ActionName, unmet: Unmet[]): string {
  const bullet = unmet.length > 1 ? '• ' : '';
  // Where the way out is this same action with more input, its button says so better than the remedy can.
  const lines = unmet.map(({ message, remedy, step }) => (step?.action === name ? message : `${message} ${remedy}`));
  return lines.map((line) => bullet + plainText(line)).join(unmet.length > 4 ? '\n' : '\n\n');
}

interface Way extends vscode.QuickPickItem {
  next: Next;
}

function waysOn(unmet: Unmet[], answered: boolean): Way[] {
  const ways = new Map<string, Way>();
  for (const { step, message } of unmet) {
    if (step)
      ways.set(JSON.stringify(step), { label: plainText(step.label), detail: plainText(message), next: { step } });
  }
  // A condition with no step of its own may come from an answer, such as a mistyped path.
  const editable = answered && (unmet.length === 0 || unmet.some(({ step }) => !step));
  return [...ways.values(), ...(editable ? [{ label: 'Edit Answers', next: 'edit' } as const] : [])];
}

/** Says why, with every unmet condition, and offers the ways on. `also` is what the person should know besides. */
export async function explain(
  name: ActionName,
  goal: string,
  failure: Failure,
  answered: boolean,
  also = '',
): Promise<Next> {
  const { kind, message, unmet } = failure;
  const heading = `${actions[name].title}: ${goal} ${headings[kind]}.`;
  const detail = `${describe(name, unmet) || message}\n\n${also}`.trim();
  if (kind !== 'refused' && kind !== 'invalid') {
    const kept = answered ? '\n\nYour answers are kept.' : '';
    return (await confirm(heading, detail + kept, 'Try Again')) ? 'again' : undefined;
  }
  const ways = waysOn(unmet, answered);
  if (ways.length <= mostButtons) return (await choose(heading, detail, ways))?.next;
  if (!(await confirm(heading, detail, 'Choose a Step'))) return undefined;
  return (await vscode.window.showQuickPick(ways, { title: plainText(heading), ignoreFocusOut: true }))?.next;
}
