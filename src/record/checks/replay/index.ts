import { type Entry, eventOf } from '../../model/entry';
import { Holds, type StandingHold } from './holds';
import { Lineage } from './lineage';
import { type OpenItem, OpenItems } from './open-items';
import { Relays } from './relays';
import { Spending, type Spent } from './spending';
import { type Term, Terms } from './terms';
import { Verdicts } from './verdicts';
import { Verifications } from './verifications';

/** What a history comes to. */
export interface Replay extends Pick<Holds, 'transitions' | 'relayedResume' | 'working'> {
  hold?: StandingHold;
  verdicts: Omit<Verdicts, 'take'>;
  verifications: Verifications['given'];
  commands: Verifications['commands'];
  /** By unit key. */
  spending: ReadonlyMap<string, Spent>;
  /** Our own intents that no result has answered. */
  intents: OpenItem[];
  /** What was asked with `ask`, and has had no `answer`. */
  questions: OpenItem[];
  terms: Term[];
  signOff?: string;
  /** What agents did in the user's name, and the person has yet to confirm. */
  relayed: Entry[];
  confirmed: ReadonlySet<Entry>;
  /** The workspaces in which the goal was adopted. */
  adopted: string[];
  /** The ids of the entries that the next one follows. */
  tips: string[];
}

// Every check asks, and a history never changes once it is read.
const replayed = new WeakMap<readonly Entry[], Replay>();

/** The one pass over a history, whose discarded entries are marked. */
export function replay(history: readonly Entry[]): Replay {
  const known = replayed.get(history);
  if (known) return known;
  const lineage = new Lineage();
  const [holds, verdicts, spending, terms] = [new Holds(), new Verdicts(), new Spending(), new Terms()];
  const [intents, questions, relays] = [
    new OpenItems('intent', 'result'),
    new OpenItems('ask', 'answer'),
    new Relays(),
  ];
  const verifications = new Verifications();
  const followers = [holds, verdicts, verifications, spending, terms, intents, questions, relays];
  const adopted: string[] = [];
  for (const entry of history) {
    const moment = lineage.add(entry);
    if (!moment || entry.discarded) continue;
    const event = eventOf(entry);
    for (const follower of followers) follower.take(moment, event);
    if (entry.own?.details.adopted) adopted.push(entry.own.details.adopted);
  }
  const result: Replay = {
    hold: holds.current,
    transitions: holds.transitions,
    relayedResume: holds.relayedResume,
    working: holds.working,
    verdicts,
    verifications: verifications.given,
    commands: verifications.commands,
    spending: spending.totals,
    intents: intents.items,
    questions: questions.items,
    terms: [...terms.standing.values()],
    signOff: terms.signOff,
    relayed: [...relays.pending.keys()],
    confirmed: relays.confirmed,
    adopted,
    tips: [...lineage.tips].map(({ id }) => id),
  };
  replayed.set(history, result);
  return result;
}
