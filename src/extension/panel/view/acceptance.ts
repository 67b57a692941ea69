import {
  type Criterion,
  describeCover,
  isFileSet,
  isOpen,
  isProven,
  locationOf,
  resolvePointer,
  shortCommit,
  statusSteps,
  stepsFor,
  unmetForSatisfy,
  unreadList,
} from '../../../record';
import type { CriterionView, GoalView } from '../../../webview/protocol/view';
import { progressOf } from '../../progress';
import { type ViewContext, withAction } from './context';
import { shorten } from './text';

function criterionView({ goal, text, buttons }: ViewContext, criterion: Criterion): CriterionView {
  const { id, status, freshness, location, grade, command, run, stillHolds } = criterion;
  const steps = buttons(stepsFor(goal, { kind: 'criterion', id }));
  const runButton = steps.find(({ action, input }) => action === 'verify' && input?.run !== undefined);
  const log = run?.log && resolvePointer(goal, run.log) ? run.log : undefined;
  return {
    id,
    status,
    freshness,
    proven: isProven(goal, criterion),
    location,
    check: text(criterion.check),
    // A run has a line of its own, so of its evidence only the remark after the log's path is left to show.
    evidence: text(
      run?.log
        ? criterion.evidence.slice(criterion.evidence.indexOf(run.log) + run.log.length + 2)
        : criterion.evidence,
    ),
    proof: {
      grade,
      command,
      run: run && {
        passed: run.passed,
        outcome: run.outcome,
        time: run.time,
        commit: run.commit && shortCommit(run.commit),
        log,
      },
      stillHolds: stillHolds && shorten(stillHolds),
      frozen: goal.state === 'satisfied' && freshness === 'fresh',
    },
    runButton: runButton && {
      ...runButton,
      icon: 'play',
      description: 'Run its command in a terminal, and record the result.',
    },
    notes: text(criterion.notes),
    pins: criterion.pins.map(({ path, freshness }) => ({
      path: [{ text: describeCover(path), target: freshness === 'missing' || isFileSet(path) ? undefined : path }],
      freshness,
    })),
    approvers: goal.approvals.filter(({ criteria }) => criteria.includes(id)).map(({ owner }) => owner),
    toggle: status === 'verified' ? withAction(steps, 'unverify') : withAction(steps, 'verify'),
    statusButtons: buttons(statusSteps(goal, 'criterion', criterion)),
    buttons: steps,
  };
}

export function acceptanceView(context: ViewContext): Pick<GoalView, 'acceptance' | 'gaps' | 'satisfy'> {
  const { goal, buttons, available } = context;
  const location = locationOf(goal, 'acceptance');
  return {
    acceptance: {
      location,
      progress: progressOf(goal, 'criteria'),
      unread: unreadList(goal, 'criteria'),
      tools: buttons([
        goal.criteria.some(({ command }) => command) && goal.state !== 'canceled'
          ? { label: 'Recheck All', action: 'recheck' }
          : undefined,
        { label: 'Review', action: 'review' },
      ]),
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
