import { snooze } from '../../agents/vigil';
import { formatInstant, formatSpan, parseSpan } from '../../record';
import { spanInput } from '../standings';
import { existingPlace } from '../workspace';
import { defineCommand } from './command';

export const snoozeCommand = defineCommand({
  title: 'Snooze Quiet Goal',
  description: 'Keep a quiet goal out of Needs You for a time. Its record does not change.',
  group: 'work',
  goal: 'optional',
  input: () => ({ for: spanInput('For', 'How long: 1d by default, and 0d to end a snooze.').optional() }),
  async run(name, input, { workspace }) {
    const place = existingPlace(workspace, name);
    const [now, span] = [new Date(), parseSpan(input.for ?? '1d') ?? 0];
    const until = new Date(now.getTime() + span);
    snooze(place, until, now);
    return {
      json: () => ({ ok: true, id: place.name, until: formatInstant(until) }),
      lines: () => [`${place.name} is ${span > 0 ? `snoozed for ${formatSpan(span)}` : 'no longer snoozed'}.`],
    };
  },
});
