import { type Goal, locationOf } from '../../model/goal';
import { nameKey } from '../../model/ids';
import { isFinished, isOpen } from '../../model/states';
import { describeApproval } from '../acceptance';
import { isOutdated } from '../evidence';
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

export function signOffs(goal: Goal): Attention[] {
  const awaited = goal.approvals.filter(({ status }) => status === 'absent' || status === 'stale');
  if (!isOpen(goal.state) || awaited.length === 0 || !isReadyForSignOff(goal)) return [];
  return awaited.map((approval) =>
    attention('sign-off', {
      about: nameKey(approval.owner),
      title: 'Sign-off awaited',
      why: describeApproval(approval),
      steps: [steps.approveStep(approval.owner), steps.rejectStep(approval.owner)],
      location: approval.location ?? locationOf(goal, 'acceptance'),
    }),
  );
}
