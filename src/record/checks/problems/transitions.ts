import type { Entry } from '../../model/entry';
import { type Goal, locationOf } from '../../model/goal';
import { indexById } from '../../model/ids';
import type { Mention } from '../../model/marks';
import { type Problem, problem } from '../../model/problem';
import { isWorking } from '../../model/states';
import { stateWords } from '../../model/vocabulary';
import { baseName } from '../phrases';
import { replay } from '../replay';
import { overriddenHoldSteps } from '../steps';
import { asFix, relate } from './related';

const entriesAfter = ({ history }: Goal, entry?: Entry): Entry[] =>
  history.slice(entry ? history.lastIndexOf(entry) + 1 : 0).filter(({ own, discarded }) => !own && !discarded);

/** The last sentence that speaks of a move into the state that GOAL.md records. */
const mentionIn = (entries: Entry[], { recordedState }: Goal): Mention | undefined =>
  entries.flatMap(({ mentions = [] }) => mentions).findLast(({ to }) => to === recordedState);

const describeMention = ({ from, to, location }: Mention): string =>
  `${baseName(location.file)} speaks of going from ${from} to ${to} on line ${location.line}, but only in a sentence`;

const pointTo = (mention?: Mention): NonNullable<Problem['related']> =>
  mention ? [{ location: mention.location, message: 'This speaks of the change, and does not record it.' }] : [];

export function overriddenHold(goal: Goal): Problem[] {
  if (!goal.hold?.overridden) return [];
  const { state } = goal.hold;
  const { entry, overriddenBy, lateLift } = replay(goal.history).hold ?? {};
  const moved = overriddenBy?.transition;
  const bySnapshot = !moved || (goal.recordedState !== state && goal.recordedState !== 'unknown');
  const claim = bySnapshot
    ? `GOAL.md says ${goal.recordedState}`
    : `a later entry goes from ${moved.from} to ${moved.to}`;
  const mention = bySnapshot ? mentionIn(entriesAfter(goal, entry), goal) : undefined;
  const remedy =
    state === 'paused'
      ? 'Restore the pause, or confirm the resume.'
      : 'Restore the cancellation, or confirm the restart.';
  const message = `The goal was ${state} and no entry lifts that, yet ${claim}.${mention ? ` ${describeMention(mention)}.` : ''} It still counts as ${state}. ${remedy}`;
  return [
    problem('hold-overridden', locationOf(goal, 'state'), message, {
      related: [...relate([entry, overriddenBy, lateLift]), ...pointTo(mention)],
      fixes: overriddenHoldSteps[state].map(asFix),
    }),
  ];
}

export function lateEntry({ history }: Goal): Problem[] {
  const { state, entry, lateLift } = replay(history).hold ?? {};
  if (!entry || !lateLift) return [];
  const message = `This entry was decided before the goal was ${state} at revision ${entry.revision}, so it does not lift that. The goal stays ${state} until the user lifts it.`;
  return [problem('late-entry', lateLift.location, message, { related: relate([entry]) })];
}

const stateWord = new RegExp(String.raw`(?<![\p{L}\p{N}])${stateWords.pattern}`, 'giu');

export function unexplainedState(goal: Goal): Problem[] {
  const { state, history } = goal;
  if (state === 'unknown' || goal.disagreement || goal.hold?.overridden) return [];
  const { transitions, hold } = replay(history);
  const last = transitions.at(-1);
  const from = hold?.state ?? last?.to ?? 'active';
  if (state === from) return [];
  const since = entriesAfter(goal, last?.entry);
  // Agents also just name the new state: "Blocked: no key". Tasks use the same words, so "T1 blocked" does not.
  const taskOf = indexById(goal.tasks);
  // Among the working states a sentence will do as well, since nothing is permitted or withheld by it.
  const mayBeProse = isWorking(from) && isWorking(state);
  const namesState = ({ text, ids, mentions }: Entry): boolean =>
    (mayBeProse || !mentions) &&
    (!ids.some(taskOf) || /\b(?:goal|state)\b/i.test(text)) &&
    (text.match(stateWord) ?? []).some((word) => stateWords.meaningOf(word) === state);
  const mention = mentionIn(since, goal);
  if (since.some(namesState) || (mention && mayBeProse)) return [];

  const known = last
    ? `the last transition in its history leads to ${from}`
    : 'its history does not say how it got there';
  const message = `The goal is ${state}, but ${mention ? describeMention(mention) : known}. Append an entry with "${from} -> ${state}" and the reason, or correct the state.`;
  const location = locationOf(goal, 'state');
  return [
    problem('state-unexplained', location, message, {
      related: mention ? pointTo(mention) : relate([last?.entry ?? history.at(-1)]),
      fixes: [
        { title: `Record that the goal became ${state}`, action: 'reconcile' },
        ...(mention ? [{ title: `It did not: set the state to ${from}`, location, text: from }] : []),
      ],
    }),
  ];
}
