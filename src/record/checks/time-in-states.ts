import type { Goal } from '../model/goal';
import { isOpen, type KnownState } from '../model/states';
import { formatInstant } from '../model/time';
import { replay } from './replay';

/** A stretch of time in one state, between two UTC instants. */
export interface Period {
  state: KnownState;
  from: string;
  to: string;
}

/** From the first entry until now, or until the goal closed. Empty when history does not say when a state changed. */
export function timeInStates(goal: Goal, now: Date): Period[] {
  const { transitions } = replay(goal.history);
  let state = transitions[0]?.from ?? goal.state;
  let from = goal.history.find(({ instant }) => instant)?.instant;
  if (state === 'unknown' || from === undefined) return [];
  const periods: Period[] = [];
  for (const { to: next, entry } of transitions) {
    if (entry.instant === undefined) return [];
    if (next === state) continue;
    // Writers' clocks differ, and time must not run backwards.
    const to: string = entry.instant > from ? entry.instant : from;
    if (to > from) periods.push({ state, from, to });
    [state, from] = [next, to];
  }
  const to = formatInstant(now);
  return isOpen(state) && isOpen(goal.state) && to > from ? [...periods, { state, from, to }] : periods;
}
