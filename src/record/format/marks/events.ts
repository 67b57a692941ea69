import { idPattern } from '../../model/ids';
import type { VerdictMark } from '../../model/marks';
import type { Span } from '../syntax/source';
import { hasWords } from '../syntax/stamps';
import { clausesOf, joinsSentence, opensWithOccasion, takesBack } from './clauses';

const [verdictWord, effectWord] = [/approved|signed|rejected/i, /intent|result|\sok|sent|succeeded/i];
/** Matches wherever one of these marks could stand. */
export const eventWords = `${verdictWord.source}|${effectWord.source}`;

const name = String.raw`[^\s,:\uFFFC]+(?: [^\s,:\uFFFC]+){0,2}?`;
/** "Approved", "Rejected by the reviewer", "Docs owner approved again", "user: signed off" */
const verdict = new RegExp(
  String.raw`^ *(?:verdict: *|(?:the )?(?<before>${name})(?::| has)? +)??(?:re-?)?(?<word>approved|signed[ -]off|rejected)(?: again)?(?: +by +(?:the )?(?<after>${name})(?= *$| *[,:]| +(?:on |at )?\d))?`,
  'i',
);

/** An owner's verdicts. One that names nobody counts only where it opens the entry: "Plan (approved)" is none. */
export function findVerdicts(text: string, opensEntry: boolean): (Omit<VerdictMark, 'location'> & Span)[] {
  if (!verdictWord.test(text)) return [];
  const clauses = clausesOf(text).filter((clause) => hasWords(clause.text));
  return clauses.flatMap((clause, index) => {
    const match = verdict.exec(clause.text);
    const { before, word = '', after } = match?.groups ?? {};
    const owner = after ?? before ?? '';
    const rest = clause.text.slice(match?.[0].length);
    // "approved the plan" and "approved A1" are verdicts on something else.
    const standsAlone = (/^ *(?:[,:]|$)/.test(rest) && !joinsSentence(rest)) || opensWithOccasion(rest);
    const isOwn = owner ? !(before && after) : (opensEntry && index === 0) || /^ *verdict/i.test(clause.text);
    if (!match || !standsAlone || !isOwn || clause.sequel || takesBack(text.slice(clause.start + match[0].length)))
      return [];
    const start = clause.start + clause.text.length - clause.text.trimStart().length;
    return { verdict: /^rej/i.test(word) ? 'reject' : 'approve', owner, start, end: clause.start + match[0].length };
  });
}

const ids = String.raw`(?:${idPattern}|action|[ /,:-])`;
/** "T3 intent:", "Intent (A1)", "intent A1-A3: write", "Result of A1"; not "intent to ask" or "intent has no result". */
const effect = new RegExp(
  String.raw`^${ids}{0,60}(intent|result)(?: +(?:of|for))?(?:${ids}{0,60}$|${ids}{0,60}[:,])`,
  'iu',
);
/** "A1-A3 ok", "A4 retry ok", "Q1 sent" */
const outcome = new RegExp(String.raw`^ *${idPattern}${ids}{1,60}(?:retry )?(?:ok|sent|succeeded) *(?:,|$)`, 'u');

/** Whether an entry announces an external effect or reports on one. */
export function findEffect(text: string): 'intent' | 'result' | undefined {
  if (!effectWord.test(text)) return undefined;
  for (const clause of clausesOf(text)) {
    const word = effect.exec(clause.text)?.[1]?.toLowerCase();
    if (word === 'intent' || word === 'result') return word;
    if (outcome.test(clause.text) && !hasWords(text.slice(0, clause.start))) return 'result';
  }
  return undefined;
}
