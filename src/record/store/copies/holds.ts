import type { HoldElsewhere } from '../../checks/copies';
import { pairEntries } from '../../merge/entries';
import type { Entry } from '../../model/entry';
import type { Goal, Hold } from '../../model/goal';
import { isHold } from '../../model/states';
import { statOf } from '../paths';
import { isWhole } from './glance';
import { entriesAfter, type Survey } from './survey';
import type { Version } from './versions';

export const mentionsHold = ({ goal }: Version): boolean =>
  goal !== undefined && (!isWhole(goal) || /paused|cancel/i.test(goal.end.toString('latin1')));

/** Whether these later entries end a hold that began before them, or any hold after the copy was last written. */
function lifts(later: Entry[], writtenMs: number): boolean {
  let isAnother = false;
  for (const { transition, discarded, instant = '' } of later) {
    if (!transition || discarded) continue;
    const isLift = isHold(transition.from) && !isHold(transition.to);
    if (isLift && (!isAnother || Date.parse(instant) > writtenMs)) return true;
    isAnother = isHold(transition.to);
  }
  return false;
}

/** The newest history has all the entries of such a copy, so only its GOAL.md can tell of a further hold. */
function holdInSnapshot(version: Version, goal: Goal): Pick<Hold, 'state' | 'reason'> | undefined {
  if (!mentionsHold(version)) return undefined;
  const { files, place } = version.sources;
  const { state, stateReason } = version.parser.snapshot(files.goal, place.name).snapshot;
  if (!isHold(state) || state === goal.state) return undefined;
  const written = statOf(files.goal.path)?.mtimeMs ?? Infinity;
  return lifts(entriesAfter(version, goal.history), written) ? undefined : { state, reason: stateReason };
}

/** A hold from before two copies parted is lifted by the one that went on to lift it. */
function holdInTip(other: Goal, goal: Goal): Hold | undefined {
  const { hold, history } = other;
  if (!hold) return undefined;
  const { file, line } = hold.location;
  const entry = history.find(({ location }) => location.file === file && location.line === line);
  return entry && pairEntries(history, goal.history).has(entry) ? undefined : hold;
}

/** The holds that other copies put on a goal. `load` gives a version as a goal by itself. */
export function holdsElsewhere(survey: Survey, goal: Goal, load: (version: Version) => Goal): HoldElsewhere[] {
  const { read, behind, diverged, damaged } = survey;
  const newest: Version[] = survey.newest ?? [];
  if (goal.state === 'canceled' || goal.state === 'satisfied') return [];
  const others = newest.filter(({ copies }) => !copies.includes(read));
  // Where the host's own copy is damaged, the newest is not the one that was read.
  const isNewestRead = others.length < newest.length;
  const [contained, apart] = isNewestRead ? [[...others, ...behind], []] : [[], others];
  const found = [
    ...contained.map((version) => ({ version, hold: holdInSnapshot(version, goal) })),
    ...[...apart, ...diverged.flat(), ...damaged].map((version) => ({ version, hold: holdInTip(load(version), goal) })),
  ];
  return found.flatMap(({ version, hold }) =>
    hold ? { copy: version.copies[0], state: hold.state, reason: hold.reason } : [],
  );
}
