import { listed } from '../checks/phrases';
import { agentsPause, awaitingConfirmation, describeRelayed, nounOf } from '../checks/relayed';
import { replay } from '../checks/replay';
import { type Entry, relayingAgent } from '../model/entry';
import type { Goal } from '../model/goal';
import { workingStates } from '../model/states';
import { defineAction, unmet, when } from './action';
import { quantity } from './inputs';

const chosen = (goal: Goal, revision?: number): Entry[] =>
  awaitingConfirmation(goal).filter((entry) => revision === undefined || entry.revision === revision);

const describe = (goal: Goal, entry: Entry): string =>
  entry === agentsPause(goal) ? 'pause' : `relayed ${nounOf(entry)}`;

export const confirm = defineAction({
  title: 'Confirm Relayed Decision',
  label: 'Confirm',
  description: "Acknowledge that what an agent did in the user's name was what the user wanted. Only the person can.",
  icon: 'thumbsup',
  from: workingStates,
  alsoWhen: (goal) => awaitingConfirmation(goal).length > 0,
  // An approval that no known agent relayed has its own step, beside the approval.
  offered: (goal) =>
    awaitingConfirmation(goal).some(
      (entry) => entry.own?.action !== 'approve' || replay(goal.history).relayed.includes(entry),
    ),
  user: true,
  input: () => ({
    revision: quantity('Revision', 'Confirm only the entry with this revision. Defaults to all that wait.').optional(),
  }),
  guard(goal, { revision }, { actor }) {
    const awaited = awaitingConfirmation(goal).map((entry) => String(entry.revision));
    if (!awaited.length) return [unmet('nothing-to-do', 'Nothing awaits confirmation.', 'Go on without confirming.')];
    return [
      ...when(
        !chosen(goal, revision).length,
        unmet('not-found', `revision: ${revision} awaits no confirmation.`, `Name ${listed(awaited, 20, 'or')}.`),
      ),
      ...when(
        !actor.direct,
        unmet(
          'needs-user',
          'A relayed word cannot confirm another.',
          'The user can confirm it in the editor, or in a terminal of their own.',
        ),
      ),
    ];
  },
  change(goal, { revision }) {
    const entries = chosen(goal, revision);
    return {
      entry: {
        reason: `The user confirmed the ${listed([...new Set(entries.map((entry) => describe(goal, entry)))])}.`,
        details: { confirmed: entries.flatMap((entry) => entry.revision?.toString() ?? []) },
      },
      notices: revision === undefined && entries.length > 1 ? entries.filter(relayingAgent).map(describeRelayed) : [],
    };
  },
  // One click must not vouch for entries that the person was never shown.
  caution: (goal, { revision }) =>
    chosen(goal, revision).length > 1
      ? {
          message: `Confirm all of this for ${goal.id}?`,
          detail: chosen(goal, revision)
            .map((entry) => (relayingAgent(entry) ? describeRelayed(entry) : entry.summary))
            .join('\n\n'),
          confirm: 'Confirm all',
        }
      : undefined,
});
