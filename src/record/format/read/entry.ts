import { authorities, channels, type Detail, detailLabels, type Entry } from '../../model/entry';
import { findTime } from '../../model/time';
import { isNothing, unlessNothing } from '../../model/vocabulary';
import { type Field, proseOf, textOf, unlabelled } from '../syntax/field';
import { entryLabels } from '../syntax/labels';
import { linesOf, type Props, propsOf, shortText } from '../syntax/props';
import { findRevision, parseRevision, searchedLength } from '../syntax/revision';
import type { Source } from '../syntax/source';
import { distinctIds } from './lists';
import { marksOf } from './entry-marks';
import { findMoves, transitionOf } from '../marks/transitions';

export type EntryProp = NonNullable<ReturnType<typeof entryLabels.nameOf>>;

export function entryProps(field: Field): Props<EntryProp> {
  const opensWithValue = field.form === 'item' && entryLabels.nameOf(field.key) === 'time';
  if (!opensWithValue || field.children.length === 0) return propsOf(unlabelled(field), entryLabels);
  return propsOf(
    { ...field, label: '', key: '', raw: '', children: [{ ...field, children: [] }, ...field.children] },
    entryLabels,
  );
}

export const revisionOf = ({ head, found }: Props<EntryProp>): number | null =>
  parseRevision(shortText(found.revision)) ?? findRevision(head.raw)?.revision ?? null;

function ownPayload({ head, found }: Props<EntryProp>): Entry['own'] {
  const channel = channels.find((each) => each === textOf(found.channel));
  const action = /[a-z]+$/.exec((found.event ?? head).raw.slice(-30))?.[0];
  if (!channel || !action || !found.actor) return undefined;
  const details: Partial<Record<Detail, string>> = {};
  for (const name of Object.keys(detailLabels) as Detail[]) if (found[name]) details[name] = proseOf(found[name]);
  const authority = authorities.find((each) => each === textOf(found.authority));
  return {
    action,
    actor: textOf(found.actor),
    channel,
    ...(authority && { authority }),
    subject: valueText(found.subject),
    details,
  };
}

/** An empty cell says nothing; a dash that somebody typed as a value is escaped, and so is kept. */
const valueText = (field: Field | undefined): string =>
  field?.form === 'cell' && /^[-—]$/.test(field.raw) ? '' : proseOf(field);

/** A first line without its time, its revision and the punctuation around them. */
function withoutStamp(line: string, time: string): string {
  const undated = line.replace(time, '');
  const { start = 0, end = 0 } = findRevision(undated) ?? {};
  const rest = undated.slice(0, start).replace(/^[\s*_`[\]()|·,:—–-]*(?:H\d+\b)?[\s*_`[\]()|·,:—–-]*/, '');
  const after = undated.slice(end).replace(/^(?:[\s\])|·,:—–-]|[*_]{2}(?=\s|$))*/, '');
  return rest
    ? `${rest
        .trimEnd()
        .replace(/[([|·,—–-]$/, '')
        .trimEnd()} ${after}`.trim()
    : after;
}

export function readEntry(source: Source, field: Field): Entry {
  const props = entryProps(field);
  const { head, found, rest } = props;
  const own = ownPayload(props);
  const firstLine = textOf(head);
  const members = [...Object.values(found), ...rest].sort((a, b) => a.value.start - b.value.start);
  const time = findTime(proseOf(found.time) || firstLine.slice(0, searchedLength));
  const text = linesOf([firstLine, ...members]);
  const told = members.filter(
    (each) => each !== found.time && each !== found.revision && !isNothing(proseOf(each)) && each.key !== 'seq',
  );
  const reason = valueText(found.reason);
  const summary = own
    ? reason
    : linesOf([
        withoutStamp(firstLine, time?.text ?? ''),
        ...told.map((each) => (each === found.event ? proseOf(each) : each)),
      ]);
  const { effect, ...marks } = own
    ? ownMarks(own.action, textOf(found.transition))
    : marksOf(source, props, time?.text ?? '');
  return {
    revision: revisionOf(props),
    time: time?.text ?? shortText(found.time),
    ...(time?.instant && { instant: time.instant }),
    text,
    summary,
    kind: effect ?? (marks.transition ? 'transition' : 'other'),
    ...marks,
    ids: distinctIds(own ? `${own.subject}\n${own.details.changes ?? ''}` : summary),
    reason,
    evidence: own ? valueText(found.evidence) : unlessNothing(proseOf(found.evidence)),
    ...(own && { own }),
    location: source.locate(field.span),
  };
}

function ownMarks(action: string, written: string): ReturnType<typeof marksOf> {
  const transition = transitionOf(findMoves(written, 'state', false));
  return { effect: action === 'intent' || action === 'result' ? action : undefined, ...(transition && { transition }) };
}
