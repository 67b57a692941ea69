import { ParseCache } from '../cache/parse-cache';
import type { TrackedGoal } from './tracked-goal';

/** Fewer goals are parsed sooner than a cache is read. */
const fewestCached = 20;

/** The goals that were there when their folder was opened, until each has been announced. */
export class FirstLoad {
  readonly #waiting = new Set<TrackedGoal>();
  readonly #cached = new Map<string, { cache: ParseCache; goals: TrackedGoal[] }>();
  readonly #whenLoaded: (() => void)[] = [];
  #saving: Promise<unknown> = Promise.resolve();

  get size(): number {
    return this.#waiting.size;
  }

  add(root: string, goals: TrackedGoal[]): void {
    for (const tracked of goals) this.#waiting.add(tracked);
    if (goals.length < fewestCached) return;
    const cache = new ParseCache(root);
    this.#cached.set(root, { cache, goals });
    for (const tracked of goals) tracked.startFrom(() => cache.get(tracked.place.path));
  }

  /** Whether the goal was still waiting. */
  delete(tracked: TrackedGoal): boolean {
    return this.#waiting.delete(tracked);
  }

  /** Once nothing waits, tells whoever asked, and keeps what was parsed for the next start. */
  finish(): void {
    if (this.#waiting.size > 0) return;
    for (const done of this.#whenLoaded.splice(0)) done();
    // A load that was cut short would drop from the cache the goals that it never reached.
    for (const { cache, goals } of [...this.#cached.values()].filter((each) => each.goals.every(({ goal }) => goal)))
      this.#saving = this.#saving.then(() =>
        cache.save(new Map(goals.map(({ place, parsed }) => [place.path, parsed]))),
      );
    this.#cached.clear();
  }

  whenLoaded(): Promise<void> {
    return this.#waiting.size === 0 ? Promise.resolve() : new Promise((done) => this.#whenLoaded.push(done));
  }

  whenSaved(): Promise<unknown> {
    return this.#saving;
  }
}
