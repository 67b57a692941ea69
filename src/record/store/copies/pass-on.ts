import { isByUser } from '../../checks/copies';
import { listed } from '../../checks/phrases';
import type { Goal } from '../../model/goal';
import { branchOf, type Copy, describeCopy } from '../../model/place';
import { isHold } from '../../model/states';
import { Parser, readSources } from '../read/sources';
import { Attempt, type Written } from '../write/attempt';
import { commit, type Writes } from '../write/commit';
import { failureOf, type Request, Stop } from '../write/outcome';
import { targetOf, writesOf } from '../write/plan';
import { withCopy } from '../write/rewrite';
import { copyAttachments } from './attachments';
import { catchUp } from './catch-up';
import { mentionsHold } from './holds';
import { familyOf } from './places';
import { copiesOfLevel, entriesAfter, type Level, preferred, type Survey } from './survey';
import { takeBack } from './take-back';
import type { Version } from './versions';

const holds = ({ plan }: Written): boolean => isHold(plan.edit.entry.transition?.to ?? 'unknown');
const lifts = (written: Written): boolean =>
  !holds(written) && isHold(written.plan.edit.entry.transition?.from ?? 'unknown');

/** Makes the same change, with the same entry, in a copy that was level with the one that has it. */
function repeat({ place }: Copy, written: Written): Promise<void> {
  const { plan, before } = written;
  const parser = new Parser(written.parser);
  return withCopy(place, parser, (held) => {
    const { sources } = held;
    const headline = `${place.path} cannot be written.`;
    const there = (role: Writes['replaced'][number]['role']): Writes['history'] =>
      targetOf(sources.files[role] ?? sources.files.goal, 0, headline);
    const { replaced, appended } = plan.writes;
    const writes =
      sources.fingerprint === before.fingerprint
        ? {
            replaced: replaced.map((each) => ({ ...each, target: there(each.role) })),
            history: there('history'),
            appended,
          }
        : writesOf(sources, parser, plan.edit, headline);
    // A lift must be safe here, since the first copy may be taken back.
    return commit(held, writes, { isInsistent: holds(written), isRepeat: !lifts(written) });
  });
}

/**
 * The copies that are behind only by the person's own entries, and so may still be an agent's: any that the main
 * checkout has left behind, and any that lacks only changes of state.
 */
function stillInUse({ behind, newest }: Survey, { history }: Goal): Version[] {
  const isMainNewest = copiesOfLevel(newest).some(({ isMain }) => isMain);
  const last = history.findLastIndex((entry) => !isByUser(entry) || !(isMainNewest || entry.transition));
  if (last === history.length - 1) return [];
  const end =
    last < 0 ? -1 : behind.findIndex((version) => entriesAfter(version, history).length >= history.length - last);
  return end < 0 ? behind : behind.slice(0, end);
}

/** Takes the person's change to the other copies in which an agent that reads only its own files must find it. */
export class PassOn {
  readonly #reached: Copy[] = [];
  /** A sentence for each copy that could not be written. */
  readonly faults: string[] = [];

  constructor(
    private readonly survey: Survey,
    private readonly request: Request,
  ) {}

  get hasReached(): boolean {
    return this.#reached.length > 0;
  }

  get notices(): string[] {
    const names = this.#reached.map(branchOf);
    return [...(this.hasReached ? [`Also written in the checkout of ${listed(names, 5)}.`] : []), ...this.faults];
  }

  async after(written: Written): Promise<void> {
    const { own, read, newest, diverged } = this.survey;
    const isHeld = holds(written) || isHold(written.goal.state);
    // Of level copies, any may be the agent's. Other changes stay in the person's checkout if that is one of them.
    if (isHeld || (read !== own && !read.isMain)) await this.#level(newest, read, written);
    if (holds(written)) await this.#catchUp(stillInUse(this.survey, written.goal), written);
    if (holds(written) || lifts(written)) await this.apart(diverged);
    if (lifts(written)) await this.#takeBack(written);
  }

  /** Copies that have gone their own way each decide the request for themselves. */
  async apart(levels: Level[]): Promise<void> {
    for (const level of levels) {
      const copy = preferred(level, this.survey.own);
      const written = await this.#reach(copy, () => this.#decideIn(copy));
      if (written) await this.#level(level, copy, written);
    }
  }

  async #decideIn({ place }: Copy): Promise<Written | undefined> {
    const request = { ...this.request, expectRevision: undefined, expectFingerprint: undefined, signal: undefined };
    return (await new Attempt({ ...place, here: true }, familyOf(place.root), request).run()).written;
  }

  async #level(level: Level | undefined, first: Copy, written: Written): Promise<void> {
    const others = copiesOfLevel(level).filter((copy) => copy !== first);
    await Promise.all(others.map((copy) => this.#reach(copy, () => repeat(copy, written))));
    if (this.request.ran) for (const { place } of others) copyAttachments(first.place, place);
  }

  async #catchUp(versions: Version[], { after }: Written): Promise<void> {
    for (const copy of copiesOfLevel(versions))
      await this.#reach(copy, () => catchUp(copy.place, after).catch(async () => void (await this.#decideIn(copy))));
  }

  async #takeBack({ after }: Written): Promise<void> {
    const { read, newest, behind } = this.survey;
    const level = copiesOfLevel(newest).filter((copy) => copy === read || this.#reached.includes(copy));
    const [main, worktree] = [level.find(({ isMain }) => isMain), level.find(({ isMain }) => !isMain)];
    const keeper = worktree && worktree !== read ? readSources(worktree.place, new Parser()) : after;
    const idle = [...(main && worktree ? [main] : []), ...copiesOfLevel(behind.filter(mentionsHold))];
    // One that stays as it is only needs `merge` later.
    for (const { place } of idle) await takeBack(place, keeper).catch(() => false);
  }

  async #reach<T>(copy: Copy, write: () => Promise<T>): Promise<T | undefined> {
    try {
      const result = await write();
      this.#reached.push(copy);
      return result;
    } catch (error) {
      if (error instanceof Stop && error.unmet.some(({ code }) => code === 'wrong-state')) return undefined;
      const { message, unmet } = failureOf(error, copy.place.path);
      const cause = (unmet[0]?.message ?? message).replace(/ Nothing was changed\.$/, '');
      this.faults.push(`Not written in ${describeCopy(copy)}, so its files do not show this. ${cause}`);
      return undefined;
    }
  }
}
