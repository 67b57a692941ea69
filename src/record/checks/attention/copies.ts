import type { Goal } from '../../model/goal';
import { isOpen } from '../../model/states';
import { type Attention, attention } from './attention';
import { explain } from './record';

/** A closed goal stays closed, whatever an old worktree holds. */
export function divergedCopies({ state, problems }: Goal): Attention[] {
  const found = isOpen(state) && problems.find(({ code }) => code === 'copies-diverged');
  if (!found) return [];
  const steps = [{ label: 'Merge', action: 'merge' }];
  return [attention('diverged', { ...explain(found), title: 'Copies diverged', steps })];
}
