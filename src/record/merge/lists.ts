import { uniqueNames } from '../model/ids';
import { type Fork, otherThan } from './fork';
import { keyOf, type Listed, same, type Side, type SideName } from './side';

/** One item, and the way to it in any version. */
export interface Found<T> {
  key: string;
  in(side: Side | undefined): T | undefined;
}

export interface Rules<T> {
  both(ours: T, theirs: T, found: Found<T>): T;
  /** Whether an item stays that the other side has removed. */
  outlasts(item: T, name: SideName, found: Found<T>): boolean;
}

/** Our items, then those that only they have. */
export function mergeList<T extends Listed>(fork: Fork, listOf: (side: Side) => T[], rules: Rules<T>): T[] {
  const indexes = new Map(
    [fork.ours, fork.theirs, fork.base].map((side) => [
      side,
      new Map((side ? listOf(side) : []).map((item) => [keyOf(item), item])),
    ]),
  );
  return [...new Set([fork.ours, fork.theirs].flatMap(listOf).map(keyOf))].flatMap((key) => {
    const found: Found<T> = { key, in: (side) => indexes.get(side)?.get(key) };
    const [ours, theirs] = [found.in(fork.ours), found.in(fork.theirs)];
    if (ours && theirs)
      return [same({ ...ours, id: '' }, { ...theirs, id: '' }) ? ours : rules.both(ours, theirs, found)];
    const item = (ours ?? theirs) as T;
    const name = ours ? 'ours' : 'theirs';
    const isRemoved = fork.mover(`${key}:status`, (side) => found.in(side) !== undefined) !== name;
    const wasKnown = found.in(fork.base) !== undefined || fork.names(otherThan(name), `${key}:status`);
    return isRemoved && wasKnown && !rules.outlasts(item, name, found) ? [] : [item];
  });
}

/** A part of an item, for comparing versions. One that lacks the item has nothing there. */
export const partOf =
  <T, Part extends keyof T>(found: Found<T>, part: Part) =>
  (side: Side): T[Part] =>
    found.in(side)?.[part] as T[Part];

export const unionOf = (ours: string[] = [], theirs: string[] = []): string[] => uniqueNames([...ours, ...theirs]);
