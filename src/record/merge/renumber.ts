import type { Entry } from '../model/entry';
import { findIds, isId, isPositional, nameKey, nextId, seriesOf } from '../model/ids';
import type { Location } from '../model/location';
import { isMergeEntry, pairEntries, renumberedIds, replaceIds } from './entries';
import { Fork } from './fork';
import { commandsAndPaths, literalMask } from './literals';
import { itemsOf, type Listed, linesOf, readSide, same, type Side, sideNames, Unmergeable, wordingOf } from './side';
import { idsBorn, namesChange } from './traces';

/** By the key of the old id. In the history, a rename counts from line `from`. */
type Renames = Map<string, { id: string; to: string; from: number }>;

const itemIn = (side: Side | undefined, key: string): Listed | undefined =>
  side && itemsOf(side).find(({ id }) => nameKey(id) === key);

/** What `to` calls the ids of `from` that an earlier merge has renumbered on one of them. */
function alignment(from: Side, to: Side): Renames {
  const renumbered = renumberedIds(from.entries, to.entries);
  const renames: Renames = new Map();
  if (renumbered.size === 0) return renames;
  const isRenumbered = ({ id }: { id: string }): boolean => renumbered.has(nameKey(id));
  const pairs = pairEntries(from.entries, to.entries);
  const bornApart = new Set(from.entries.flatMap((entry) => (pairs.has(entry) ? [] : idsBorn(entry).map(nameKey))));
  // An item that was added by hand may have no entry, and is then known by its wording.
  for (const item of itemsOf(from).filter((each) => isRenumbered(each) && !bornApart.has(nameKey(each.id)))) {
    const twin = itemsOf(to).find((each) => isRenumbered(each) && wordingOf(each) === wordingOf(item));
    if (twin) renames.set(nameKey(item.id), { id: item.id, to: twin.id, from: 0 });
  }
  const mask = literalMask(from);
  for (const entry of from.entries.filter((each) => !isMergeEntry(each))) {
    const there = findIds(mask(pairs.get(entry)?.text ?? '')).filter(isRenumbered);
    for (const [index, { id }] of findIds(mask(entry.text)).filter(isRenumbered).entries())
      if (there[index]) renames.set(nameKey(id), { id, to: there[index].id, from: 0 });
  }
  return renames;
}

const covers = ({ line, endLine }: Location, at: number): boolean => line <= at && at <= endLine;

/** The user's own words name no task, and a merge entry tells of the ids as they were then. */
function rewritten(side: Side, ...renames: Renames[]): Side {
  if (renames.every((each) => [...each].every(([key, { to }]) => key === nameKey(to)))) return side;
  const mask = literalMask(side);
  function rewrite(text: string, kept: Location[], isHistory = false): string {
    const masked = linesOf(mask(text));
    const rewriteLine = (line: string, index: number): string => {
      const counts = (rename?: { from: number }): boolean => !!rename && (!isHistory || rename.from <= index + 1);
      const renamed = (id: string): string | undefined => renames.map((each) => each.get(nameKey(id))).find(counts)?.to;
      return kept.some((location) => covers(location, index + 1)) ? line : replaceIds(line, renamed, masked[index]);
    };
    return linesOf(text).map(rewriteLine).join('');
  }
  const locationsOf = (items: { location: Location }[]): Location[] => items.map(({ location }) => location);
  const given = side.snapshot.fields.filter(({ name = '' }) => /^(?:id|objective|scope|authorization)$/.test(name));
  const text = {
    goal: rewrite(side.text.goal, locationsOf(given)),
    tasks: rewrite(side.text.tasks, []),
    history: rewrite(side.text.history, locationsOf(side.entries.filter(isMergeEntry)), true),
  };
  const result = readSide({ label: side.label, text }, side.names);
  if (same(commandsAndPaths(result).sort(), commandsAndPaths(side).sort())) return result;
  throw new Unmergeable(
    'duplicate-id',
    `Both sides have used one id, and renumbering it on ${side.label} would change a command or the name of a file.`,
    'Give the item another id on one side, and merge again.',
  );
}

