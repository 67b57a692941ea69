import { withOpenIntents } from '../checks/intents';
import { markDiscarded } from '../checks/reconciliation';
import { isPositional, nameKey, uniqueNames } from '../model/ids';
import type { CriterionValues, ItemValues } from '../model/snapshot';
import { isFinished, type TaskStatus } from '../model/states';
import type { TaskValues } from '../model/task';
import { isNothing } from '../model/vocabulary';
import { type Fork, otherThan } from './fork';
import { keyOf, type Listed, same, type Side, type SideName, wordingOf } from './side';

/** One item, and the way to it in any version. */
interface Found<T> {
  key: string;
  in(side: Side | undefined): T | undefined;
}

interface Rules<T> {
  both(ours: T, theirs: T, found: Found<T>): T;
  /** Whether an item stays that the other side has removed. */
  outlasts(item: T, name: SideName, found: Found<T>): boolean;
}

/** Our items, then those that only they have. */
function mergeList<T extends Listed>(fork: Fork, listOf: (side: Side) => T[], rules: Rules<T>): T[] {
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
const partOf =
  <T, Part extends keyof T>(found: Found<T>, part: Part) =>
  (side: Side): T[Part] =>
    found.in(side)?.[part] as T[Part];

const joined = (ours: string, theirs: string): string =>
  isNothing(ours) || theirs.includes(ours)
    ? theirs
    : isNothing(theirs) || ours.includes(theirs)
      ? ours
      : `${ours}; ${theirs}`;

const unionOf = (ours: string[] = [], theirs: string[] = []): string[] => uniqueNames([...ours, ...theirs]);

export function mergeTasks(fork: Fork): TaskValues[] {
  function both(ours: TaskValues, _theirs: TaskValues, found: Found<TaskValues>): TaskValues {
    const { id } = ours;
    const key = (part: string): string => `${found.key}:${part}`;
    const bothStatuses = (one: TaskStatus, other: TaskStatus): TaskStatus => {
      if (isFinished(one) !== isFinished(other)) return isFinished(one) ? one : other;
      const clash = { id: `${id}-status`, what: `the status of ${id}`, ours: one, theirs: other };
      return (isFinished(one) ? fork.choose(clash) : fork.later(key('status'))) === 'ours' ? one : other;
    };
    return {
      ...ours,
      title: fork.decided(key('wording'), id, `the title of ${id}`, partOf(found, 'title')),
      status: fork.settle(key('status'), partOf(found, 'status'), bothStatuses),
      owner: fork.latest(key('owner'), `the owner of ${id}`, partOf(found, 'owner')),
      nextAction: fork.latest(key('nextAction'), `the next action of ${id}`, partOf(found, 'nextAction')),
      criteria: fork.settle(key('criteria'), partOf(found, 'criteria'), unionOf),
      dependencies: fork.settle(key('dependencies'), partOf(found, 'dependencies'), unionOf),
      evidence: fork.settle(key('evidence'), partOf(found, 'evidence'), joined),
    };
  }
  // Tasks are never deleted. One without an id that seems to have gone was reworded.
  return mergeList<TaskValues>(fork, ({ tasks }) => tasks, { both, outlasts: ({ id }) => !isPositional(id) });
}

const pending: Pick<CriterionValues, 'status' | 'evidence' | 'pins'> = { status: 'pending', evidence: '', pins: [] };

export function mergeCriteria(fork: Fork): CriterionValues[] {
  function both(ours: CriterionValues, theirs: CriterionValues, found: Found<CriterionValues>): CriterionValues {
    const { id } = ours;
    const key = (part: string): string => `${found.key}:${part}`;
    const command = fork.decided(
      key('run'),
      `${id}-run`,
      `the command of ${id}`,
      (side) => found.in(side)?.command ?? '',
    );
    const terms = {
      check: fork.decided(key('wording'), id, `the wording of ${id}`, partOf(found, 'check')),
      owners: fork.settle(key('owners'), partOf(found, 'owners'), unionOf),
      command: command || undefined,
    };
    const proofOf = (side: Side): unknown =>
      ['status', 'evidence', 'pins'].map((part) => partOf(found, part as 'status')(side));
    const hasSpoken = (name: SideName): boolean => fork.names(name, key('status'));
    const mover = hasSpoken('ours') && hasSpoken('theirs') ? undefined : fork.mover(key('status'), proofOf);
    const proven = { ours, theirs }[mover ?? fork.later(key('status'))];
    // Evidence counts only for the check that it was given for.
    const isForTerms = proven.check === terms.check && (proven.command ?? terms.command) === terms.command;
    if (isForTerms && (mover || ours.status === theirs.status)) return { ...proven, ...terms, id };
    if (ours.status !== 'pending' || theirs.status !== 'pending')
      fork.remarks.push(`${id} is pending, because the sides disagree on it`);
    return { ...ours, ...terms, ...pending };
  }
  function outlasts(item: CriterionValues, name: SideName, found: Found<CriterionValues>): boolean {
    const before = found.in(fork.base);
    const isTrusted = before && !fork.sinceBase.length;
    if (isTrusted ? before.check === item.check : !fork.names(name, `${found.key}:wording`)) return false;
    const sides = { ours: 'removed', theirs: 'removed', [name]: item.check };
    return fork.choose({ id: item.id, what: `the criterion ${item.id}`, ...sides }) === name;
  }
  return mergeList<CriterionValues>(fork, ({ snapshot }) => snapshot.criteria, { both, outlasts });
}

/** What is open on either side stays open, unless the other side closed it and this one has not spoken of it since. */
const openItems = (fork: Fork): Rules<ItemValues> => ({
  both: (ours, theirs, found) => ({
    ...theirs,
    ...ours,
    text: fork.settle(`${found.key}:wording`, partOf(found, 'text'), joined),
  }),
  outlasts(item, name, found) {
    const before = found.in(fork.base);
    return fork.names(name, `${found.key}:status`) || (before !== undefined && wordingOf(before) !== item.text);
  },
});

export const mergeObligations = (fork: Fork): ItemValues[] =>
  mergeList<ItemValues>(fork, ({ snapshot }) => snapshot.obligations, openItems(fork));

/** Open intents are among them. So is an action that succeeded on one side and failed on the other. */
export function mergeUncertain(fork: Fork): ItemValues[] {
  const listOf = ({ snapshot, entries }: Side): ItemValues[] =>
    withOpenIntents(snapshot.uncertainActions, markDiscarded(entries));
  const open = mergeList(fork, listOf, openItems(fork));
  const resultsOf = (name: SideName): Map<string, { item: ItemValues; outcome?: string }> =>
    new Map(
      fork.tails[name].flatMap(({ own, reason }) =>
        own?.action === 'result'
          ? [[nameKey(own.subject), { item: { id: own.subject, text: reason }, outcome: own.details.outcome }] as const]
          : [],
      ),
    );
  const theirs = resultsOf('theirs');
  for (const [key, { item, outcome }] of resultsOf('ours')) {
    const outcomes = [outcome, theirs.get(key)?.outcome];
    if (!outcomes.includes('succeeded') || !outcomes.includes('failed') || open.some((each) => keyOf(each) === key))
      continue;
    fork.remarks.push(`${item.id} succeeded on one side and failed on the other, so its outcome is unknown`);
    open.push(item);
  }
  return open;
}
