import { join } from 'node:path';
import { isAgent } from '../../checks/copies';
import type { Place } from '../../model/goal';
import { describeCopy } from '../../model/place';
import { goalOf } from '../read/load';
import { sha256 } from '../read/content';
import { type Reading, readNewest, readSurveyed } from '../read/newest';
import { Parser, settled } from '../read/sources';
import { Attempt, seenBy } from '../write/attempt';
import { withLockAt } from '../write/lock';
import { failureOf, type Outcome, type Request, requireWanted, Stop } from '../write/outcome';
import { plan, requireExpected } from '../write/plan';
import { catchUp, mayHaveCopy } from './catch-up';
import { PassOn } from './pass-on';
import { type Family, keyOfGoal } from './places';
import { type Level, ownVersion, surveyOf } from './survey';

/**
 * Writers in different worktrees take turns, so that they do not make their copies diverge. A sandbox may keep one out
 * of the repository's own folder; that one goes ahead alone.
 */
export async function inTurn<T>(
  place: Place,
  family: Family,
  work: () => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const { repository } = family;
  const path = join(repository.commonDir, `mosaic-goal-${sha256(keyOfGoal(place, repository)).slice(0, 16)}.lock`);
  let hasBegun = false;
  try {
    return await withLockAt(path, () => ((hasBegun = true), work()), signal);
  } catch (error) {
    if (hasBegun || error instanceof Stop) throw error;
    return work();
  }
}

/** One request in a repository with several checkouts. */
class Across {
  readonly #parser = new Parser();
  readonly #notices: string[] = [];
  readonly #unreached: string[] = [];

  constructor(
    private readonly place: Place,
    private readonly family: Family,
    private request: Request,
  ) {}

  /** Gives the goal as it is afterwards. */
  async run(): Promise<{ after: Reading; notices: string[] }> {
    const { place, family } = this;
    if (isAgent(this.request.actor) && !place.here) await this.#comeHome();
    else await this.#change(place).catch((error: unknown) => this.#pauseAnyway(error));
    return { after: seenBy(this.request, readNewest(place, family, this.#parser)), notices: this.#notices };
  }

  get #isPause(): boolean {
    return this.request.action === 'pause';
  }

  async #change(place: Place): Promise<void> {
    const { family, request } = this;
    const attempt = new Attempt(place, family, request, this.#parser);
    const { written } = await attempt.run().catch((error: unknown) => {
      throw this.#naming(attempt.target, error);
    });
    this.#notices.push(...attempt.notices);
    const survey = written?.before.survey;
    if (!survey || place.here || isAgent(request.actor)) return;
    const passOn = new PassOn(survey, request);
    await passOn.after(written);
    this.#tellOf(passOn);
  }

  #tellOf({ notices, faults }: Pick<PassOn, 'notices' | 'faults'>): void {
    this.#notices.push(...notices);
    this.#unreached.push(...faults);
  }

  /** A failure in another checkout is told as such, since nothing is wrong in the caller's. */
  #naming(target: Place, error: unknown): unknown {
    const { kind, message } = failureOf(error, target.path);
    const other = this.family.roots.find(({ root }) => root === target.root && root !== this.place.root)?.checkout;
    if (kind !== 'failed' || !other) return error;
    const where = describeCopy({ ...other, checkout: other.folder });
    const way = isAgent(this.request.actor)
      ? 'A goal that git ignores has no second copy: let the sandbox write there, or track its folder.'
      : 'Make the change from there. An agent that names itself writes in its own checkout instead.';
    return new Stop(kind, `The newest copy is in ${where}. ${message} ${way}`);
  }

  /** Catches the host's own copy up, if the request would be granted. False where it can have no copy. */
  async #catchUp(): Promise<boolean> {
    const { place, family, request } = this;
    const newest = seenBy(request, await settled(() => readSurveyed(place, family, this.#parser)));
    const { survey } = newest;
    if (!survey || survey.read === survey.own) return true;
    const isApart = survey.diverged.flat().some((version) => version === ownVersion(survey));
    if (isApart || newest.unfinished || !(await mayHaveCopy(place, newest))) return false;
    const goal = await goalOf(newest, this.#parser, request.contents);
    requireExpected(goal, request);
    await plan(newest, this.#parser, goal, { ...request, rehearsal: true });
    requireWanted(request.signal);
    await catchUp(place, newest);
    // It has been checked, and a hand edit that was kept would change it.
    this.request = { ...request, expectFingerprint: undefined };
    return true;
  }

  /** An agent writes in its own checkout. Its pause goes there even if that makes the copies diverge. */
  async #comeHome(): Promise<void> {
    const { place, family } = this;
    try {
      if (surveyOf(family, place).read.place !== place) await this.#catchUp();
    } catch (error) {
      const isStuck = error instanceof Stop && error.unmet.some(({ code }) => code === 'cannot-catch-up');
      if (!isStuck || !this.#isPause) throw error;
      return this.#change({ ...place, here: true });
    }
    return this.#change(place);
  }

  /** A hold in any copy holds in all, so a pause that the newest copy does not take goes where it can. */
  async #pauseAnyway(error: unknown): Promise<void> {
    const { place, family, request } = this;
    const { kind, message } = failureOf(error, place.path);
    if (!this.#isPause || place.here || !['failed', 'refused'].includes(kind)) throw error;
    const survey = surveyOf(family, place);
    const passOn = new PassOn(survey, request);
    const isOwnDamaged = !survey.newest?.some(({ copies }) => copies.includes(survey.read));
    const levels: Level[] = [...(isOwnDamaged && survey.newest ? [survey.newest] : []), ...survey.diverged];
    if (kind === 'failed' && survey.read !== survey.own) {
      const isLevel = await this.#catchUp().catch(() => false);
      await this.#change(isLevel ? place : { ...place, here: true }).catch(() => Promise.reject(error as Error));
      // Where the copies were level, passing the pause on has met the same fault and named it.
      const faults = isLevel ? [] : [message.replace(' Nothing was changed.', '')];
      this.#tellOf({ notices: faults, faults });
      return;
    }
    await passOn.apart(levels);
    if (!passOn.hasReached) throw error;
    this.#tellOf(passOn);
  }

  async outcome(): Promise<Outcome> {
    const { after, notices } = await inTurn(this.place, this.family, () => this.run(), this.request.signal);
    const goal = await goalOf(after, this.#parser, this.request.contents);
    return { ok: true, goal, notices, ...(this.#unreached.length > 0 && { unreached: this.#unreached }) };
  }
}

/** The person's change is written in the newest copy, and an agent's in its own checkout, which first catches up. */
export const performAcross = (place: Place, family: Family, request: Request): Promise<Outcome> =>
  new Across(place, family, request).outcome();