const keysNamed = (entries: readonly Entry[]): Set<string> =>
  new Set(entries.flatMap(({ ids, own }) => [...ids, own?.subject ?? '']).map(nameKey));

/** The ids that their side gave to something new, while ours gave them to something else. */
function collisions(ours: Side, theirs: Side, base: Side | undefined, aligned: Renames): Renames {
  // With the sides swapped, the shared entries are in their numbering.
  const { tails, sinceBase } = new Fork(theirs, ours, base);
  const [theirTail, ourTail] = [tails.ours, tails.theirs];
  const [sharedNames, ourNames] = [keysNamed(sinceBase), keysNamed(ourTail)];
  const bornHere = new Set(ours.entries.flatMap(idsBorn).map(nameKey));
  const earlier = keysNamed(theirs.entries.filter((entry) => !theirTail.includes(entry)));
  const found: Renames = new Map();

  for (const entry of theirTail) {
    for (const id of idsBorn(entry)) {
      const key = nameKey(id);
      const isTaken = itemIn(ours, key) !== undefined || bornHere.has(key);
      // An action that is tried again keeps its id, so only the new try may need another.
      const isRetry = entry.kind === 'intent' && (earlier.has(key) || itemIn(base, key) !== undefined);
      if (found.has(key) || !isTaken || (isRetry && !ourNames.has(key))) continue;
      found.set(key, { id, to: id, from: earlier.has(key) || isRetry ? entry.location.line : 0 });
    }
  }
  for (const item of itemsOf(theirs).filter(({ id }) => !isPositional(id))) {
    const key = nameKey(item.id);
    if (found.has(key) || aligned.has(key) || itemIn(base, key) || sharedNames.has(key)) continue;
    const twin = itemIn(ours, key);
    const isReworded =
      !base && [...theirTail, ...ourTail].some((each) => each.own && namesChange(each, `${key}:wording`));
    const isOursNew = ourTail.some((entry) => idsBorn(entry).some((id) => nameKey(id) === key));
    if (isOursNew || (twin && wordingOf(twin) !== wordingOf(item) && !isReworded))
      found.set(key, { id: item.id, to: item.id, from: 0 });
  }
  return found;
}

export interface Renumbered {
  theirs: Side;
  base?: Side;
  renamed: { from: string; to: string }[];
}

/** Their side and the base in our numbering. Our ids never change: whoever works in this checkout knows them. */
export function renumber(ours: Side, theirs: Side, base: Side | undefined): Renumbered {
  const aligned = alignment(theirs, ours);
  const fresh = collisions(ours, theirs, base && rewritten(base, alignment(base, theirs)), aligned);
  const sides = { ours, theirs };
  const texts = fresh.size > 0 ? sideNames.flatMap((name) => Object.values(sides[name].text)) : [];
  const taken = texts.flatMap(findIds).map(({ id }) => id);
  for (const rename of fresh.values()) {
    const { id } = rename;
    if (!isId(id))
      throw new Unmergeable(
        'duplicate-id',
        `Each side has added an item called "${id}", and what refers to such an id cannot be found for certain.`,
        'Give it another id on one side, such as T7, and merge again.',
      );
    rename.to = nextId([...taken.filter((each) => seriesOf(each) === seriesOf(id)), id], /^\D*/.exec(id)?.[0] ?? '');
    taken.push(rename.to);
  }
  return {
    theirs: rewritten(theirs, fresh, aligned),
    base: base && rewritten(base, alignment(base, ours)),
    renamed: [...aligned.values(), ...fresh.values()]
      .filter(({ id, to }) => nameKey(id) !== nameKey(to))
      .map(({ id, to }) => ({ from: id, to })),
  };
}
