import { actions, type Attention, availableActions, type Goal, isActionName, type Step } from '../../../record';
import type { Selection } from '../../../webview/protocol/messages';
import type { ButtonView, Paging } from '../../../webview/protocol/view';
import type { PresenceView } from '../../agents/presence-view';
import type { Seen } from './changes';
import { type TextViews, textViews } from './text';

export interface ViewOptions {
  now: Date;
  seen: Seen;
  selection: Selection;
  readOnly: boolean;
  /** With what only this window knows. The default is what the record alone says. */
  attention?: Attention[];
  presence?: PresenceView;
}

/** What every part of a view is built from. */
export interface ViewContext extends ViewOptions, TextViews {
  goal: Goal;
  /** The actions that apply now. Like all buttons, there are none when the workspace is read-only. */
  available: ButtonView[];
  buttons(steps: (Step | undefined)[]): ButtonView[];
}

type Presentation = Pick<ButtonView, 'icon' | 'description'>;

/** The steps that are commands of the editor, and no actions. */
const editorSteps = new Map<string, Presentation>([
  ['acceptHistory', { icon: 'check', description: 'Take the history as it is now for the true one.' }],
  ['copyResumePrompt', { icon: 'copy', description: 'Copy a prompt that tells an agent to continue this goal.' }],
  ['snooze', { icon: 'bell-slash', description: 'Keep this goal out of Needs You for a time.' }],
  ['recheck', { icon: 'run-all', description: 'Run the command of every criterion that has one.' }],
  ['review', { icon: 'diff-multiple', description: 'Open the diff of all that this goal changed.' }],
  ['openWorktree', { icon: 'empty-window', description: 'Open the checkout of the work in a new window.' }],
  [
    'merge',
    { icon: 'git-merge', description: 'Join the sides of a conflict, or diverged copies. Shows the diff first.' },
  ],
  ['forgetHold', { icon: 'close', description: 'Leave the goal as it is now, and stop saying this.' }],
]);

/** Undefined for a name that no button may run. */
export const presentationOf = (name: string): Presentation | undefined =>
  isActionName(name) ? actions[name] : editorSteps.get(name);

export function viewContext(goal: Goal, options: ViewOptions): ViewContext {
  const buttons = (steps: (Step | undefined)[]): ButtonView[] =>
    steps.flatMap((step) => {
      const look = step && !options.readOnly && presentationOf(step.action);
      return look ? [{ ...step, icon: look.icon, description: look.description }] : [];
    });
  const available = buttons(availableActions(goal).map((action) => ({ action, label: actions[action].label })));
  return { ...options, ...textViews(goal), goal, available, buttons };
}

export const withAction = (buttons: ButtonView[], ...names: string[]): ButtonView | undefined =>
  buttons.find(({ action }) => names.includes(action));

/** One page of a list, or its last when the list has shrunk. */
export function pageOf<T>(list: T[], wanted: number, size: number): Paging & { items: T[] } {
  const page = Math.max(0, Math.min(wanted, Math.ceil(list.length / size) - 1));
  return { page, size, total: list.length, items: list.slice(page * size, (page + 1) * size) };
}
