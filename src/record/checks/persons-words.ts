import { agentOf, type Entry, relayingAgent } from '../model/entry';
import type { Goal } from '../model/goal';
import { excerpt, sentence } from './phrases';

const kinds = {
  answer: 'answer',
  note: 'note',
  amend: 'amendment',
  reject: 'objection',
  resume: 'resume',
  restart: 'resume',
  merge: 'renumbering',
} as const;

/** Something that the person said to whoever works on the goal. */
export interface PersonsWord {
  /** The same for as long as the entry stands, in every copy of the goal. */
  key: string;
  kind: (typeof kinds)[keyof typeof kinds];
  entry: Entry;
  /** One line of bounded length, fit to give to an agent. */
  text: string;
}

const longest = 500;

/** " (relayed by codex)" where an agent spoke for the person. */
export function relayMark(entry: Entry): string {
  const agent = relayingAgent(entry);
  return agent ? ` (relayed by ${excerpt(agent, 40)})` : '';
}

function describe(entry: Entry, kind: PersonsWord['kind']): string {
  const { subject = '', details = {} } = entry.own ?? {};
  const [said, relayed] = [sentence(entry.reason, longest), relayMark(entry)];
  const changes = details.changes ? ` [${excerpt(details.changes, longest)}]` : '';
  switch (kind) {
    case 'answer':
      return `Answer to ${excerpt(subject, 40)}${relayed}: ${said}${changes}`;
    case 'note':
      return `Note${relayed}: ${said}`;
    case 'amendment':
      return `Amendment${relayed}: ${said}${changes}`;
    case 'objection':
      return `Objection by ${excerpt(details.owner ?? 'user', 40)}${relayed}: ${said}`;
    case 'renumbering':
      return `${said} Ids of the side that was brought in have changed: ${excerpt(details.renamed ?? '', longest)}.`;
    case 'resume':
      return `Resumed${relayed}: ${said}`;
  }
}

/** The person's answers, notes, amendments, objections, resumes and merges that changed ids, oldest first. */
export function personsWords({ history }: Pick<Goal, 'history'>): PersonsWord[] {
  return history.flatMap((entry) => {
    const { own, discarded, time } = entry;
    if (!own || discarded || !Object.hasOwn(kinds, own.action)) return [];
    const kind = kinds[own.action as keyof typeof kinds];
    // The other kinds are the person's whoever records them. A note may be the agent's own.
    if (kind === 'note' && agentOf(entry)) return [];
    if (kind === 'renumbering' && (agentOf(entry) || !own.details.renamed)) return [];
    const text = describe(entry, kind);
    return { key: `${time} ${text}`, kind, entry, text };
  });
}
