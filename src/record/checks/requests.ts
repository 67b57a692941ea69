import type { Goal } from '../model/goal';
import { findById, findIds, nameKey, sameName } from '../model/ids';
import { isUser } from '../model/people';
import type { Item } from '../model/snapshot';
import { replay } from './replay';

/** Whether a text has a name in it as whole words: "the finance owner (REQ-1)" names "Finance owner". */
export function namesPerson(text: string, name: string): boolean {
  const words = (each: string): string => ` ${each.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ' ')} `;
  return sameName(text, name) || words(text.normalize('NFC')).includes(words(nameKey(name)));
}

/** What sets a name apart from a remark or another name: "Sam (user)", "user via chat", "the user's reply", "CI & user". */
const afterName = /[,;:()/&+]|\s[-–—]\s|['’]s\b|\s(?:and|or|via|by|to|for)\s/;

/** A wait that is kept as one sentence has no owner of its own, and names them in its condition. */
export function waitsOn({ wait }: Pick<Goal, 'wait'>, name: string): boolean {
  if (!wait) return false;
  if (!wait.owner) return namesPerson(`${wait.condition} ${wait.notes}`, name);
  // "The user, by Friday" is the user, and "user research team" is not.
  return isUser(name) ? wait.owner.split(afterName).some(isUser) : namesPerson(wait.owner, name);
}

const asksForVerdict = /\b(?:sign(?:s|ed|ing)?[ -]?off|approv|verdict|accept|review)/i;

/** The open requests that ask this owner for their verdict on the work. A question is answered, not approved. */
export function verdictRequests(goal: Goal, owner: string): Item[] {
  const { questions } = replay(goal.history);
  const theirs = goal.approvals.find((approval) => sameName(approval.owner, owner))?.criteria ?? [];
  const awaited = waitsOn(goal, owner) ? findIds(`${goal.wait?.condition} ${goal.stateReason}`) : [];
  const isTheirs = ({ id, text, owner: owedBy = '' }: Item): boolean =>
    namesPerson(`${owedBy} ${text}`, owner) ||
    findById(awaited, id) !== undefined ||
    theirs.some((criterion) => findById(findIds(text), criterion));
  const isShared = ({ text }: Item): boolean =>
    goal.approvals.some(
      (each) => each.status !== 'approved' && !sameName(each.owner, owner) && namesPerson(text, each.owner),
    );
  return goal.obligations.filter(
    (item) => asksForVerdict.test(item.text) && isTheirs(item) && !isShared(item) && !findById(questions, item.id),
  );
}
