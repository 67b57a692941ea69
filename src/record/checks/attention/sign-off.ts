import { type Approval, type Goal, locationOf } from '../../model/goal';
import { nameKey } from '../../model/ids';
import { isFinished, isOpen } from '../../model/states';
import { describeApproval, describeIndirect, lacksDirectWord, unmetForSatisfy } from '../acceptance';
import { isOutdated } from '../evidence';
import { mayClose } from '../holds';
import { replay } from '../replay';
import { verdictRequests } from '../requests';
import * as steps from '../steps';
import { isUnderWay } from '../tasks';
import { type Attention, attention } from './attention';

/** The work is there to be judged: what is left to do belongs to the approvers. */
function isReadyForSignOff({ approvals, criteria, tasks }: Goal): boolean {
  const approvers = new Set(approvals.map(({ owner }) => nameKey(owner)));
  const isApprover = (name: string): boolean => approvers.has(nameKey(name));
  const open = tasks.filter(({ status }) => !isFinished(status));
  const criteriaOf = (ofApprovers: boolean): Set<string> =>
    new Set(open.flatMap((task) => (isApprover(task.owner) === ofApprovers ? task.criteria.map(nameKey) : [])));
  const [theirs, others] = [criteriaOf(true), criteriaOf(false)];
  const work = criteria.filter(
    ({ id, owners }) => !owners.some(isApprover) && !(theirs.has(nameKey(id)) && !others.has(nameKey(id))),
  );
  if (work.length === 0) return criteria.length > 0 && !open.some(isUnderWay);
  return work.every((criterion) => criterion.status === 'verified' && !isOutdated(criterion));
}

/** After a rejection it is the agent's move, until it asks again or has nothing left to do. */
function isAskedAgain(goal: Goal, { owner, location }: Approval): boolean {
  if (verdictRequests(goal, owner).length > 0) return true;
  const isLatest = goal.history.at(-1)?.location.line === location?.line;
  return !isLatest && !goal.tasks.some(isUnderWay) && isReadyForSignOff(goal);
}

function isAwaited(goal: Goal, approval: Approval): boolean {
  if (approval.status === 'rejected') return isAskedAgain(goal, approval);
  if (approval.status !== 'approved') return isReadyForSignOff(goal);
  // One that a known agent relayed is listed as that.
  const isListed = replay(goal.history).relayed.some(({ location }) => location === approval.location);
  return lacksDirectWord(goal, approval) && !isListed;
}

function describeAwaited(approval: Approval): string {
  if (approval.status === 'approved') return describeIndirect(approval);
  return `${approval.status === 'rejected' ? 'The rework is ready for another look. ' : ''}${describeApproval(approval)}`;
}

export function signOffs(goal: Goal): Attention[] {
  if (!isOpen(goal.state)) return [];
  const awaited = goal.approvals.filter((approval) => isAwaited(goal, approval));
  return awaited.map((approval) =>
    attention('sign-off', {
      about: nameKey(approval.owner),
      title: 'Sign-off awaited',
      why: describeAwaited(approval),
      steps: [steps.approveStep(approval.owner), steps.rejectStep(approval.owner)],
      location: approval.location ?? locationOf(goal, 'acceptance'),
    }),
  );
}

/** Nothing wakes an agent to close a goal, so one that needs no more than that is the person's to close. */
export function readyToClose(goal: Goal): Attention[] {
  const { state, approvals, tasks } = goal;
  const isSignedOff = approvals.length > 0;
  if (!isOpen(state) || goal.disagreement || (!isSignedOff && tasks.some(isUnderWay))) return [];
  if (!mayClose(goal) || unmetForSatisfy(goal).length > 0) return [];
  return [
    attention('ready-to-close', {
      title: 'Ready to close',
      why: `Every criterion is verified${isSignedOff ? ' and every owner has approved' : ''}.`,
      steps: [steps.satisfyStep],
      location: locationOf(goal, 'state'),
      // An agent at work closes it with its next call.
      settling: state === 'active' && !isSignedOff,
    }),
  ];
}
