import type { CriterionStatus, KnownState, TaskStatus } from './states';

/** Letters and digits alone, so that case, spacing, punctuation and emphasis do not matter. */
export const wordKey = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

/** The vocabulary is in Latin letters. A class of all scripts would take milliseconds to compile, in every pattern. */
const wordCharacter = '[a-zA-Z\\dÀ-ÖØ-öø-ɏ]';

export interface Words<T> {
  /** Matches any of the words, longest first. */
  spellings: string;
  /** The same, and no part of a longer word. */
  pattern: string;
  /** The meaning that lets something happen, and so needs a clear mark. */
  permitting?: T;
  meaningOf(word: string): T | undefined;
  /** The word that starts exactly at an offset. */
  at(text: string, start: number): { meaning: T; start: number; end: number } | undefined;
  occurIn(text: string): boolean;
}

function words<T extends string>(table: Record<T, string>, permitting?: NoInfer<T>): Words<T> {
  const spellings = Object.entries<string>(table).flatMap(([meaning, list]) =>
    list.split(', ').map((spelling) => [spelling, meaning as T] as const),
  );
  const meanings = new Map(spellings.map(([spelling, meaning]) => [wordKey(spelling), meaning]));
  const choices = spellings
    .map(([spelling]) => spelling.replaceAll(' ', '[ \u00A0_-]?'))
    .sort((a, b) => b.length - a.length);
  const any = `(?:${choices.join('|')})`;
  const pattern = `${any}(?![_-]?${wordCharacter})`;
  const [anchored, anywhere] = [new RegExp(pattern, 'iy'), new RegExp(any, 'i')];
  const meaningOf = (word: string): T | undefined => meanings.get(word) ?? meanings.get(wordKey(word));
  return {
    spellings: any,
    pattern,
    permitting,
    meaningOf,
    at(text, start) {
      anchored.lastIndex = start;
      const word = anchored.exec(text)?.[0];
      const meaning = word && meaningOf(word);
      return meaning ? { meaning, start, end: start + word.length } : undefined;
    },
    occurIn: (text) => anywhere.test(text),
  };
}

export const stateWords = words<KnownState>({
  active: 'active',
  waiting: 'waiting',
  paused: 'paused',
  blocked: 'blocked',
  satisfied: 'satisfied',
  canceled: 'canceled, cancelled',
});

export const taskWords = words<Exclude<TaskStatus, 'unknown'>>({
  ready: 'ready',
  'in-flight': 'in flight, in progress',
  waiting: 'waiting',
  blocked: 'blocked',
  done: 'done',
  canceled: 'canceled, cancelled',
});

export const verdictWords = words<Exclude<CriterionStatus, 'unknown'>>(
  {
    verified: 'verified, passed, met, approved, signed off',
    pending:
      'pending, unverified, unmet, not verified, not yet verified, not met, not yet met, in progress, not started, partial, awaiting, stale, invalidated',
    failed: 'failed, failing',
  },
  'verified',
);

/** A criterion's status only under that label: in its own text, "bad input - rejected" says what is checked. */
export const flagWords = words<Exclude<CriterionStatus, 'unknown'>>(
  {
    verified: 'true, yes, pass, passing, ok, done, complete, accepted',
    pending: 'false, no, not yet, not run, not checked, unchecked, open, to do, waiting, blocked',
    failed: 'fail, rejected',
  },
  'verified',
);

/** Of a request or an uncertain action. */
export const itemWords = words(
  {
    open: 'open, pending, unknown',
    closed: 'closed, done, resolved, answered, withdrawn, reconciled, fulfilled, canceled, cancelled',
  },
  'closed',
);

const noItems = 'no (?:(?:open|outstanding|pending|active|known) )?(?:obligations|uncertain actions|waits?)';
const none = String.raw`none|nothing|n/a|not applicable|not waiting|${noItems}|null|nil|keine?[rs]?|nichts|aucune?|rien|néant|ningun[oa]|nada|nenhuma?|nessun[oa]|geen|нет|なし|無し|无|無|没有|없음`;
const onlyNothing = new RegExp(
  String.raw`^[\s*_\x60(]*(?:(?:${none})(?: yet)?|[-–—~]{1,3}|\[\s*\]|\{\s*\})?[\s*_\x60).。]*$`,
  'iu',
);
const opensWithNothing = new RegExp(
  String.raw`^[\s*_\x60(]*(?:${none})[*_\x60]*(?:\s*[.,;:(—–。]|\s+(?:-|yet|while|until|so far|open|known|pending|set|recorded|outstanding|other(?! than)|apart|at|for|as)(?!\p{L}))`,
  'iu',
);
const exception = /\b(?:but|except|apart from|other than|besides)\b/i;

/** The text says "none" and no more. */
export const isNothing = (text: string): boolean => text === '' || (text.length < 40 && onlyNothing.test(text));

/** The text says "none", perhaps with a remark: "none yet (AC3)", "none; resuming is manual". */
export const meansNothing = (text: string): boolean => isNothing(text) || opensWithNothing.test(text.slice(0, 80));

/** As `meansNothing`, for a list, where "none except A1" must not hide A1. */
export const meansEmptyList = (text: string): boolean => meansNothing(text) && !exception.test(text);

export const unlessNothing = (text: string): string => (isNothing(text) ? '' : text);
