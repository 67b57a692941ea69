import { describeUsedUp, isUsedUp } from '../checks/budget';
import { heldState, stateBeforeHold } from '../checks/holds';
import { listed } from '../checks/phrases';
import { awaitedQuestions } from '../checks/questions';
import { markDiscarded } from '../checks/reconciliation';
import { replay } from '../checks/replay';
import type { SnapshotChange } from '../model/change';
import type { Entry, Transition } from '../model/entry';
import { findById, uniqueNames } from '../model/ids';
import type { Wait } from '../model/snapshot';
import { isHold, isWorking, type KnownState } from '../model/states';
import { isNothing } from '../model/vocabulary';
import { type Fork, otherThan } from './fork';
import { keyOf, type Side, type SideName, sideNames } from './side';

interface Standing {
  state: KnownState;
  reason: string;
}

/** The merged values on which the state depends. */
export type Values = Required<
  Pick<SnapshotChange, 'objective' | 'criteria' | 'obligations' | 'uncertainActions' | 'meters'>
>;

const stateOf = ({ snapshot, entries }: Side): KnownState => heldState(snapshot.state, entries) as KnownState;

/** A hold stands unless the other side had it too, and has lifted it. */
function holdOn(fork: Fork, name: SideName): Standing | undefined {
  const [side, other] = [fork[name], otherThan(name)];
  const state = stateOf(side);
  if (!isHold(state)) return undefined;
  const entry = replay(markDiscarded(side.entries)).hold?.entry;
  const isShared = entry ? !fork.tails[name].includes(entry) : fork.base?.snapshot.state === state;
  const isLifted =
    stateOf(fork[other]) !== state && fork.tails[other].some(({ transition }) => transition?.from === state);
  if (isShared && isLifted) return undefined;
  return { state, reason: (side.snapshot.state === state && side.snapshot.stateReason) || entry?.reason || '' };
}

/** The state that a side is in, or would return to without its hold. */
function beneathHold(side: Side): Standing {
  const { state: recordedState, stateReason } = side.snapshot;
  const state = stateOf(side);
  if (!isHold(state)) return { state, reason: stateReason };
  return stateBeforeHold({ ...side.snapshot, history: markDiscarded(side.entries), recordedState });
}

/** Whether the goal that one side closed is still the goal after the merge. */
function staysSatisfied(fork: Fork, name: SideName, merged: Values): boolean {
  const { objective, criteria, obligations, uncertainActions } = fork[name].snapshot;
  const known = new Set([...obligations, ...uncertainActions].map(keyOf));
  return (
    merged.objective === objective &&
    merged.criteria.every((each) =>
      criteria.some(({ check, status }) => check === each.check && status === each.status),
    ) &&
    [...merged.obligations, ...merged.uncertainActions].every((item) => known.has(keyOf(item))) &&
    !fork.tails[otherThan(name)].some(({ own }) => own?.action === 'reject')
  );
}

/** Where both sides moved, the one that allows less work. */
const strictness: KnownState[] = ['active', 'waiting', 'blocked', 'satisfied'];

/** The side whose state beneath any hold the merge takes. */
function leadingSide(fork: Fork): SideName {
  const [ours, theirs] = sideNames.map((name) => beneathHold(fork[name]).state) as [KnownState, KnownState];
  if (ours === theirs) {
    const unheld = sideNames.filter((name) => !isHold(stateOf(fork[name])));
    if (unheld.length === 1) return unheld[0] as SideName;
    return fork.mover('state', (side) => beneathHold(side).reason) ?? fork.later('state');
  }
  // A side that woke and waits for something else has moved, though it is in the same state.
  const mover = fork.mover('state', (side) => [beneathHold(side).state, side.snapshot.wait?.condition]);
  return mover ?? (strictness.indexOf(theirs) > strictness.indexOf(ours) ? 'theirs' : 'ours');
}

function mergeWait(fork: Fork, leader: SideName): Wait | null {
  const waitOf = ({ snapshot }: Side): Wait | null => snapshot.wait;
  if (beneathHold(fork.ours).state !== beneathHold(fork.theirs).state) return waitOf(fork[leader]);
  return fork.settle('wait', waitOf, (ours, theirs) => {
    const [later, earlier] = fork.later('wait') === 'ours' ? [ours, theirs] : [theirs, ours];
    if (!later || !earlier || later.condition.includes(earlier.condition)) return later ?? earlier;
    const owner = isNothing(earlier.owner) || earlier.owner === later.owner ? '' : ` (${earlier.owner})`;
    return { ...later, condition: `${later.condition}; and ${earlier.condition}${owner}` };
  });
}

export interface MergedState {
  snapshot: Pick<SnapshotChange, 'state' | 'stateReason' | 'wait'>;
  /** Present where the joined entries, read from top to bottom, would lead elsewhere. */
  transition?: Transition;
  earlierReason?: string;
}

export function mergeState(fork: Fork, merged: Values, history: Entry[]): MergedState {
  const leader = leadingSide(fork);
  let beneath = beneathHold(fork[leader]);
  let wait = mergeWait(fork, leader);
  const { hold: replayed, working, transitions } = replay(history);
  const holds: Standing[] = [
    ...sideNames.flatMap((name) => holdOn(fork, name) ?? []),
    ...(replayed ? [{ state: replayed.state, reason: replayed.entry.reason || replayed.entry.summary }] : []),
  ];
  if (beneath.state === 'satisfied' && (holds.length > 0 || !staysSatisfied(fork, leader, merged))) {
    const other = fork[otherThan(leader)];
    const reason = `It was satisfied on ${fork[leader].label}, without what ${other.label} has recorded.`;
    fork.remarks.push(`the goal was satisfied on ${fork[leader].label}, and must be satisfied again`);
    [beneath, wait] = [beneathHold(other), other.snapshot.wait];
    if (beneath.state === 'satisfied' || beneath.state === 'active') beneath = { state: 'active', reason };
  }
  if (beneath.state === 'active' && merged.meters.some(isUsedUp) && !sideNames.some((name) => isSpent(fork[name]))) {
    const usedUp = describeUsedUp({ budget: { text: '', meters: merged.meters } });
    holds.push({ state: 'paused', reason: `${usedUp} Only the user can raise the limit.` });
  }

  const answered = sideNames
    .flatMap((name) => awaitedQuestions({ obligations: fork[name].snapshot.obligations, wait }))
    .filter(({ id }) => !findById(merged.obligations, id));
  if (beneath.state === 'waiting' && answered.length > 0)
    fork.remarks.push(
      `the goal still waits, although the sides have answered ${listed(uniqueNames(answered.map(({ id }) => id)))}: wake it`,
    );

  const hold = holds.find(({ state }) => state === 'canceled') ?? holds[0];
  const { state, reason } = hold ?? beneath;
  const snapshot = { state, stateReason: reason || undefined, wait };
  const last = history.findLast(({ transition, discarded }) => transition && !discarded)?.transition?.to ?? 'active';
  if (!hold) {
    const from = [transitions.at(-1)?.to ?? 'active', last].find((each) => each !== state);
    return { snapshot, transition: from && { from, to: state } };
  }
  const isTold =
    last === state && replayed?.state === state && !replayed.overriddenBy && working.state === beneath.state;
  const from = isWorking(beneath.state) ? beneath.state : 'active';
  return isTold ? { snapshot } : { snapshot, transition: { from, to: state }, earlierReason: beneath.reason };
}

/** A side that is active beyond its limit is so with the person's knowledge, or is reported already. */
const isSpent = (side: Side): boolean => stateOf(side) === 'active' && side.snapshot.budget.meters.some(isUsedUp);
