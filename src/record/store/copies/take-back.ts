import { isByUser } from '../../checks/copies';
import { readHistory } from '../../format';
import { storedTexts } from '../../git/stored';
import type { Place } from '../../model/goal';
import { isHold } from '../../model/states';
import { type Content, plainLines } from '../read/content';
import { Parser, readSources, type Sources } from '../read/sources';
import { rewriteRecord } from '../write/rewrite';
import { markOf } from './across';
import { inStyleOf, lackedBy } from './catch-up';

/** Whether another copy has every entry of this one, and either the same files or ones that were made from them. */
function isKeptIn(own: Sources, keeper: Sources): boolean {
  const textOf = (file: Content | null): string => plainLines(file?.text ?? '');
  const lacked = lackedBy(own, keeper);
  const isKept = (role: 'goal' | 'tasks'): boolean =>
    textOf(own.files[role]) === textOf(keeper.files[role]) || lacked.includes(markOf(own.files[role] ?? {}));
  return textOf(keeper.files.history).startsWith(textOf(own.files.history)) && isKept('goal') && isKept('tasks');
}

/**
 * A hold is written into every copy that an agent may be reading. Left uncommitted in those where none was, it would
 * stand in the way of `git merge`. So once it is lifted, such a copy goes back to what git has, provided that the
 * person's entries from the hold on are all that it differs by, and that `keeper` has them.
 */
export async function takeBack(place: Place, keeper: Sources): Promise<boolean> {
  const parser = new Parser();
  const own = readSources(place, parser);
  const { goal, tasks, history } = own.files;
  if (!isKeptIn(own, keeper)) return false;
  const names = [history, goal, tasks].flatMap((file) => file?.file ?? []);
  const [oldHistory, oldGoal, oldTasks] = await storedTexts(place.root, '', names);
  if (oldHistory === undefined || oldGoal === undefined || (tasks && oldTasks === undefined)) return false;
  if (!plainLines(history.text ?? '').startsWith(plainLines(oldHistory))) return false;

  const added = parser
    .history(history)
    .entries.slice(readHistory({ file: history.file, text: oldHistory }).entries.length);
  const [first] = added;
  const marks = [oldGoal, oldTasks].flatMap((text) => (text === undefined ? [] : markOf({ text }))).join(' ');
  const beginsWithHold = first?.transition && isHold(first.transition.to) && first.own?.details.files === marks;
  if (!beginsWithHold || !added.every(isByUser)) return false;
  const texts = {
    goal: inStyleOf(goal, oldGoal),
    tasks: tasks && inStyleOf(tasks, oldTasks ?? ''),
    history: inStyleOf(history, oldHistory),
  };
  await rewriteRecord(place, texts, own.fingerprint);
  return true;
}
