import type { Words } from '../../model/vocabulary';
import { labelledStatus, type StatusMark, statusMarks } from '../marks/status';
import { type Field, partOf } from '../syntax/field';

/** A word of a vocabulary where it stands. */
export interface Marker<T> {
  meaning: T | undefined;
  word: Field;
  /** What the text adds after the word. */
  remark: Field;
  /** The word with its brackets and remark. */
  whole: { start: number; end: number };
}

export interface MarkerFinder<T> {
  leading(field: Field): Marker<T> | undefined;
  inProse(field: Field): Marker<T>[];
}

export function markerFinder<T>(words: Words<T>): MarkerFinder<T> {
  const marker = (field: Field, { meaning, word, remark, whole }: StatusMark<T>): Marker<T> => ({
    meaning,
    word: partOf(field, word.start, word.end),
    remark: partOf(field, remark.start, remark.end),
    whole,
  });
  return {
    leading(field) {
      const mark = labelledStatus(field.raw, words);
      return mark && marker(field, mark);
    },
    inProse: (field) => statusMarks(field.raw, words).map((mark) => marker(field, mark)),
  };
}

/** An item's text up to its status, or after it where the status comes first: "T1 [done] Build". */
export function textBeside(text: Field, { whole }: Marker<unknown>): Field {
  if (whole.start > 0) return partOf(text, 0, whole.start);
  const after = partOf(text, whole.end);
  return partOf(after, /^[\s:—–-]*/.exec(after.raw)?.[0].length ?? 0);
}
