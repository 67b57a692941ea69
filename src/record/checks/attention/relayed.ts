import type { Step } from '../../model/change';
import { type Entry, relayingAgent } from '../../model/entry';
import type { Goal } from '../../model/goal';
import { linkOf } from '../../model/link';
import { isWorking } from '../../model/states';
import { capitalized, excerpt } from '../phrases';
import { describeRelayed, nounOf } from '../relayed';
import { replay } from '../replay';
import { rejectStep, reopenStep } from '../steps';
import { type Attention, attention } from './attention';

const confirmStep = (entry: Entry): Step => ({
  label: `Confirm the ${nounOf(entry)}`,
  action: 'confirm',
  ...(entry.revision !== null && { input: { revision: entry.revision } }),
});

/** How the person takes back what they never said. */
function undoing({ state }: Goal, { own, transition }: Entry): Step[] {
  if (state === 'satisfied') return [reopenStep()];
  if (state === 'canceled') return [{ label: 'Restart', action: 'restart' }];
  if (own?.action === 'approve') return [rejectStep(own.details.owner ?? '')];
  if (own?.action === 'budget') return [{ label: 'Set limit', action: 'budget' }];
  if (own?.action === 'amend') return [{ label: 'Amend', action: 'amend' }];
  return transition && isWorking(state) ? [{ label: 'Pause again', action: 'pause' }] : [];
}

function relayedResume(goal: Goal): Attention[] {
  const lifted = isWorking(goal.state) && replay(goal.history).relayedResume;
  if (!lifted) return [];
  const { own, reason, summary, location } = lifted.entry;
  const grounds = excerpt(own?.details.authorization ?? (reason || summary), 160);
  const agent = relayingAgent(lifted.entry);
  const lifter = agent ? `by ${excerpt(agent, 40)} ` : '';
  const how = own
    ? `it was lifted ${lifter}through the ${own.channel.toUpperCase()}`
    : 'a hand-written entry lifted that';
  return [
    attention('relayed-resume', {
      title: 'Resumed without you',
      why: `You ${lifted.hold.state} this goal yourself, and ${how} on your behalf: "${grounds}"`,
      steps: [confirmStep(lifted.entry), { label: 'Pause again', action: 'pause' }],
      location,
    }),
  ];
}

/** What agents did in the user's name stays in view until the person has confirmed it. */
export function relayed(goal: Goal): Attention[] {
  const resumed = relayedResume(goal);
  const others = replay(goal.history).relayed.filter(({ location }) => location !== resumed[0]?.location);
  return [
    ...resumed,
    ...others.map((entry) =>
      attention('relayed', {
        about: linkOf(entry)?.id,
        title: `${capitalized(nounOf(entry))} relayed by ${excerpt(relayingAgent(entry) ?? '', 40)}`,
        why: describeRelayed(entry),
        steps: [confirmStep(entry), ...undoing(goal, entry)],
        location: entry.location,
      }),
    ),
  ];
}
