import { type Goal, isFinished, isProven, type ListName, unreadList } from '../record';
import { numeral } from './plain-text';

export const notRead = 'not read';

interface Counts {
  done: number;
  total: number;
  stale: number;
  unread: number;
}

/** Undefined where there is nothing to count, because the list or every status in it could not be read. */
function countsOf(goal: Goal, list: ListName): Counts | undefined {
  const total = goal[list].length;
  const unread = goal[list].filter(({ status }) => status === 'unknown').length;
  if (unreadList(goal, list) || (unread > 0 && unread === total)) return undefined;
  if (list === 'tasks')
    return { done: goal.tasks.filter(({ status }) => isFinished(status)).length, total, stale: 0, unread };
  const done = goal.criteria.filter((criterion) => isProven(goal, criterion)).length;
  return { done, total, stale: goal.criteria.filter(({ status }) => status === 'verified').length - done, unread };
}

const besides = (count: number, what: string): string => (count > 0 ? `, ${numeral(count)} ${what}` : '');

/** `2 of 4 verified, 1 stale`, `3 of 6 finished, 1 not read`, or `not read`. Empty for a list with no items. */
export function progressOf(goal: Goal, list: ListName): string {
  const counts = countsOf(goal, list);
  if (!counts) return notRead;
  const { done, total, stale, unread } = counts;
  const fraction = `${numeral(done)} of ${numeral(total)} ${list === 'tasks' ? 'finished' : 'verified'}`;
  return total > 0 ? fraction + besides(stale, 'stale') + besides(unread, notRead) : '';
}

/** For a goal's row: `2/4`, `2/4, 1 not read`, or `criteria not read`. */
export function progressInBrief(goal: Goal): string {
  const counts = countsOf(goal, 'criteria');
  return counts ? `${counts.done}/${counts.total}${besides(counts.unread, notRead)}` : `criteria ${notRead}`;
}
