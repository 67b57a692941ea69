import type { Presence } from '../../agents';
import {
  asksForWords,
  type Attention,
  countByGrade,
  type Goal,
  isOpen,
  lastSignOf,
  lastWrittenOf,
  urgencyOf,
} from '../../record';
import type { Card, NeedView } from '../../webview/protocol/overview';
import { standings, whereabouts } from '../appearance';
import { remediesFor } from '../needs-you/resolve';
import type { Summary } from '../overview';
import { meterViews, spanViews } from '../panel/view/figures';
import { shorten } from '../panel/view/text';
import { attentionIcons } from '../tree/items';
import type { LastLook } from './last-look';

const standingOrder = Object.keys(standings);

/** By state, as in the tree, and then by name. */
export const orderOf = ({ goal, standing }: Summary): string =>
  `${standingOrder.indexOf(standing)} ${goal.id} ${goal.place.folder}`;

function needView(goal: Goal, reason: Attention): NeedView {
  const remedies = remediesFor(goal, reason);
  const worded = remedies.filter(({ step }) => step && asksForWords(step));
  return {
    key: reason.key,
    rank: urgencyOf(reason),
    icon: attentionIcons[reason.kind],
    title: reason.title,
    why: shorten(reason.why, 1000),
    remedies: remedies.filter((remedy) => !worded.includes(remedy)).map(({ label }) => label),
    takesText: worded.length > 0,
  };
}

export function cardOf(summary: Summary, lastLook: LastLook, presence: Presence, now: Date): Card {
  const { goal, standing, attention } = summary;
  const attendants = presence.on(goal.place);
  const meters = meterViews(goal).filter(({ limit, consumed }) => limit !== undefined && consumed !== undefined);
  const failed = goal.criteria.filter(({ status }) => status === 'failed').length;
  return {
    goal: goal.place.folder,
    id: shorten(goal.id, 200),
    where: whereabouts(goal),
    order: orderOf(summary),
    objective: shorten(goal.objective, 300),
    state: goal.state,
    damaged: standing === 'recovery',
    closed: standing !== 'recovery' && !isOpen(goal.state),
    needs: attention.map((reason) => needView(goal, reason)),
    changes: standing === 'recovery' ? [] : lastLook.changesOf(goal),
    criteria: { ...countByGrade(goal), failed, total: goal.criteria.length },
    meter: meters.find(({ usedUp }) => usedUp) ?? meters[0],
    branch: goal.copies?.work.branch ?? '',
    agent: shorten(attendants.map(({ agent }) => agent).join(', ') || goal.writer, 100),
    lastSign: lastSignOf(lastWrittenOf(goal), { seenAt: attendants[0]?.lastSeen.getTime() }),
    spans: spanViews(goal, now),
  };
}
