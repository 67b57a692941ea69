import type { Goal } from '../../model/goal';
import type { Problem, ProblemCode } from '../../model/problem';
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

export function overriddenHold({ hold, problems, history }: Goal): Attention[] {
  const found = problems.find(({ code }) => code === 'hold-overridden');
  if (!hold || !found) return [];
  const last = history.at(-1);
  return [
    attention('hold-overridden', {
      ...explain(found),
      title: hold.state === 'paused' ? 'Pause overridden' : 'Cancellation overridden',
      steps: steps.overriddenHoldSteps[hold.state],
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
  'yaml-syntax': { title: 'YAML error', steps: [], settling: true },
  'history-rewritten': { title: 'History rewritten', steps: [] },
};

export function inconsistent({ problems }: Goal): Attention[] {
  return Object.entries(inconsistencies).flatMap(([code, details]) => {
    const found = problems.find((each) => each.code === code);
    return found ? attention('damaged', { ...details, ...explain(found), about: code }) : [];
  });
}
