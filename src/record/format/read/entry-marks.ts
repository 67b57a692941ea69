import type { Entry, Transition } from '../../model/entry';
import { stateWords, unlessNothing } from '../../model/vocabulary';
import { findEffect, findVerdicts } from '../marks/events';
import { couldBeOfTask, findMoves, type Standing, transitionOf } from '../marks/transitions';
import { type Field, partOf, proseOf } from '../syntax/field';
import { entryLabels } from '../syntax/labels';
import { type Props, propsOf, shortText } from '../syntax/props';
import { findRevision } from '../syntax/revision';
import type { Source } from '../syntax/source';

function withoutStamp(raw: string, time: string): string {
  const undated = time ? raw.replace(time, '|'.padEnd(time.length)) : raw;
  const { start = 0, end = 0 } = findRevision(undated) ?? {};
  return end ? undated.slice(0, start) + '|'.padEnd(end - start) + undated.slice(end) : undated;
}

export function marksOf(
  source: Source,
  { head, found, rest }: Props<NonNullable<ReturnType<typeof entryLabels.nameOf>>>,
  time: string,
): Pick<Entry, 'transition' | 'verdicts' | 'mentions'> & { effect?: 'intent' | 'result' } {
  const subject = unlessNothing(proseOf(found.subject));
  const aboutTask = subject !== '' && !/^goal$/i.test(subject);
  const ends = found.transition?.children.length ? propsOf(found.transition, entryLabels).found : found;
  const [from, to] = [ends.from, ends.to ?? found.transition].map((each) => stateWords.meaningOf(shortText(each)));
  const moves: Transition[] = from && to && !(aboutTask && couldBeOfTask({ from, to })) ? [{ from, to }] : [];
  const [verdicts, mentions]: [NonNullable<Entry['verdicts']>, NonNullable<Entry['mentions']>] = [[], []];
  let effect: 'intent' | 'result' | undefined;
  const visit = (field: Field, above?: Standing): void => {
    const name = entryLabels.nameOf(field.key);
    const isAside =
      above === 'aside' ||
      field.form === 'code' ||
      name === 'evidence' ||
      source.before(field.value.start).trimStart().startsWith('>');
    const standing = isAside
      ? 'aside'
      : name === 'transition'
        ? 'state'
        : field === head && source.before(field.value.start).startsWith('#')
          ? 'heading'
          : 'text';
    const label =
      field.label && field.form !== 'cell' && name !== 'transition' && name !== 'event' ? `${field.label}: ` : '';
    const text = label + (field === head ? withoutStamp(field.raw, time) : field.raw);
    const locate = ({ start, end }: { start: number; end: number }): Entry['location'] =>
      source.locate(partOf(field, Math.max(0, start - label.length), end - label.length).value);
    for (const move of findMoves(text, standing, aboutTask)) {
      if (move.isMark) moves.push(move);
      else mentions.push({ from: move.from, to: move.to, location: locate(move) });
    }
    if (!isAside) {
      effect ??= findEffect(text);
      for (const each of findVerdicts(text, field === head || name === 'event'))
        verdicts.push({ verdict: each.verdict, owner: each.owner, location: locate(each) });
    }
    if (field !== head) for (const child of field.children) visit(child, standing);
  };
  for (const field of [head, ...Object.values(found), ...rest]) visit(field);
  const transition = transitionOf(moves);
  return {
    effect,
    ...(transition && { transition }),
    ...(verdicts.length > 0 && { verdicts }),
    ...(mentions.length > 0 && { mentions }),
  };
}
