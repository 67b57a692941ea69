import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { formatDay, formatNumber } from '../format';
import { Pager } from '../parts/pager';
import { Section } from '../parts/section';
import type { Selection } from '../protocol/messages';
import type { EntryView, GoalView } from '../protocol/view';
import { TimelineEntry } from './entry';
import { NoteBox } from './note-box';
import { StateStrip } from './state-strip';

const kindLabels: Record<Selection['entryKind'], string> = {
  all: 'All kinds',
  transitions: 'Transitions',
  effects: 'Intents and results',
  other: 'Everything else',
};

/** History keeps its file order, so a day comes up twice if the entries' clocks disagree. */
function byDay(entries: EntryView[]): { day: string; entries: EntryView[] }[] {
  const days: { day: string; entries: EntryView[] }[] = [];
  for (const entry of entries) {
    const day = formatDay(entry);
    if (days.at(-1)?.day !== day) days.push({ day, entries: [] });
    days.at(-1)?.entries.push(entry);
  }
  return days;
}

interface TimelineProps extends Pick<GoalView, 'timeline'> {
  selection: Selection;
  select(change: Partial<Selection>): void;
}

export function Timeline({ timeline, selection: { entryKind, entryTask }, select }: TimelineProps): VNode {
  const { all, total, items, taskIds } = timeline;
  const top = useRef<HTMLDivElement>(null);
  const count = `${formatNumber(all)} ${all === 1 ? 'entry' : 'entries'}`;
  const taskChoices = entryTask && !taskIds.includes(entryTask) ? [entryTask, ...taskIds] : taskIds;

  function turnFromBottom(entryPage: number): void {
    select({ entryPage });
    top.current?.querySelector<HTMLElement>('.pager button:nth-of-type(3)')?.focus({ preventScroll: true });
    top.current?.scrollIntoView();
  }

  return (
    <Section title="Timeline" summary={total < all ? `${formatNumber(total)} of ${count}` : count}>
      <StateStrip spans={timeline.spans} />
      <NoteBox offered={timeline.takesNotes} />
      <div class="filters" ref={top} hidden={all === 0}>
        <select
          aria-label="Filter by kind"
          value={entryKind}
          onChange={({ currentTarget }) => select({ entryKind: currentTarget.value as typeof entryKind, entryPage: 0 })}
        >
          {Object.entries(kindLabels).map(([kind, label]) => (
            <option value={kind}>{label}</option>
          ))}
        </select>
        {taskChoices.length > 0 && (
          <select
            aria-label="Filter by task"
            value={entryTask}
            onChange={({ currentTarget }) => select({ entryTask: currentTarget.value, entryPage: 0 })}
          >
            <option value="">All tasks</option>
            {taskChoices.map((id) => (
              <option key={id} value={id}>
                {id}
              </option>
            ))}
          </select>
        )}
        <Pager paging={timeline} noun="entries" go={(entryPage) => select({ entryPage })} />
      </div>
      {items.length === 0 && <p class="muted">{all > 0 ? 'No entry matches these filters.' : 'No history.'}</p>}
      {byDay(items).map(({ day, entries }) => (
        <div key={day} class="day">
          <h3>{day}</h3>
          <ol>
            {entries.map((entry) => (
              <TimelineEntry key={entry.index} entry={entry} />
            ))}
          </ol>
        </div>
      ))}
      <Pager paging={timeline} noun="entries" go={turnFromBottom} />
    </Section>
  );
}
