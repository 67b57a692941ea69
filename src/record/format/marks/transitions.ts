import type { Transition } from '../../model/entry';
import { findIds, isId } from '../../model/ids';
import { isHold, isWorking, taskStatuses } from '../../model/states';
import { stateWords } from '../../model/vocabulary';
import { matchesOf, type Span } from '../syntax/source';
import { hasWords } from '../syntax/stamps';
import {
  addsCircumstance,
  addsOnlyCircumstance,
  clausesOf,
  joinsSentence,
  opensWithOccasion,
  opensWithReference,
  plain,
  setsCondition,
  takesBack,
} from './clauses';

/** Where a text stands. Under `state` it is labelled as the change of state; `aside` is a fence, a quote or evidence. */
export type Standing = 'state' | 'heading' | 'text' | 'aside';

/** Two states of a goal, one after the other. Unless it is a mark, it is only spoken of. */
export interface Move extends Transition, Span {
  isMark: boolean;
}

const state = String.raw`["']?\b(${stateWords.spellings})\b(?![_-]\w)["']?`;
/** "active → paused", "from active to paused", "from=active to=paused" */
const move = new RegExp(
  String.raw`${state}(?: *→ *${state}){1,5}|(\bfrom[:=]? *)?${state},? +(?:back )?to[:=]? *${state}`,
  'gi',
);

const twoStates = new RegExp(`${stateWords.spellings}[^]{1,60}?${stateWords.spellings}`, 'i');

const fieldWords = new Set('goal state status transition change event'.split(' '));
const eventWord =
  /^(?:(?:un)?paused?|resumed?|reopen(?:ed)?|restart(?:ed)?|cancel(?:l?ed)?|(?:un)?blocked|recovered|wake|woke|waiting|satisfied|approved|rejected|result|decision)$/;

/** Whether the words in front of a move only label it: "T2/A1:", "State", "REOPENED", "Resumed by the user:". */
export function onlyLabels(before: string): boolean {
  const pieces = before.split(':').map((piece) => piece.split(/[ /,+&=]+/).filter((word) => word && !isId(word)));
  const otherWords = (words: string[]): string[] =>
    words.map((word) => word.toLowerCase()).filter((word) => !fieldWords.has(word));
  const [event, ...more] = otherWords(pieces.pop() ?? []);
  const isLabel = (words: string[]): boolean =>
    words
      .slice(0, words.indexOf('by') > 0 ? words.indexOf('by') : undefined)
      .every((word) => eventWord.test(word) || ['the', 'user', 'review'].includes(word) || word.includes('agent'));
  return more.length === 0 && (!event || eventWord.test(event)) && pieces.map(otherWords).every(isLabel);
}

const verb = String.raw`(?:(?:now|has|is|was|therefore) )*(?:move[sd]|goes|went|gone|change[sd]|transition(?:s|ed)|switched|set)`;
/** "…, so the goal moves ", "I moved the goal " */
const goalAsSubject = new RegExp(
  String.raw`(?:^|[,:]|\b(?:so|and|then)) *(?:(?:the |this )?goal (?:state )?${verb}|(?:I )?${verb} (?:the|this) goal) +$`,
  'i',
);
/** "State changed ", "Moved ": the goal is understood. */
const impliedSubject = new RegExp(String.raw`^ *(?:(?:the )?state |I )?${verb}(?: (?:the )?state)? +$`, 'i');

/** `before` and `after` are the rest of the move's clause, and `further` is all the text that follows the move. */
function isMark({ from, to }: Transition, before: string, after: string, further: string): boolean {
  const isBrief = /^ *(?:[,:]|$)/.test(after) || opensWithOccasion(after) || addsOnlyCircumstance(after);
  const beginsHold = isWorking(from) && isHold(to);
  if (beginsHold && goalAsSubject.test(before)) return !setsCondition(after.slice(0, 12));
  if (!onlyLabels(before)) return beginsHold && isBrief && impliedSubject.test(before);
  if (!isHold(from) || isHold(to))
    return isBrief || (addsCircumstance(after) && (!isHold(to) || hasWords(before) || opensWithReference(after)));
  // A lifted hold may name who lifted it, but no event: "after approval" could be still to come.
  const isAwaited =
    /^ *(?:after|until|following|with|for)\b/i.test(after) || /\b(?:waiting|blocked|rejected)/i.test(before);
  return isBrief && !isAwaited && !joinsSentence(after || further) && !takesBack(further);
}

/** Waiting, blocked and canceled are what tasks go through as well. */
export const couldBeOfTask = ({ from, to }: Transition): boolean =>
  [from, to].every((each) => taskStatuses.some((status) => status === each));

/** Whether the last thing that a sentence named is a task or a request rather than the goal. */
function namesTask(before: string, otherwise: boolean): boolean {
  const sentence = before.split(/[.;] /).at(-1) ?? '';
  const sinceGoal = sentence.split(/\bgoal\b/i);
  const words = sinceGoal.at(-1) ?? '';
  return findIds(words).length > 0 || /\btasks?\b/i.test(words) || (otherwise && sinceGoal.length === 1);
}

/** The changes of a goal's state in a text. `aboutTask` says that the entry's subject is not the goal. */
export function findMoves(written: string, standing: Standing, aboutTask: boolean): Move[] {
  if (!twoStates.test(written)) return [];
  const text = plain(written);
  const clauses = standing === 'aside' ? [] : clausesOf(written, standing === 'heading' ? ',' : '');
  let next = 0;
  return matchesOf(move, text).flatMap(({ 0: whole, 1: first, 2: last, 3: saysFrom, 4: one, 5: other, index }) => {
    const [from, to] = [first ?? one, last ?? other].map((word) => stateWords.meaningOf(word ?? ''));
    if (!from || !to || (one && !saysFrom && standing !== 'state')) return [];
    if (couldBeOfTask({ from, to }) && namesTask(text.slice(Math.max(0, index - 200), index), aboutTask)) return [];
    const end = index + whole.length;
    while ((clauses[next]?.end ?? Infinity) < end) next++;
    const clause = (clauses[next]?.start ?? Infinity) <= index ? clauses[next] : undefined;
    const mention = { from, to, start: index, end, isMark: false };
    // What a quotation holds is hidden in the clause's text.
    if (!clause || !/→|to/i.test(clause.text.slice(index - clause.start, end - clause.start))) return mention;
    const [before, further] = [
      clause.text.slice(Math.max(0, index - clause.start - 200), index - clause.start),
      written.slice(end, end + 40),
    ];
    // A wrapped line opens no clause, but one that starts a sentence ends it.
    const after = /^[*_` ]*[\r\n]\s*[A-Z]/.test(further) ? '' : clause.text.slice(end - clause.start);
    if (standing === 'state' && clause === clauses[0] && !hasWords(before))
      return { ...mention, isMark: !setsCondition(after) && !takesBack(further) };
    // "From active to paused, a player keeps its place"
    const opensSentence = saysFrom && !hasWords(before) && further.startsWith(',');
    const isAmid = clause.sequel !== '' && (isHold(from) || !addsOnlyCircumstance(clause.sequel));
    return { ...mention, isMark: !opensSentence && !isAmid && isMark(mention, before, after, further) };
  });
}

/** What an entry's marks come to: "paused -> active; active -> waiting" leads from paused to waiting. */
export function transitionOf([first, ...later]: readonly Transition[]): Transition | undefined {
  return first && { from: first.from, to: later.reduce((at, { from, to }) => (from === at ? to : at), first.to) };
}
