import type { Entry, Transition } from '../../model/entry';
import type { Location } from '../../model/location';
import type { Mention, VerdictMark } from '../../model/marks';
import { stateWords, unlessNothing } from '../../model/vocabulary';
import type { EntryProp } from '../layouts/entries';
import { type Props, propsOf } from '../layouts/props';
import { eventWords, findEffect, findVerdicts } from '../marks/events';
import { couldBeOfTask, findMoves, onlyLabels, type Standing, transitionOf } from '../marks/transitions';
import { entryLabels, isKnownLabel } from '../syntax/labels';
import { headOf, membersOf, type Node, partOf, shortText } from '../syntax/nodes';
import type { Source, Span } from '../syntax/source';
import { findRevision, hasWords } from '../syntax/stamps';

/** Labels that say nothing of the text under them, which then opens a clause. */
const neutralLabels = new Set(
  'note notes detail details description message msg text action changes outcome reason'.split(' '),
);

/** The same length of text, with a bar where the entry's revision stands, and its time if that opens the line. */
export function withoutStamp(line: string, time: string): string {
  const { start = 0, end = 0 } = findRevision(line) ?? {};
  const rest = end ? line.slice(0, start) + '|'.padEnd(end - start) + line.slice(end) : line;
  const opens = time !== '' && !hasWords(rest.slice(0, Math.max(0, rest.indexOf(time))).replace(/\bH\d+/, ''));
  return opens ? rest.replace(time, '|'.padEnd(time.length)) : rest;
}

const markWord = new RegExp(`${stateWords.spellings}|${eventWords}`, 'i');
/** Most entries have no word that a mark is made of, and need no closer look. */
export const mayHoldMarks = (text: string): boolean => markWord.test(text);

/** What a hand-written entry marks, and what it only mentions. */
export function marksOf(
  source: Source,
  { node: entry, head, all, found }: Props<EntryProp>,
  time: string,
): Pick<Entry, 'kind' | 'transition' | 'verdicts' | 'mentions'> {
  const aboutTask = !['', 'goal'].includes(unlessNothing(shortText(found.subject)).toLowerCase());
  const ends =
    found.transition && found.transition.kind !== 'scalar' ? propsOf(found.transition, entryLabels).found : found;
  // Beside "previous state", the plain "state" is the new one.
  const [from, to] = [ends.from, ends.to ?? found.transition].map(
    (each) => each && stateWords.meaningOf(shortText(each)),
  );
  const moves: Transition[] = from && to && !(aboutTask && couldBeOfTask({ from, to })) ? [{ from, to }] : [];
  const [verdicts, mentions]: [VerdictMark[], Mention[]] = [[], []];
  let effect: Entry['kind'] | undefined;

  const visit = (node: Node, above: Standing): void => {
    const [own, name] = [headOf(node), entryLabels.nameOf(node.key)];
    const isAside = above === 'aside' || node.quoted || name === 'evidence';
    const standing = isAside ? 'aside' : name === 'transition' ? 'state' : above;
    const isStamp = node === head || name === 'time' || name === 'revision';
    const isNeutral =
      isStamp || name === 'event' || name === 'transition' || name === 'subject' || neutralLabels.has(node.key);
    const label = node.label && !isNeutral && (node.form !== 'cell' || isKnownLabel(node.key)) ? `${node.label}: ` : '';
    const text = label + (isStamp ? withoutStamp(own.raw, time) : own.raw);
    const locate = ({ start, end }: Span): Location =>
      source.locate(partOf(own, Math.max(0, start - label.length), Math.max(0, end - label.length)).value);
    for (const move of findMoves(text, standing, aboutTask)) {
      if (move.isMark) moves.push(move);
      else mentions.push({ from: move.from, to: move.to, location: locate(move) });
    }
    if (!isAside) effect ??= findEffect(text);
    for (const mark of isAside ? [] : findVerdicts(text, node === head || name === 'event'))
      verdicts.push({ verdict: mark.verdict, owner: mark.owner, location: locate(mark) });
    // Under "Plan:" a list of moves is as little a record as one after it on the line.
    const isListed = label !== '' && !own.raw && !onlyLabels(label);
    for (const member of membersOf(node)) visit(member, isAside || isListed ? 'aside' : 'text');
  };
  visit(head, entry.form === 'section' ? 'heading' : 'text');
  let isIntroduced = false;
  for (const node of all) {
    visit(node, isIntroduced && node.form === 'item' && !entryLabels.knows(node.key) ? 'aside' : 'text');
    // A list after a sentence that ends in a colon goes on with that sentence.
    if (node.form !== 'item') isIntroduced = headOf(node).raw.endsWith(':');
  }
  const transition = transitionOf(moves);
  return {
    kind: effect ?? (transition ? 'transition' : 'other'),
    ...(transition && { transition }),
    ...(verdicts.length > 0 && { verdicts }),
    ...(mentions.length > 0 && { mentions }),
  };
}
