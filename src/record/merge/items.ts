import { withOpenIntents } from '../checks/intents';
import { excerpt } from '../checks/phrases';
import { markDiscarded } from '../checks/reconciliation';
import type { Entry } from '../model/entry';
import { isPositional, nameKey } from '../model/ids';
import type { ItemValues } from '../model/snapshot';
import { isFinished, type TaskStatus } from '../model/states';
import type { TaskValues } from '../model/task';
import { isNothing } from '../model/vocabulary';
import type { Fork } from './fork';
import { type Found, mergeList, partOf, type Rules, unionOf } from './lists';
import { keyOf, type Side, type SideName, wordingOf } from './side';

const joined = (ours: string, theirs: string): string =>
  isNothing(ours) || theirs.includes(ours)
    ? theirs
    : isNothing(theirs) || ours.includes(theirs)
      ? ours
      : `${ours}; ${theirs}`;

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

/** By the key of its subject, the last entry of this kind that only one side has. */
const lastEntries = (fork: Fork, name: SideName, action: string): Map<string, Entry> =>
  new Map(
    fork.tails[name].flatMap((entry) => (entry.own?.action === action ? [[nameKey(entry.own.subject), entry]] : [])),
  );

export function mergeObligations(fork: Fork): ItemValues[] {
  const theirs = lastEntries(fork, 'theirs', 'answer');
  for (const [key, ours] of lastEntries(fork, 'ours', 'answer')) {
    const other = theirs.get(key);
    if (!other || other.reason === ours.reason) continue;
    const later = (other.instant ?? '') > (ours.instant ?? '') ? other : ours;
    fork.remarks.push(
      `${ours.own?.subject} was answered on both sides, and the later answer is: ${excerpt(later.reason, 2000)}`,
    );
  }
  return mergeList<ItemValues>(fork, ({ snapshot }) => snapshot.obligations, openItems(fork));
}

/** Open intents are among them. So is an action that succeeded on one side and failed on the other. */
export function mergeUncertain(fork: Fork): ItemValues[] {
  const listOf = ({ snapshot, entries }: Side): ItemValues[] =>
    withOpenIntents(snapshot.uncertainActions, markDiscarded(entries));
  const open = mergeList(fork, listOf, openItems(fork));
  const theirs = lastEntries(fork, 'theirs', 'result');
  for (const [key, { own, reason }] of lastEntries(fork, 'ours', 'result')) {
    const outcomes = [own, theirs.get(key)?.own].map((each) => each?.details.outcome);
    if (!own || !outcomes.includes('succeeded') || !outcomes.includes('failed')) continue;
    if (open.some((each) => keyOf(each) === key)) continue;
    fork.remarks.push(`${own.subject} succeeded on one side and failed on the other, so its outcome is unknown`);
    open.push({ id: own.subject, text: reason });
  }
  return open;
}
