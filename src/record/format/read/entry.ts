import { authorities, channels, type Detail, detailLabels, type Entry } from '../../model/entry';
import { findIds } from '../../model/ids';
import { findTime } from '../../model/time';
import { isNothing, unlessNothing } from '../../model/vocabulary';
import { type EntryProp, entryProps, revisionOf } from '../layouts/entries';
import type { Props } from '../layouts/props';
import { findMoves, transitionOf } from '../marks/transitions';
import { headOf, linesOf, type Node, shortText, textOf } from '../syntax/nodes';
import type { Source } from '../syntax/source';
import { findRevision, searchedLength } from '../syntax/stamps';
import { marksOf, mayHoldMarks } from './entry-marks';

/** An empty cell says nothing; a dash that somebody typed as a value is escaped, and so is kept. */
const valueText = (node: Node | undefined): string =>
  node?.form === 'cell' && '-—'.includes(headOf(node).raw) ? '' : textOf(node);

/** The channel marks an entry as one that our hosts wrote. Its action ends the heading: "… · rev 2 · pause". */
function ownPayload({ head, found }: Props<EntryProp>): Entry['own'] {
  const written = textOf(found.channel);
  const channel = channels.find((each) => each === written);
  const action = channel && /[a-z]+$/.exec(headOf(found.event ?? head).raw.slice(-30))?.[0];
  if (!channel || !action || !found.actor) return undefined;
  const details: Partial<Record<Detail, string>> = {};
  for (const name in found) if (name in detailLabels) details[name as Detail] = textOf(found[name as Detail]);
  const own = { action, actor: textOf(found.actor), channel, subject: valueText(found.subject), details };
  const authority = found.authority && authorities.find((each) => each === textOf(found.authority));
  return authority ? { ...own, authority } : own;
}

function ownMarks(
  { action }: NonNullable<Entry['own']>,
  written: Node | undefined,
): Pick<Entry, 'kind' | 'transition'> {
  const transition = written && transitionOf(findMoves(textOf(written), 'state', false));
  const kind = action === 'intent' || action === 'result' ? action : transition ? 'transition' : 'other';
  return transition ? { kind, transition } : { kind };
}

/** A first line without its time, its revision and the punctuation around them. */
function summaryOf(line: string, time: string): string {
  const undated = line.replace(time, '');
  const { start = 0, end = 0 } = findRevision(undated) ?? {};
  const before = undated
    .slice(0, start)
    .replace(/^[\s*_`[\]()|·,:—–-]*(?:H\d+\b)?[\s*_`[\]()|·,:—–-]*|[([|·,—–-]\s*$/g, '');
  const after = undated.slice(end).replace(/^(?:[\s\])|·,:—–-]|[*_]{2}(?=\s|$))*/, '');
  return `${before.trimEnd()} ${after}`.trim();
}

function idsIn(texts: string[]): string[] {
  const ids = new Set<string>();
  for (const text of texts) if (/\d/.test(text)) for (const { id } of findIds(text)) ids.add(id);
  return [...ids];
}

const beneath = (first: string, rest: string): string => (first && rest ? `${first}\n${rest}` : first || rest);

export function readEntry(source: Source, node: Node): Entry {
  const props = entryProps(node);
  const { head, all, found } = props;
  const own = ownPayload(props);
  const firstLine = textOf(head);
  const time = findTime(textOf(found.time) || firstLine.slice(0, searchedLength));
  const reason = valueText(found.reason);
  const body = linesOf(all);
  const isTold = (each: Node): boolean =>
    each !== found.time && each !== found.revision && each.key !== 'seq' && !isNothing(textOf(each));
  const told = own ? [] : all.filter(isTold).map((each) => (each === found.event ? textOf(each) : each));
  // Text and summary share their body where they can, which halves what a long history takes in memory.
  const details = told.length === all.length && !found.event ? body : linesOf(told);
  const opening = own ? reason : summaryOf(firstLine, time?.text ?? '');
  const named = own ? [own.subject, own.details.changes ?? ''] : [opening, details];
  const entry: Entry = {
    revision: revisionOf(props),
    time: time?.text ?? shortText(found.time),
    instant: time?.instant,
    text: beneath(firstLine, body),
    summary: beneath(opening, details),
    kind: 'other',
    ids: idsIn(named),
    reason,
    evidence: own ? valueText(found.evidence) : unlessNothing(textOf(found.evidence)),
    own,
    location: source.locate(node.span),
  };
  if (own) return Object.assign(entry, ownMarks(own, found.transition));
  return mayHoldMarks(firstLine) || mayHoldMarks(body)
    ? Object.assign(entry, marksOf(source, props, time?.text ?? ''))
    : entry;
}
