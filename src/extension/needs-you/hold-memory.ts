import * as vscode from 'vscode';
import {
  type Attention,
  attentionOf,
  type Goal,
  type GoalIndex,
  type HoldMark,
  holdToRemember,
  lostHold,
} from '../../record';

const storageKey = 'holds';
const rewritten = (reason: Attention): boolean => reason.key.endsWith('history-rewritten');

export const isLostHold = ({ key }: Attention): boolean => key.startsWith('hold-gone');

/** Remembers the person's holds across reloads, to miss one when the files are put back. No guard reads it. */
export class HoldMemory implements vscode.Disposable {
  private readonly marks: Map<string, HoldMark>;
  /** The folders of the goals whose hold is missing. */
  private readonly lost = new Set<string>();
  private readonly settled = new vscode.EventEmitter<string>();
  /** Gives the folder of a goal whose reasons have changed although its files have not. */
  readonly onSettled = this.settled.event;
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly storage: vscode.Memento,
    private readonly goals: GoalIndex,
  ) {
    this.marks = new Map(storage.get<[string, HoldMark][]>(storageKey, []));
    this.listener = goals.onChange(({ changed }) => changed.forEach((goal) => this.observe(goal)));
  }

  dispose(): void {
    this.listener.dispose();
    this.settled.dispose();
  }

  /** The record's reasons, with what only this window knows and the steps that only the editor has. */
  attentionOf(goal: Goal, now: Date): Attention[] {
    const reasons = attentionOf(goal, now);
    const lost = lostHold(this.marks.get(goal.place.folder), goal);
    if (!lost) {
      const accept = { label: 'Accept History', action: 'acceptHistory' };
      return reasons.map((reason) => (rewritten(reason) ? { ...reason, steps: [accept] } : reason));
    }
    const leave = {
      label: `Leave It ${goal.state.replace(/^./, (first) => first.toUpperCase())}`,
      action: 'forgetHold',
    };
    return [{ ...lost, steps: [...lost.steps, leave] }, ...reasons.filter((reason) => !rewritten(reason))];
  }

  /** The person has seen that the hold is gone, and leaves it so. */
  forget(folder: string): void {
    this.remember(folder, undefined);
    this.settle(folder);
    this.settled.fire(folder);
  }

  private observe(goal: Goal): void {
    const { folder } = goal.place;
    const mark = holdToRemember(this.marks.get(folder), goal);
    this.remember(folder, mark);
    if (lostHold(mark, goal)) this.lost.add(folder);
    else if (goal.hold) this.settle(folder);
  }

  /** The person has been told that the files were put back, and need not be told again of the history. */
  private settle(folder: string): void {
    if (this.lost.delete(folder)) void this.goals.acceptHistory(folder);
  }

  private remember(folder: string, mark: HoldMark | undefined): void {
    if (JSON.stringify(mark) === JSON.stringify(this.marks.get(folder))) return;
    if (mark) this.marks.set(folder, mark);
    else this.marks.delete(folder);
    void this.storage.update(storageKey, [...this.marks]);
  }
}
