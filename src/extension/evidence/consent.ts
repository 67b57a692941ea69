import type { Memento } from 'vscode';
import { type Goal, workPlaceOf } from '../../record';
import { confirm } from '../commands/dialogs';

export interface Command {
  id: string;
  command: string;
}

/** A dialog cuts long lines and long texts, and none of a command may go unseen. */
const lineLength = 400;
const linesInDialog = 18;

const keyOf = (goal: Goal, { id }: Command): string => `command ${goal.place.folder} ${id}`;

export const isKnown = (memory: Memento, goal: Goal, each: Command): boolean =>
  memory.get(keyOf(goal, each)) === each.command;

export const remember = (memory: Memento, goal: Goal, each: Command): Thenable<void> =>
  memory.update(keyOf(goal, each), each.command);

function linesOf(memory: Memento, goal: Goal, each: Command): string[] {
  const changed = memory.get(keyOf(goal, each)) === undefined ? '' : ' (changed since you last ran it)';
  return [`${each.id}${changed}:`, ...(each.command.match(new RegExp(`.{1,${lineLength}}`, 'gsu')) ?? []), ''];
}

/** A command is code from the repository. The person sees it before its first run here, and after any change. */
export async function consentTo(memory: Memento, goal: Goal, commands: Command[]): Promise<boolean> {
  const unseen = commands.filter((each) => !isKnown(memory, goal, each));
  while (unseen.length > 0) {
    const shown = unseen.splice(0, 1);
    const lines = (some: Command[]): string[] => some.flatMap((each) => linesOf(memory, goal, each));
    while (unseen[0] && lines([...shown, unseen[0]]).length <= linesInDialog) shown.push(...unseen.splice(0, 1));
    const question = `Run ${shown.length > 1 ? 'these commands' : 'this command'} for ${goal.id}?`;
    const detail = [...lines(shown), `In ${workPlaceOf(goal).workspace}, with your permissions.`].join('\n');
    if (!(await confirm(question, detail, 'Run'))) return false;
    for (const each of shown) await remember(memory, goal, each);
  }
  return true;
}
