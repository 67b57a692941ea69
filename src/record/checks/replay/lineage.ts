import type { Entry } from '../../model/entry';
import { linkOf, stampId } from '../../model/link';

/** One entry, and what its writer knew of the history. */
export interface Moment {
  entry: Entry;
  id: string;
  index: number;
  /** It names its parents itself, so they were not inferred from revisions. */
  linked: boolean;
  /** Absent when it was decided on every entry above it. */
  parents?: Moment[];
}

/** Whether the record that `later` was decided on held `earlier`. */
export function saw(later: Moment, earlier: Moment): boolean {
  if (!later.parents) return true;
  const reached = new Set([later]);
  for (const moment of reached) {
    if (moment === earlier || (!moment.parents && moment.index > earlier.index)) return true;
    if (moment.index > earlier.index) moment.parents?.forEach((parent) => reached.add(parent));
  }
  return false;
}

/** The entry leaves the line of the one above it: the start of another branch, a stale save or a late entry. */
export const startsFork = ({ parents, index }: Moment): boolean =>
  parents !== undefined && !parents.some((parent) => parent.index === index - 1);

const isRepeat = (a: Entry, b: Entry): boolean =>
  a.revision === b.revision && a.time === b.time && a.own?.action === b.own?.action;

/** Places each entry after those that it was decided on: by its link or, if it has none, by its revision. */
export class Lineage {
  /** The entries that no other follows. More than one means that the history has forked. */
  readonly tips = new Set<Moment>();
  readonly #byId = new Map<string, Moment>();
  /** The line of entries that leads to the last: after revisions 1, 2, 3, 4, 3 it holds 1, 2 and the second 3. */
  readonly #rising: Moment[] = [];
  #last?: Moment;
  #highest = -Infinity;

  /** Gives nothing for an entry that a merge or a cherry-pick has put into the file twice. */
  add(entry: Entry): Moment | undefined {
    const written = linkOf(entry);
    const namesake = written && this.#byId.get(written.id);
    if (namesake && isRepeat(namesake.entry, entry)) return undefined;
    // An agent that imitates our entries copies or invents their links, and such a link says nothing.
    const link = namesake ? undefined : written;
    const named = link?.parents.flatMap((id) => this.#byId.get(id) ?? []);
    const linked = named !== undefined && named.length === link?.parents.length && named.length > 0;
    const inferred = this.#inferParents(entry);
    const parents = linked ? named : inferred;

    const moment: Moment = { entry, id: link?.id ?? stampId(entry), index: (this.#last?.index ?? -1) + 1, linked };
    if (parents) parents.forEach((parent) => this.tips.delete(parent));
    else this.tips.clear();
    if (this.tips.size > 0) moment.parents = parents;
    this.tips.add(moment);
    this.#byId.set(moment.id, moment);
    if (entry.revision !== null) this.#rising.push(moment);
    return (this.#last = moment);
  }

  /** After revisions 1 to 4, a 5 has seen them all and names no parent, while a late 3 follows the 2. */
  #inferParents({ revision, own }: Entry): Moment[] | undefined {
    if (revision === null) return undefined;
    if (revision > this.#highest) {
      this.#highest = revision;
      return undefined;
    }
    const previous = this.#rising.at(-1)?.entry;
    while ((this.#rising.at(-1)?.entry.revision ?? -Infinity) >= revision) this.#rising.pop();
    // Agents write several entries under one revision. Each of ours has its own.
    const continues = !own && !previous?.own && previous?.revision === revision;
    return continues && this.#last ? [this.#last] : this.#rising.slice(-1);
  }
}
