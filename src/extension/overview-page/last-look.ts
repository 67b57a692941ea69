import type * as vscode from 'vscode';
import * as z from 'zod';
import { digestOf, entriesSince, type Entry, type Goal } from '../../record';

const key = 'overviewSeen';
const firstLookBack = 24 * 60 * 60 * 1000;

const seenSchema = z.object({
  time: z.number(),
  /** By folder: the length of the goal's history, and its state. */
  goals: z.record(z.string(), z.tuple([z.number(), z.string()])),
});
type Seen = z.infer<typeof seenSchema>;

/** How the goals stood when the person last had the Overview on screen. */
export class LastLook {
  /** What changes are counted from. It stays until the person dismisses them or closes the page. */
  private baseline: Seen;
  private shown: Seen;

  constructor(private readonly storage: vscode.Memento) {
    this.baseline = seenSchema.safeParse(storage.get(key)).data ?? { time: Date.now() - firstLookBack, goals: {} };
    this.shown = structuredClone(this.baseline);
  }

  get since(): number {
    return this.baseline.time;
  }

  /** Entries are counted, not dated, so that one which arrives late from another machine is news too. */
  private unseen(goal: Goal): Entry[] {
    const [entries] = this.baseline.goals[goal.place.folder] ?? [];
    const added = entries === undefined ? entriesSince(goal, new Date(this.since)) : goal.history.slice(entries);
    return added.filter(({ own }) => own?.channel !== 'editor');
  }

  changesOf(goal: Goal): string[] {
    const [entries, state = goal.state] = this.baseline.goals[goal.place.folder] ?? [];
    const unrecorded = state !== goal.state && !goal.history.slice(entries).some(({ transition }) => transition);
    return [...(unrecorded ? [`Went ${state} → ${goal.state}.`] : []), ...digestOf(goal, this.unseen(goal))];
  }

  /** Notes what is on screen, for the next time that the page is opened. */
  look(goals: Goal[], removed: string[] = []): void {
    for (const { place, history, state } of goals) this.shown.goals[place.folder] = [history.length, state];
    for (const folder of removed) delete this.shown.goals[folder];
    this.shown.time = Date.now();
    void this.storage.update(key, this.shown);
  }

  markSeen(): void {
    this.baseline = structuredClone({ ...this.shown, time: Date.now() });
  }
}
