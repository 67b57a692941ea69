import { type Goal, locationOf } from '../../model/goal';
import type { Problem, ProblemCode } from '../../model/problem';
import { lacksOnlyHold } from '../holds';
import { replay } from '../replay';
import { mergeStep, needsMerge } from '../merging';
import * as steps from '../steps';
import { type Attention, attention, type Details } from './attention';

export function explain({
  message,
  file,
  line,
  column,
  endLine,
  endColumn,
}: Problem): Pick<Details, 'why' | 'location'> {
  return { why: message, location: { file, line, column, endLine, endColumn } };
}

/** We write both files at once, so a GOAL.md that is behind our own pause was put back by something else. */
function pauseWrittenOver(goal: Goal): Attention[] {
  const { hold } = replay(goal.history);
  if (hold?.state !== 'paused' || !hold.entry.own || goal.interrupted) return [];
  if (goal.state !== 'paused' || goal.recordedState === 'paused') return [];
  return [
    attention('hold-overridden', {
      title: 'Pause overridden',
      why: `An older GOAL.md, which says ${goal.recordedState}, has replaced the one with the pause. The goal still counts as paused, but an agent that reads only that file will go on.`,
      steps: steps.overriddenHoldSteps.paused.slice(0, 1),
      location: locationOf(goal, 'state'),
    }),
  ];
}

export function overriddenHold(goal: Goal): Attention[] {
  const { hold, problems, history } = goal;
  const found = problems.find(({ code }) => code === 'hold-overridden');
  if (!hold || !found) return pauseWrittenOver(goal);
  const last = history.at(-1);
  return [
    attention('hold-overridden', {
      ...explain(found),
      title: hold.state === 'paused' ? 'Pause overridden' : 'Cancellation overridden',
      steps: [...(needsMerge({ problems: [found] }) ? [mergeStep] : []), ...steps.overriddenHoldSteps[hold.state]],
      // An agent that has just recorded the hold itself has yet to write its snapshot.
      settling: last?.location === hold.location && !last.own,
    }),
  ];
}

const outOfStep = { title: 'Needs reconciling', steps: [steps.reconcileStep] };
const inconsistencies: Partial<Record<ProblemCode, Pick<Details, 'title' | 'steps' | 'settling'>>> = {
  'history-ahead': { ...outOfStep, settling: true },
  'snapshot-ahead': { ...outOfStep, settling: true },
  unreconciled: outOfStep,
  'satisfied-unverified': { title: 'Satisfied without proof', steps: [steps.reopenStep()] },
  'amendment-lost': { title: 'Amendment lost', steps: [steps.restoreStep] },
  'yaml-syntax': { title: 'YAML error', steps: [], settling: true },
  'history-rewritten': { title: 'History rewritten', steps: [] },
};

export function inconsistent(goal: Goal): Attention[] {
  const isSettledByPausing = lacksOnlyHold(goal) && pauseWrittenOver(goal).length > 0;
  const problems = goal.problems.filter(({ code }) => code !== 'history-ahead' || !isSettledByPausing);
  return Object.entries(inconsistencies).flatMap(([code, details]) => {
    const found = problems.find((each) => each.code === code);
    return found ? attention('damaged', { ...details, ...explain(found), about: code }) : [];
  });
}
