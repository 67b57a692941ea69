import { type Criterion, isOpen, isProven, locationOf, stepsFor, unmetForSatisfy } from '../../../record';
import type { CriterionView, GoalView } from '../../../webview/protocol/view';
import { type ViewContext, withAction } from './context';
import { shorten } from './text';

function criterionView({ goal, text, buttons }: ViewContext, criterion: Criterion): CriterionView {
  const { id, status, freshness, location } = criterion;
  const steps = buttons(stepsFor(goal, { kind: 'criterion', id }));
  return {
    id,
    status,
    freshness,
    proven: isProven(goal, criterion),
    location,
    check: text(criterion.check),
    evidence: text(criterion.evidence),
    notes: text(criterion.notes),
    pins: criterion.pins.map(({ path, freshness }) => ({
      path: [{ text: path, target: freshness === 'missing' ? undefined : path }],
      freshness,
    })),
    approvers: goal.approvals.filter(({ criteria }) => criteria.includes(id)).map(({ owner }) => owner),
    toggle: status === 'verified' ? withAction(steps, 'unverify') : withAction(steps, 'verify'),
    buttons: steps,
  };
}

export function acceptanceView(context: ViewContext): Pick<GoalView, 'acceptance' | 'gaps' | 'satisfy'> {
  const { goal, buttons, available } = context;
  const location = locationOf(goal, 'acceptance');
  return {
    acceptance: {
      location,
      criteria: goal.criteria.map((criterion) => criterionView(context, criterion)),
      approvals: goal.approvals.map((approval) => ({
        owner: approval.owner,
        status: approval.status,
        authority: approval.authority,
        relayedBy: approval.relayedBy && shorten(approval.relayedBy, 40),
        objection: approval.objection ? context.text(approval.objection) : undefined,
        location: approval.location ?? location,
        buttons: buttons(stepsFor(goal, { kind: 'approval', id: approval.owner })),
      })),
    },
    gaps: isOpen(goal.state)
      ? unmetForSatisfy(goal).map(({ message, remedy, step }) => ({
          message: shorten(message),
          remedy,
          button: buttons([step])[0],
        }))
      : undefined,
    satisfy: withAction(available, 'satisfy'),
  };
}
