import { excerpt } from '../checks/phrases';
import type { Entry } from '../model/entry';
import { pairEntries } from './entries';
import { same, type Side, type SideName, sideNames } from './side';
import { mayChange, namesChange } from './traces';

/** A value that the two sides changed differently, and that only the person can settle. */
export interface Clash {
  /** `objective`, `AC2` or `GOAL.md`: the key of the choice. */
  id: string;
  what: string;
  ours: string;
  theirs: string;
}

/** By the id of a clash, or `*` for every one. */
export type Choices = Readonly<Record<string, SideName>>;

export const otherThan = (name: SideName): SideName => (name === 'ours' ? 'theirs' : 'ours');

const only = <T>(items: T[]): T | undefined => (items.length === 1 ? items[0] : undefined);

/**
 * Two sides and what tells which of them changed a value. The base is an earlier version that both hold. It may be older
 * than the point where they parted, or absent, so the entries that only one side has are asked as well.
 */
export class Fork {
  /** The entries that only this side has. */
  readonly tails: Record<SideName, Entry[]>;
  /** The entries that both sides have and the base lacks. */
  readonly sinceBase: Entry[];
  /** Every clash that was met, with the side that the person chose, if they have. */
  readonly clashes: (Clash & { kept?: SideName })[] = [];
  /** What was decided for the person, for the history entry and for them. */
  readonly remarks: string[] = [];

  constructor(
    readonly ours: Side,
    readonly theirs: Side,
    readonly base?: Side,
    private readonly choices: Choices = {},
  ) {
    const pairs = pairEntries(theirs.entries, ours.entries);
    const shared = new Set(pairs.values());
    const inBase = new Set(pairEntries(base?.entries ?? [], ours.entries).values());
    this.tails = {
      ours: ours.entries.filter((entry) => !shared.has(entry)),
      theirs: theirs.entries.filter((entry) => !pairs.has(entry)),
    };
    this.sinceBase = [...shared].filter((entry) => !inBase.has(entry));
  }

  /** Whether an entry that only this side has says that it changed `key`. */
  names(name: SideName, key: string): boolean {
    return this.tails[name].some((entry) => namesChange(entry, key));
  }

  /** The side that changed a value in which they differ. Nothing if both did, or it cannot be told. */
  mover(key: string, valueOf: (side: Side) => unknown): SideName | undefined {
    const { base } = this;
    const differing = sideNames.filter((name) => !base || !same(valueOf(this[name]), valueOf(base)));
    if (base && !this.sinceBase.some((entry) => namesChange(entry, key))) return only(differing);
    const touched = sideNames.filter((name) => this.tails[name].some((entry) => mayChange(entry, key)));
    const moved = differing.filter((name) => touched.includes(name));
    return only(moved.length > 0 ? moved : touched);
  }

  /** The value of the side that changed it. `both` decides where there is no such side. */
  settle<T>(key: string, valueOf: (side: Side) => T, both: (ours: T, theirs: T) => T): T {
    const [ours, theirs] = [valueOf(this.ours), valueOf(this.theirs)];
    if (same(ours, theirs)) return ours;
    const mover = this.mover(key, valueOf);
    return mover ? valueOf(this[mover]) : both(ours, theirs);
  }

  /** The side that wrote about `key` last. */
  later(key: string): SideName {
    const lastOf = (name: SideName): string =>
      this.tails[name].findLast((entry) => mayChange(entry, key))?.instant ?? '';
    return lastOf('theirs') > lastOf('ours') ? 'theirs' : 'ours';
  }

  /** For a value that tells where the work stands, and is overwritten as it goes on. */
  latest(key: string, what: string, valueOf: (side: Side) => string): string {
    return this.settle(key, valueOf, () => {
      const name = this.later(key);
      const [kept, other] = [this[name], this[otherThan(name)]];
      const earlier = excerpt(valueOf(other), 2000) || 'none';
      this.remarks.push(`${what} is the later one, from ${kept.label}; ${other.label} had: ${earlier}`);
      return valueOf(kept);
    });
  }

  /** The side that the person chose. Until they have, the merge goes on with ours to find the other clashes. */
  choose(clash: Clash): SideName {
    const chosen = Object.entries(this.choices).find(([id]) => id.toLowerCase() === clash.id.toLowerCase());
    const kept = chosen?.[1] ?? this.choices['*'];
    this.clashes.push({ ...clash, kept });
    return kept ?? 'ours';
  }

  /** For a value that somebody decided, which no rule may overturn. */
  decided(key: string, id: string, what: string, valueOf: (side: Side) => string): string {
    return this.settle(key, valueOf, (ours, theirs) => valueOf(this[this.choose({ id, what, ours, theirs })]));
  }
}
