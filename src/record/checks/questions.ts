import type { Step } from '../model/change';
import type { Goal } from '../model/goal';
import { findIds, sameName } from '../model/ids';
import { isUser } from '../model/people';
import type { Item } from '../model/snapshot';
import { excerpt } from './phrases';

/** "Pick the palette (owner user)", "Pick the palette, owed by the user." */
const ownerClause = /(?:^|[;,(\n·|]|\.\s)\s*(?:owner|owed by|owned by)(?::| is)?\s+([^;,.()\n·|]{1,40})/i;

/** The open obligations that the user owes an answer to, whether `ask` recorded them or an agent wrote them by hand. */
export const questionsOf = ({ obligations }: Pick<Goal, 'obligations'>): Item[] =>
  obligations.filter(({ owner, text }) => isUser(owner ?? ownerClause.exec(text)?.[1] ?? ''));

export const names = (text: string, id: string): boolean =>
  sameName(text, id) || findIds(text).some((found) => sameName(found.id, id));

/** The open questions that the recorded wait is for. */
export const awaitedQuestions = (goal: Pick<Goal, 'obligations' | 'wait'>): Item[] =>
  questionsOf(goal).filter(({ id }) => names(goal.wait?.condition ?? '', id));

/** A step for each option, and last one that asks for words. */
export const answerSteps = ({ id, options = [] }: Item): Step[] => [
  ...options.map((text) => ({ label: excerpt(text, 200), action: 'answer', input: { id, text } })),
  { label: 'Answer…', action: 'answer', input: { id } },
];

export const asksForWords = ({ action, input }: Pick<Step, 'action' | 'input'>): boolean =>
  action === 'answer' && input?.text === undefined;
