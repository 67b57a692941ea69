import type { VNode } from 'preact';
import type { Authority } from '../../record';
import { authorityLooks } from '../looks';
import { Badge } from './marks';

interface Props {
  authority?: Authority;
  relayedBy?: string;
  /** Without colour, for a word that is not in force. */
  plain?: boolean;
}

/** How the user's word was given, and which agent passed it on. */
export function AuthorityBadge({ authority, relayedBy, plain }: Props): VNode | null {
  if (!authority) return null;
  const look = authorityLooks[authority];
  const label = relayedBy ? `${look.label} by ${relayedBy}` : look.label;
  return <Badge look={{ ...look, label, tone: plain ? 'plain' : look.tone }} variant={authority} />;
}
