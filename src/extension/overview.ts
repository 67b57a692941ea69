import * as vscode from 'vscode';
import {
  type Attention,
  availableActions,
  type Goal,
  type GoalIndex,
  needsOf,
  needsPause,
  nextNeedTime,
  isArchivable,
  needsMerge,
  otherCheckouts,
} from '../record';
import { type PresenceView, presenceViewOf } from './agents/presence-view';
import { type Standing, standingOf } from './appearance';
import type { HoldMemory } from './needs-you/hold-memory';
import type { Vigils } from './needs-you/vigils';

/** What the views show of one goal, worked out once for each change to it. */
export interface Summary {
  goal: Goal;
  standing: Standing;
  attention: Attention[];
  /** `attention`, and what has not lasted long enough to count. */
  reasons: Attention[];
  /** The commands that apply to it now, without their prefix. */
  commands: string[];
  presence: PresenceView;
}

export interface OverviewChange {
  /** `before` is absent for a new goal, and `after` for one that is gone. */
  goals: { folder: string; before?: Summary; after?: Summary }[];
  /** The goals were there when their folder was opened. */
  initial: boolean;
}

/** How long an agent may take between writing history and writing the snapshot. */
const settlingTime = 15_000;
const longestTimeout = 2 ** 31 - 1;

export const hasRewrittenHistory = (goal: Goal): boolean =>
  goal.problems.some(({ code }) => code === 'history-rewritten');

/** Summaries of all goals, kept current as files change and deadlines pass. */
export class Overview implements vscode.Disposable {
  readonly summaries = new Map<string, Summary>();
  readonly needing = new Map<string, Summary>();
  private readonly changed = new vscode.EventEmitter<OverviewChange>();
  readonly onChange = this.changed.event;
  /** By goal and reason: when one that may pass by itself, such as a history that is ahead, starts to count. */
  private readonly countsFrom = new Map<string, Map<string, number>>();
  /** When a goal's attention will change although its files do not. */
  private readonly due = new Map<string, number>();
  private timer: NodeJS.Timeout | undefined;
  private readonly listener: vscode.Disposable;

  constructor(
    index: GoalIndex,
    private readonly holds: HoldMemory,
    private readonly vigils: Vigils,
  ) {
    this.listener = vscode.Disposable.from(
      index.onChange(({ changed, removed, initial }) => this.update(changed, removed, initial)),
      holds.onSettled((folder) => this.update([index.get(folder) ?? []].flat(), [], false)),
      vigils.onDidChange(() => this.lookAgain(({ goal }) => goal.state === 'active')),
      vigils.presence.onDidChange(() =>
        this.lookAgain(
          ({ goal, presence }) => presence.agents.length > 0 || vigils.presence.current.on(goal.place).length > 0,
        ),
      ),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listener.dispose();
    this.changed.dispose();
  }

  private lookAgain(concerned: (summary: Summary) => boolean): void {
    const goals = [...this.summaries.values()].filter(concerned).map(({ goal }) => goal);
    if (goals.length > 0) this.update(goals, [], false);
  }

  private update(changed: Goal[], removed: string[], initial: boolean): void {
    const now = new Date();
    const goals: OverviewChange['goals'] = [];
    for (const folder of removed) {
      goals.push({ folder, before: this.summaries.get(folder) });
      for (const map of [this.summaries, this.needing, this.countsFrom, this.due]) map.delete(folder);
    }
    for (const goal of changed) {
      const { folder } = goal.place;
      const after = this.summarize(goal, now, initial);
      goals.push({ folder, before: this.summaries.get(folder), after });
      this.summaries.set(folder, after);
      if (after.attention.length > 0) this.needing.set(folder, after);
      else this.needing.delete(folder);
    }
    this.setTimer();
    this.changed.fire({ goals, initial });
  }

  private summarize(goal: Goal, now: Date, initial: boolean): Summary {
    const { folder } = goal.place;
    const vigil = this.vigils.of(goal.place);
    const all = needsOf(goal, now, vigil, this.holds.attentionOf(goal, now));
    const earlier = this.countsFrom.get(folder);
    // What is there on opening has lasted for an unknown time, so it counts at once.
    const start = now.getTime() + (initial ? 0 : settlingTime);
    const starts = new Map(all.filter(({ settling }) => settling).map(({ key }) => [key, earlier?.get(key) ?? start]));
    if (starts.size > 0) this.countsFrom.set(folder, starts);
    else this.countsFrom.delete(folder);

    const pending = [...starts.values()].filter((time) => time > now.getTime());
    const due = Math.min(nextNeedTime(goal, now, vigil), ...pending);
    if (due < Infinity) this.due.set(folder, due);
    else this.due.delete(folder);

    const attention = all.filter(({ key }) => (starts.get(key) ?? 0) <= now.getTime());
    const commands: string[] = [...availableActions(goal)];
    if (attention.length > 0) commands.push('resolve');
    if (attention.some(({ kind }) => kind === 'quiet')) commands.push('snooze');
    if (goal.criteria.some(({ command }) => command !== undefined)) commands.push('recheck');
    if (needsPause(goal)) commands.push('pauseAll');
    if (otherCheckouts(goal).length > 0) commands.push('openWorktree');
    if (needsMerge(goal)) commands.push('merge');
    if (isArchivable(goal)) commands.push('archive');
    if (goal.place.archived) commands.push('unarchive');
    if (hasRewrittenHistory(goal)) commands.push('acceptHistory');
    const presence = presenceViewOf(this.vigils.presence.current, goal, now);
    return { goal, standing: standingOf(goal), attention, reasons: all, commands, presence };
  }

  private setTimer(): void {
    clearTimeout(this.timer);
    let next = Infinity;
    for (const time of this.due.values()) next = Math.min(next, time);
    if (next < Infinity)
      this.timer = setTimeout(() => this.checkDue(), Math.min(next - Date.now() + 1, longestTimeout));
  }

  /** Timers stand still while the machine sleeps, so this is also called when the person comes back. */
  checkDue(): void {
    const folders = [...this.due].filter(([, time]) => time <= Date.now()).map(([folder]) => folder);
    const goals = folders.flatMap((folder) => this.summaries.get(folder)?.goal ?? []);
    if (goals.length > 0) this.update(goals, [], false);
    else this.setTimer();
  }
}
