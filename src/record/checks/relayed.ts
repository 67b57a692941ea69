import { agentOf, type Entry, relayingAgent } from '../model/entry';
import type { Goal } from '../model/goal';
import { isWorking } from '../model/states';
import { excerpt } from './phrases';
import { replay } from './replay';

const nouns: Record<string, string> = {
  approve: 'approval',
  reject: 'rejection',
  amend: 'amendment',
  budget: 'budget limit',
  cancel: 'cancellation',
  adopt: 'adoption',
  reopen: 'reopening',
  recover: 'recovery',
  satisfy: 'closing',
  reconcile: 'reconciliation',
};

/** "approval", "resume". */
export const nounOf = ({ own }: Entry): string => (own ? (nouns[own.action] ?? own.action) : 'resume');

/** What an agent did in the user's name, and on what words. */
export function describeRelayed(entry: Entry): string {
  const { own, reason, revision } = entry;
  const what = excerpt(own?.details.changes ?? reason, 160).replace(/\.$/, '');
  const words = own?.details.authorization ?? reason;
  const agent = excerpt(relayingAgent(entry) ?? 'An agent', 40);
  return `${agent} recorded this ${nounOf(entry)} in your name at revision ${revision} (${what}), on these words: "${excerpt(words, 160)}"`;
}

/** A pause that an agent made, for as long as the person has not said that it may stay. */
export function agentsPause({ history }: Pick<Goal, 'history'>): Entry | undefined {
  const { hold, confirmed } = replay(history);
  // The first release asked for no confirmation, and its records must not start to.
  const isAgents = hold?.state === 'paused' && !hold.direct && hold.entry.own?.details.link && agentOf(hold.entry);
  return isAgents && !confirmed.has(hold.entry) ? hold.entry : undefined;
}

/** The entries that `confirm` can acknowledge, oldest first. */
export function awaitingConfirmation(goal: Goal): Entry[] {
  const { relayed, relayedResume, verdicts, confirmed } = replay(goal.history);
  const approvals = [...verdicts.given.values()]
    .map(({ moment }) => moment.entry)
    .filter((entry) => entry.own?.action === 'approve' && entry.own.authority === 'relayed' && !confirmed.has(entry));
  const resume = isWorking(goal.state) ? relayedResume?.entry : undefined;
  const entries = [...relayed, ...approvals, resume, agentsPause(goal)].filter((entry) => entry !== undefined);
  return [...new Set(entries)].sort((a, b) => (a.revision ?? 0) - (b.revision ?? 0));
}
