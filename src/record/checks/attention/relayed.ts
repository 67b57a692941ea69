import type { Goal } from '../../model/goal';
import { isWorking } from '../../model/states';
import { excerpt } from '../phrases';
import { replay } from '../replay';
import { type Attention, attention } from './attention';

export function relayedResume(goal: Goal): Attention[] {
  const lifted = isWorking(goal.state) && replay(goal.history).relayedResume;
  if (!lifted) return [];
  const { own, reason, summary, location } = lifted.entry;
  const grounds = excerpt(own?.details.authorization ?? (reason || summary), 160);
  const how = own ? `it was lifted through the ${own.channel.toUpperCase()}` : 'a hand-written entry lifted that';
  return [
    attention('relayed-resume', {
      title: 'Resumed without you',
      why: `You ${lifted.hold.state} this goal yourself, and ${how} on your behalf: "${grounds}"`,
      steps: [
        { label: 'Confirm the resume', action: 'confirm' },
        { label: 'Pause again', action: 'pause' },
      ],
      location,
    }),
  ];
}
