import {
  actions,
  detailLabels,
  type Entry,
  findPointers,
  findTime,
  isActionName,
  isOpen,
  pairIntents,
  relayingAgent,
  sameName,
  technicalDetails,
} from '../../../record';
import type { Selection } from '../../../webview/protocol/messages';
import type { EntryView, GoalView, SpanView } from '../../../webview/protocol/view';
import { pageOf, type ViewContext } from './context';
import { spanViews } from './figures';
import { sentenceCase, shorten } from './text';

const pageSize = 50;
const hour = 3_600_000;
const longestHeading = 70;

/** One entry may be both a transition and the result of an intent. */
const kinds: Record<Selection['entryKind'], (kind: Entry['kind'], paired: boolean) => boolean> = {
  all: () => true,
  transitions: (kind) => kind === 'transition',
  effects: (kind, paired) => paired || kind === 'intent' || kind === 'result',
  other: (kind, paired) => kind === 'other' && !paired,
};
const channels = { editor: 'in the editor', cli: 'by command line', mcp: 'over MCP' };
const shownDetails = (Object.keys(detailLabels) as (keyof typeof detailLabels)[]).filter(
  (key) => !technicalDetails.includes(key),
);

const gistOf = (entry: Entry): string => (entry.own ? entry.reason : entry.summary);

/** A hand-written entry's short first line is its heading. */
function headed(entry: Entry): { heading: string; body: string } {
  const { own, summary } = entry;
  if (own) return { heading: `${sentenceCase(own.action)} ${own.subject}`.trim(), body: entry.reason };
  const end = summary.slice(0, longestHeading).indexOf('\n');
  const heading = summary.slice(0, Math.max(0, end));
  const plain = end > 0 && findPointers(heading).length === 0;
  return plain ? { heading, body: summary.slice(end + 1) } : { heading: '', body: summary };
}

function entryView({ text, facts, seen }: ViewContext, entry: Entry, index: number, partner?: Entry): EntryView {
  const { revision, time, instant, kind, transition, location, own } = entry;
  const { heading, body } = headed(entry);
  const client = own?.details.client;
  return {
    index,
    revision,
    time,
    instant,
    day: findTime(time)?.day,
    kind,
    transition,
    location,
    icon: own && isActionName(own.action) ? actions[own.action].icon : undefined,
    heading: own && transition ? '' : shorten(heading, 200),
    actor: own ? `${own.actor}${client && client !== own.actor ? ` (${client})` : ''} ${channels[own.channel]}` : '',
    authority: own?.authority,
    relayedBy: relayingAgent(entry),
    text: text(body),
    facts: own
      ? facts([
          ['Evidence', entry.evidence],
          ...shownDetails.map((key): [string, string | undefined] => [
            sentenceCase(detailLabels[key]),
            own.details[key],
          ]),
        ])
      : [],
    partner: partner && { revision: partner.revision, location: partner.location, text: shorten(gistOf(partner), 160) },
    discarded: entry.discarded ?? false,
    unseen: index >= seen.entries,
  };
}

/** None for a goal under an hour old. */
function spansOf({ goal, now }: ViewContext): SpanView[] {
  const spans = spanViews(goal, now);
  return spans.reduce((sum, { milliseconds }) => sum + milliseconds, 0) < hour ? [] : spans;
}

export function timelineView(context: ViewContext): GoalView['timeline'] {
  const { history, tasks } = context.goal;
  const { entryKind, entryTask, entryPage } = context.selection;
  const partners = new Map<number, Entry | undefined>();
  for (const [intent, result] of pairIntents(history)) {
    partners.set(intent, history[result]).set(result, history[intent]);
  }
  const matching = [...history.entries()].filter(
    ([index, { kind, ids }]) =>
      kinds[entryKind](kind, partners.has(index)) && (!entryTask || ids.some((id) => sameName(id, entryTask))),
  );
  const { items, ...paging } = pageOf(matching.reverse(), entryPage, pageSize);

  return {
    ...paging,
    all: history.length,
    items: items.map(([index, entry]) => entryView(context, entry, index, partners.get(index))),
    taskIds: [...new Set(tasks.map(({ id }) => id))],
    spans: spansOf(context),
    takesNotes: !context.readOnly && isOpen(context.goal.state),
  };
}
