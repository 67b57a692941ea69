import { agentOf } from '../../model/entry';
import { type Goal, locationOf } from '../../model/goal';
import { isBudgetUsedUp } from '../budget';
import { isWriter } from '../may-work';
import { excerpt, listed, sentence } from '../phrases';
import { agentsPause } from '../relayed';
import { waitsOn } from '../requests';
import { readyTasks } from '../tasks';
import { type Attention, attention } from './attention';

/** An agent does not work on a waiting goal, so work that became ready during the wait lies until it is woken. */
function workIsReady(goal: Goal): Attention[] {
  const ready = readyTasks(goal).filter(({ owner }) => owner === '' || isWriter(goal, owner));
  if (goal.state !== 'waiting' || ready.length === 0 || isBudgetUsedUp(goal)) return [];
  return [
    attention('waits-on-you', {
      about: 'wake',
      title: 'Work is ready',
      why: `The goal is still waiting, though ${listed(ready.map(({ id }) => id))} could be worked on.`,
      steps: [{ label: 'Wake', action: 'wake' }],
      location: locationOf(goal, 'state'),
      // An agent readies a task and then wakes the goal.
      settling: true,
    }),
  ];
}

/** The person records every verdict, so a wait on an approver is theirs too. So is one that names nobody at all. */
export function waitsOnPerson(goal: Goal): Attention[] {
  const { state, wait, approvals } = goal;
  const isWaiting = state === 'waiting';
  const onUser = (isWaiting || state === 'active') && waitsOn(goal, 'user');
  const approver = isWaiting ? approvals.find(({ owner }) => waitsOn(goal, owner))?.owner : undefined;
  if (!onUser && !approver && !(isWaiting && !wait?.condition && !wait?.owner)) return workIsReady(goal);
  return [
    attention('waits-on-you', {
      title: onUser || !approver ? 'Waiting on you' : `Waiting on ${excerpt(approver, 40)}`,
      why: sentence(wait?.condition || goal.stateReason) || 'The record does not say for what.',
      steps: [isWaiting ? { label: 'Wake', action: 'wake' } : { label: 'Add note', action: 'note' }],
      location: locationOf(goal, wait ? 'wait' : 'state'),
    }),
  ];
}

/** Only the user lifts a pause, so they must hear of one that they did not make. */
export function pausedByAgent(goal: Goal): Attention[] {
  const entry = agentsPause(goal);
  if (!entry || goal.recordedState !== 'paused' || goal.hold?.overridden || isBudgetUsedUp(goal)) return [];
  return [
    attention('paused-by-agent', {
      title: `Paused by ${excerpt(agentOf(entry) ?? '', 40)}`,
      why: sentence(goal.stateReason || entry.reason),
      steps: [
        { label: 'Resume', action: 'resume' },
        { label: 'Keep paused', action: 'confirm', input: { revision: entry.revision } },
      ],
      location: entry.location,
    }),
  ];
}
