import { setTimeout as sleep } from 'node:timers/promises';
import { actions } from '../../actions';
import type { Goal, Place } from '../../model/goal';
import { withContents } from '../content/observe';
import { confine, statOf } from '../paths';
import { goalOf, loadGoal } from '../read/load';
import { Parser, readSettled, readSources, type Sources } from '../read/sources';
import { commit, finish, type Held, LockLost } from './commit';
import { createFolder, requireVacant } from './create';
import { requireWritable } from './disk';
import { sweep } from './leftovers';
import { withLock } from './lock';
import { cannot, type Failure, failureOf, type Outcome, refusal, type Request, Stop } from './outcome';
import { type Plan, plan, requireExpected } from './plan';

/** The goal's real folder, once it is known to be a place where this request may act. */
function folderFor(place: Place, { action }: Request): string {
  const headline = cannot({ action }, place);
  const folder = confine(place.root, place.folder);
  if (!folder)
    throw refusal(headline, {
      code: 'outside-workspace',
      message: `${place.path} leads outside the workspace.`,
      remedy: 'Open the folder that really holds the goal.',
    });
  if (action === 'create') requireVacant(place);
  else if (!statOf(folder)?.isDirectory())
    throw refusal(headline, {
      code: 'goal-missing',
      message: `There is no goal at ${place.path}.`,
      remedy: "Check the id, or restore the folder from git or the editor's local history.",
    });
  return folder;
}

/** Stopping always works, so a pause finishes an interrupted commit on its way. Other actions wait for `reconcile`. */
function requireMayFinish(goal: Goal, { action, input }: Request): void {
  const discards = (input as { choice?: unknown } | undefined)?.choice === 'discarded';
  if ((action === 'reconcile' && !discards) || actions[action].ignoresRevision) return;
  throw refusal(cannot({ action }, goal.place), {
    code: 'interrupted',
    message: 'An earlier change was interrupted before it was complete.',
    remedy: 'Reconcile the goal without a choice, which finishes that change.',
    step: { label: 'Reconcile', action: 'reconcile' },
  });
}

const attempts = 20;

/** One request to change an existing goal, through as many turns at the lock as it needs. */
class Attempt {
  readonly #parser = new Parser();
  readonly #notices: string[] = [];
  #plan?: Plan;

  constructor(
    private readonly place: Place,
    private readonly request: Request,
  ) {}

  async run(folder: string): Promise<Outcome> {
    requireWritable(folder, this.place.path);
    for (let attempt = 1; ; attempt++) {
      try {
        const after = await withLock(folder, (lock) => this.#turn({ folder, lock, sources: this.#read() }));
        return { ok: true, goal: await goalOf(after, this.#parser, this.request.contents), notices: this.#notices };
      } catch (error) {
        const isOvertaken = error instanceof Stop && error.kind === 'conflict';
        const mayRetry = error instanceof LockLost || (isOvertaken && actions[this.request.action].ignoresRevision);
        if (!mayRetry || attempt === attempts) throw this.#withNotices(error);
        await sleep(Math.random() * 10 * attempt);
      }
    }
  }

  /** A pause may be refused after it has finished an interrupted commit, which the person must still hear of. */
  #withNotices(error: unknown): unknown {
    if (error instanceof Stop) error.message = [...this.#notices, error.message].join(' ');
    return error;
  }

  #read(): Sources {
    return readSources(this.place, this.#parser);
  }

  /** Gives the record as it is afterwards, read while the lock is still held. */
  async #turn(held: Held): Promise<Sources> {
    const { sources, folder, lock } = held;
    const { request } = this;
    if (!sources.unfinished && lock.isHeld()) sweep(sources, folder);
    const goal = await goalOf(sources, this.#parser, request.contents);
    requireExpected(goal, request);

    if (sources.unfinished) {
      requireMayFinish(goal, request);
      await finish(held, sources.unfinished);
      this.#notices.push('An interrupted change was finished.');
      if (lock.isHeld()) sweep(sources, folder);
      const after = this.#read();
      const { state } = this.#parser.snapshot(after.files.goal, this.place.name).snapshot;
      const wasThisPause = state === 'paused' && goal.recordedState !== 'paused';
      return request.action === 'reconcile' || wasThisPause ? after : this.#turn({ ...held, sources: after });
    }

    // Planning on a huge record can outlast the lock. Keeping the plan lets the next turn be quick.
    if (this.#plan?.fingerprint !== sources.fingerprint) this.#plan = await plan(sources, this.#parser, goal, request);
    await commit(held, this.#plan.writes);
    this.#notices.push(...this.#plan.notices);
    return this.#read();
  }
}

/** Carries out one action on the files as they are now. */
export async function perform(place: Place, given: Request): Promise<Outcome> {
  const request = withContents(given);
  try {
    const folder = folderFor(place, request);
    if (request.action !== 'create') return await new Attempt(place, request).run(folder);
    const parser = new Parser();
    const { writes, notices } = await plan(readSources(place, parser), parser, undefined, request);
    await createFolder(place, folder, writes);
    return { ok: true, goal: await loadGoal(place), notices };
  } catch (error) {
    return failureOf(error, place.path);
  }
}

interface Preview {
  ok: true;
  byUser: boolean;
  /** Pass it as `expectFingerprint`, so that what is done is what was shown. */
  fingerprint: string;
  files: { file: string; before: string; after: string }[];
}

function remainderOf({ files, unfinished }: Sources): Preview['files'] {
  const { file, text: before = '', bytes = Buffer.alloc(0) } = files.history;
  const replaced = (unfinished?.renames ?? []).flatMap(({ role, text }) => {
    const content = files[role];
    return content ? { file: content.file, before: content.text ?? '', after: text } : [];
  });
  const appended = unfinished?.rest.length
    ? [{ file, before, after: Buffer.concat([bytes, unfinished.rest]).toString() }]
    : [];
  return [...replaced.toReversed(), ...appended];
}

/** What `perform` would write, GOAL.md first. Writes nothing, and takes no lock. */
export async function preview(place: Place, given: Request): Promise<Preview | Failure> {
  const request = { ...withContents(given), rehearsal: true };
  try {
    folderFor(place, request);
    const parser = new Parser();
    const sources = await readSettled(place, parser);
    const { fingerprint } = sources;
    const goal = request.action === 'create' ? undefined : await goalOf(sources, parser, request.contents);
    if (goal) requireExpected(goal, request);
    if (goal?.interrupted) {
      requireMayFinish(goal, request);
      return { ok: true, byUser: false, fingerprint, files: remainderOf(sources) };
    }
    const { writes, byUser } = await plan(sources, parser, goal, request);
    const history = { target: writes.history, text: writes.history.text + writes.appended };
    const files = [...writes.replaced.toReversed(), history].map(({ target, text }) => ({
      file: target.file,
      before: target.text,
      after: text,
    }));
    return { ok: true, byUser, fingerprint, files };
  } catch (error) {
    return failureOf(error, place.path);
  }
}
