import { isByUser } from '../../checks/copies';
import type { Goal, Place } from '../../model/goal';
import type { Copies, Copy } from '../../model/place';
import { isHold } from '../../model/states';
import { sha256 } from '../read/content';
import { type Family, copiesIn } from './places';
import { type FileNames, usualFiles, type Version, versionsOf } from './versions';

/** Copies whose histories hold the same entries. */
export type Level = [Version, ...Version[]];

/** How the copies of one goal stand to each other. */
export interface Survey {
  own: Copy;
  /** One for each checkout, whether or not the goal is there. */
  all: Copy[];
  /** The copy to read, which is one of `newest`. */
  read: Copy;
  /** Set where the caller knows the checkout of the work. */
  work?: Copy;
  /** Absent when no checkout has the goal, or only its own copy was asked for. */
  newest?: Level;
  /** The other levels that no history continues. */
  diverged: Level[];
  /** The longest first. */
  behind: Version[];
  /** Copies whose history cannot be read, other than `read`. */
  damaged: Version[];
  /** Checkouts and copies that could not be compared. */
  unread: { copy: Copy; cause: string }[];
}

export const copiesOfLevel = (level: readonly Version[] = []): Copy[] => level.flatMap(({ copies }) => copies);

/** Of level copies: the host's own, else the main checkout's, else the first. */
export function preferred(level: Level, own: Copy): Copy {
  const copies = copiesOfLevel(level);
  return copies.find((each) => each === own) ?? copies.find(({ isMain }) => isMain) ?? level[0].copies[0];
}

function order(versions: Version[]): { tips: Level[]; behind: Version[] } {
  let tips: Level[] = [];
  const behind: Version[] = [];
  const size = ({ history }: Version): number => history?.size ?? 0;
  for (const version of versions.toSorted((a, b) => size(b) - size(a))) {
    const above = tips.find(([tip]) => tip.holds(version));
    // A shorter file can hold more entries, where its line ends are shorter.
    const below = tips.filter(([tip]) => version.holds(tip));
    if (above && below.includes(above)) above.push(version);
    else if (above) behind.push(version);
    else {
      tips = [...tips.filter((tip) => !below.includes(tip)), [version]];
      behind.push(...below.flat());
    }
  }
  return { tips, behind };
}

const stateOf = ([version]: Level): Goal['state'] =>
  version.parser.snapshot(version.sources.files.goal, version.copies[0].place.name).snapshot.state;

/** Of diverged copies a host shows its own. A closed goal stays closed, though, whatever an old worktree went on to do. */
function shownTip(tips: Level[], behind: Version[], own: Copy): Level | undefined {
  if (tips.length < 2) return tips[0];
  const isSettled = (tip: Level): boolean =>
    copiesOfLevel(tip).some(({ isMain }) => isMain) || !tips.some((each) => isHold(stateOf(each)));
  return (
    tips.find((tip) => stateOf(tip) === 'satisfied' && isSettled(tip)) ??
    tips.find((tip) => copiesOfLevel(tip).includes(own)) ??
    tips.find(([tip]) => behind.some((each) => each.copies.includes(own) && tip.holds(each))) ??
    tips[0]
  );
}

export function surveyOf(family: Family, place: Place, files: FileNames = usualFiles(place.path)): Survey {
  const { own, all } = copiesIn(family, place);
  if (place.here) return { own, all, read: own, diverged: [], behind: [], damaged: [], unread: [] };
  const faults = new Map(family.roots.map(({ checkout }) => [checkout.folder, checkout.fault]));
  const versions = versionsOf(
    all.filter(({ checkout }) => !faults.get(checkout)),
    files,
  );
  const { tips, behind } = order(versions.filter(({ fault }) => !fault));
  const newest = shownTip(tips, behind, own);
  const faulty = versions.filter(({ fault }) => fault);
  // Damage to the host's own copy is never hidden by a sound one elsewhere.
  const isOwnDamaged = faulty.some(({ copies }) => copies.includes(own));
  const read = isOwnDamaged ? own : newest ? preferred(newest, own) : (faulty[0]?.copies[0] ?? own);
  const damaged = faulty.filter(({ copies }) => !copies.includes(read));
  const unread = [
    ...all.map((copy) => ({ copy, cause: faults.get(copy.checkout) ?? '' })).filter(({ cause }) => cause),
    ...damaged.flatMap(({ copies, fault = '' }) => copies.map((copy) => ({ copy, cause: fault }))),
  ];
  return { own, all, read, newest, diverged: tips.filter((tip) => tip !== newest), behind, damaged, unread };
}

export const ownVersion = ({ own, newest, diverged, behind }: Survey): Version | undefined =>
  [...(newest ?? []), ...diverged.flat(), ...behind].find(({ copies }) => copies.includes(own));

/** The entries of the copy that was read, from where a copy that is behind it stops. */
export const entriesAfter = (version: Version | undefined, history: Goal['history']): Goal['history'] =>
  history.slice(version?.entries.length ?? 0);

/** The work is where the newest copy is, unless that is newest only by what the person has added. */
function workCopy(survey: Survey, history: Goal['history']): Copy {
  const { own, all, read } = survey;
  // An entry that was written in another checkout than that of the work names it.
  const named = history.findLast((entry) => entry.own?.details.checkout || !isByUser(entry))?.own?.details.checkout;
  const visitor = all.find(({ checkout }) => checkout === named);
  if (visitor) return visitor;
  if (own === read || own.isMain || !read.isMain) return read;
  return entriesAfter(ownVersion(survey), history).every(isByUser) ? own : read;
}

export const copiesFrom = (survey: Survey, history: Goal['history']): Copies => ({
  own: survey.own,
  read: survey.read,
  work: survey.work ?? workCopy(survey, history),
  diverged: survey.diverged.map((level) => preferred(level, survey.own)),
});

/** Differs whenever the other copies could make the goal differ. */
export function stampOfSurvey({ all, read, newest, diverged, behind, damaged, unread }: Survey): unknown {
  const versions = [newest ?? [], ...diverged, behind, damaged].map((group) =>
    group.map(({ copies, goal, history }) => [
      copies.map((copy) => all.indexOf(copy)),
      [goal, history].map((file) => file && sha256(file.end)),
    ]),
  );
  return [
    all.map(({ checkout, branch }) => [checkout, branch]),
    read.checkout,
    versions,
    unread.map(({ cause }) => cause),
  ];
}
