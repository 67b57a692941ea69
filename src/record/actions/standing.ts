import { waysBack } from '../checks/may-work';
import { listed, sentence } from '../checks/phrases';
import type { Step, Unmet } from '../model/change';
import type { Goal, Place } from '../model/goal';
import { isHold } from '../model/states';
import { unmet } from './action';
import { unmetForArchived } from './archiving';
import { unmetForAgreement, unmetForRecord, unmetForStopping } from './record-guards';
import { stateOf } from './stopping';
import { type ActionName, definitions } from './table';

export const stepOf = (action: ActionName, more?: Partial<Step>): Step => ({
  label: definitions[action].label,
  action,
  ...more,
});

function unmetForState(name: ActionName, goal: Goal): Unmet[] {
  const definition = definitions[name];
  const state = stateOf(goal);
  if (definition.from.includes(state) || definition.alsoWhen?.(goal)) return [];
  const message = `The goal is ${state}, and ${name} needs it to be ${listed(definition.from, Infinity, 'or')}.`;
  if (state === 'active') return [unmet('wrong-state', message, 'Go on with the work: nothing holds the goal.')];
  if (name === 'pause' || name === 'cancel' || (name === 'satisfy' && state === 'satisfied')) {
    return [unmet('wrong-state', `The goal is ${state} already.`, 'Leave it so: no work is allowed on it.')];
  }
  const remedy = `${isHold(state) ? 'Ask the user to' : 'Once there is cause,'} ${waysBack[state].action} the goal.`;
  const reason = sentence(goal.hold?.reason ?? '');
  return [
    unmet('wrong-state', reason ? `${message} Reason: ${reason}` : message, remedy, stepOf(waysBack[state].action)),
  ];
}

/** What keeps an action from this goal whatever its input and whoever asks: damage, a disagreement, the state. */
export function unmetForStanding(name: ActionName, goal: Goal | undefined, { path }: Place): Unmet[] {
  if (!goal) return [unmet('not-found', `There is no goal at ${path}.`, 'Name a goal that exists, or create one.')];
  const damage = name === 'pause' ? unmetForStopping(goal) : unmetForRecord(goal);
  if (name === 'reconcile' && goal.interrupted) return [];
  if (damage.length) return damage;
  if (goal.place.archived && name !== 'pause') return unmetForArchived(goal);
  const disagreement = name === 'pause' || name === 'reconcile' ? [] : unmetForAgreement(goal);
  return [...disagreement, ...unmetForState(name, goal)];
}
