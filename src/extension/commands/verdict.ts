import type { Goal } from '../../record';
import { closesOnApproval, sameName } from '../../record';
import { choose } from './dialogs';

type Input = Record<string, unknown>;

/** An approval is a deliberate act, wherever it was started. Returns the input to go on with, if the person does. */
export async function confirmVerdict(goal: Goal, input: Input): Promise<Input | undefined> {
  const owner = String(input.owner);
  const owned = goal.approvals.find((approval) => sameName(approval.owner, owner))?.criteria ?? [];
  const checks = goal.criteria.filter(({ id }) => owned.includes(id)).map(({ id, check }) => `${id}: ${check}`);
  const detail = ['You accept the work as it is now.', ...(checks.length > 0 ? ['', 'This verifies:', ...checks] : [])];
  const [approve, close] = [{ label: 'Approve' }, { label: 'Approve and Satisfy' }];
  const chosen = await choose(
    `Approve ${goal.id} as ${owner}?`,
    detail.join('\n'),
    closesOnApproval(goal, owner) ? [approve, close] : [approve],
    'information',
  );
  return chosen && { ...input, satisfy: chosen === close || undefined };
}
