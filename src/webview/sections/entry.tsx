import type { VNode } from 'preact';
import { formatClock } from '../format';
import { type Look, stateLooks } from '../looks';
import { AuthorityBadge } from '../parts/authority';
import { Badge, Icon } from '../parts/marks';
import { Facts, LineLink, Text } from '../parts/text';
import type { EntryView } from '../protocol/view';

const kindLooks: Partial<Record<EntryView['kind'], Look>> = {
  intent: { label: 'Intent', icon: 'arrow-right', tone: 'info' },
  result: { label: 'Result', icon: 'arrow-left', tone: 'info' },
};

function Partner({ entry: { kind, partner } }: { entry: EntryView }): VNode | null {
  if (!partner) return kind === 'intent' ? <p class="partner muted">No result is paired with this intent.</p> : null;
  return (
    <p class="partner muted">
      <LineLink location={partner.location}>
        <b>
          {kind === 'intent' ? 'Result' : 'Intent'}
          {partner.revision !== null && ` in revision ${partner.revision}`}:
        </b>{' '}
        {partner.text}
      </LineLink>
    </p>
  );
}

export function TimelineEntry({ entry }: { entry: EntryView }): VNode {
  const { transition, heading, authority, instant, revision } = entry;
  const kind = kindLooks[entry.kind];
  const look = transition ? stateLooks[transition.to] : kind;
  const when = [instant ? formatClock(instant) : entry.time, revision !== null && `rev ${revision}`].filter(Boolean);
  return (
    <li class={`entry ${entry.kind}${entry.discarded ? ' discarded' : ''}`}>
      <span class={`dot ${look?.tone ?? 'plain'}`} title={look?.label}>
        <Icon name={look?.icon ?? entry.icon ?? 'circle-small-filled'} />
      </span>
      <div class="row-body">
        <span class="when">
          {entry.unseen && <span class="unseen">New</span>}
          <LineLink class="line muted" location={entry.location}>
            {when.join(' · ') || `line ${entry.location.line}`}
          </LineLink>
        </span>
        {(look || heading || entry.discarded) && (
          <p class="entry-head">
            {transition && <b>{`${stateLooks[transition.from].label} → ${stateLooks[transition.to].label}`}</b>}
            {!transition && (heading || kind) && <b>{heading || kind?.label}</b>}
            {transition && heading && <span class="muted">{heading}</span>}
            {entry.actor && <span class="muted">{entry.actor}</span>}
            <AuthorityBadge authority={authority} relayedBy={entry.relayedBy} />
            {entry.discarded && <Badge look={{ label: 'Discarded', icon: 'discard', tone: 'plain' }} />}
          </p>
        )}
        <p class="entry-text">
          <Text text={entry.text} />
        </p>
        <Facts facts={entry.facts} layout="inline" />
        <Partner entry={entry} />
      </div>
    </li>
  );
}
