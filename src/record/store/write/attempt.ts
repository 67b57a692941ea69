import { setTimeout as sleep } from 'node:timers/promises';
import { actions } from '../../actions';
import { isAgent } from '../../checks/copies';
import type { Goal, Place } from '../../model/goal';
import type { Family } from '../copies/places';
import { surveyOf } from '../copies/survey';
import { confine } from '../paths';
import { goalOf } from '../read/load';
import { type Reading, readSurveyed } from '../read/newest';
import { Parser, readSources, type Sources } from '../read/sources';
import { commit, finish, type Held, LockLost, replaceAlone, TakenOver } from './commit';
import { requireWritable } from './disk';
import type { HistoryAppend } from './history-append';
import { sweep } from './leftovers';
import { withLock } from './lock';
import { cannot, refusal, type Request, requireWanted, Stop } from './outcome';
import { planLonePause } from './pause-alone';
import { type Plan, plan, requireExpected } from './plan';

export function confinedFolder(place: Place, request: Pick<Request, 'action'>): string {
  const folder = confine(place.root, place.folder);
  if (folder) return folder;
  throw refusal(cannot(request, place), {
    code: 'outside-workspace',
    message: `${place.path} leads outside the workspace.`,
    remedy: 'Open the folder that really holds the goal.',
  });
}

/** Stopping always works, so a pause finishes an interrupted commit on its way. Other actions wait for `reconcile`. */
export function requireMayFinish(goal: Goal, { action, input }: Request): void {
  const discards = (input as { choice?: unknown } | undefined)?.choice === 'discarded';
  if ((action === 'reconcile' && !discards) || actions[action].ignoresRevision) return;
  throw refusal(cannot({ action }, goal.place), {
    code: 'interrupted',
    message: 'An earlier change was interrupted before it was complete.',
    remedy: 'Reconcile the goal without a choice, which finishes that change.',
    step: { label: 'Reconcile', action: 'reconcile' },
  });
}

/** An agent works in its own checkout, wherever the newest copy is. */
export function seenBy({ actor }: Request, reading: Reading): Reading {
  const { survey } = reading;
  return survey && isAgent(actor) ? { ...reading, survey: { ...survey, work: survey.own } } : reading;
}

/** A change that is in one copy. */
export interface Written {
  /** What it was decided on. */
  goal: Goal;
  before: Reading;
  plan: Plan;
  after: Sources;
  parser: Parser;
}

interface Result {
  /** The record as it was afterwards, read while the lock was still held. */
  after: Sources;
  /** Absent when no new entry was written. */
  written?: Written;
}

const attempts = 20;

/** One request to change the newest copy of a goal, through as many turns at the lock as it needs. */
export class Attempt {
  readonly notices: string[] = [];
  /** The copy that is being written. */
  target: Place;
  #decided?: Pick<Written, 'goal' | 'before' | 'plan'>;
  #isOvertaken = false;
  #lostAfter?: HistoryAppend;

  constructor(
    private readonly place: Place,
    private readonly family: Family | undefined,
    private readonly request: Request,
    private readonly parser = new Parser(),
  ) {
    this.target = family ? surveyOf(family, place).read.place : place;
  }

  async run(): Promise<Result> {
    const { request } = this;
    for (let attempt = 1; ; attempt++) {
      try {
        const folder = confinedFolder(this.target, request);
        requireWritable(folder, this.target.path);
        const turn = (lock: Held['lock']): Promise<Result> => this.#turn(folder, lock);
        return await withLock(folder, turn, this.#lostAfter ? undefined : request.signal);
      } catch (error) {
        if (error instanceof TakenOver) this.#lostAfter = error.append;
        this.#isOvertaken = error instanceof Stop && error.kind === 'conflict';
        const isLost = error instanceof LockLost || error instanceof TakenOver;
        const mayRetry = isLost || (this.#isOvertaken && actions[request.action].ignoresRevision);
        if (!mayRetry || attempt === attempts) throw this.#explained(error);
        await sleep(Math.random() * 10 * attempt);
      }
    }
  }

  #explained(error: unknown): unknown {
    if (this.#lostAfter) return new TakenOver(this.#lostAfter);
    // A pause may be refused after it has finished an interrupted commit, which the person must still hear of.
    if (error instanceof Stop) error.message = [...this.notices, error.message].join(' ');
    return error;
  }

  async #turn(folder: string, lock: Held['lock']): Promise<Result> {
    const { request, parser } = this;
    if (this.#lostAfter && (await this.#lostAfter.distance()) >= 0) return this.#completeOwn(folder, lock);
    this.#lostAfter = undefined;

    const sources = seenBy(request, readSurveyed(this.place, this.family, parser));
    if (sources.place.folder !== this.target.folder) {
      this.target = sources.place;
      throw new LockLost();
    }
    const held = { folder, lock, sources };
    if (!sources.unfinished && lock.isHeld()) sweep(sources, folder);
    const goal = await goalOf(sources, parser, request.contents);
    requireExpected(goal, request);

    if (sources.unfinished) {
      requireMayFinish(goal, request);
      await finish(held, sources.unfinished);
      this.notices.push('An interrupted change was finished.');
      if (lock.isHeld()) sweep(sources, folder);
      const after = readSources(this.target, parser);
      const { state } = parser.snapshot(after.files.goal, this.place.name).snapshot;
      const wasThisPause = state === 'paused' && goal.recordedState !== 'paused';
      return request.action === 'reconcile' || wasThisPause ? { after } : this.#turn(folder, lock);
    }

    const lone = planLonePause(sources, goal, request);
    if (lone) {
      await replaceAlone(held, lone);
      this.notices.push(...lone.notices);
      return { after: readSources(this.target, parser) };
    }

    // Planning on a huge record can take so long that the lock is taken for stale. The next turn reuses the plan.
    const kept = this.#decided;
    const isKept = kept?.plan.fingerprint === sources.fingerprint && kept.before.place.folder === this.target.folder;
    const planned = isKept && kept.goal.state === goal.state ? kept.plan : await plan(sources, parser, goal, request);
    this.#decided = { goal, before: sources, plan: planned };
    requireWanted(request.signal);
    // Only a pause comes back after being overtaken, and a script that keeps appending must not hold it off.
    await commit(held, planned.writes, { isInsistent: this.#isOvertaken && actions[request.action].ignoresRevision });
    return this.#done();
  }

  /** Our entry is in the history, so the change must not be made again. The other writer may have finished it. */
  async #completeOwn(folder: string, lock: Held['lock']): Promise<Result> {
    const sources = readSources(this.target, this.parser);
    if (sources.unfinished) {
      await finish({ folder, lock, sources }, sources.unfinished);
      if (lock.isHeld()) sweep(sources, folder);
    }
    return this.#done();
  }

  #done(): Result {
    const after = readSources(this.target, this.parser);
    this.notices.push(...(this.#decided?.plan.notices ?? []));
    return { after, written: this.#decided && { ...this.#decided, after, parser: this.parser } };
  }
}
