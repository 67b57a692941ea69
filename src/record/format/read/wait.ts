import type { Wait } from '../../model/snapshot';
import { findTime } from '../../model/time';
import { isNothing, meansNothing, unlessNothing } from '../../model/vocabulary';
import { splitOutsideBrackets } from '../layouts/items';
import { propsOf } from '../layouts/props';
import { waitLabels } from '../syntax/labels';
import { isYamlList, linesOf, membersOf, type Node, partOf, type Scalar, textOf } from '../syntax/nodes';

/** How a clause of prose announces which part of the wait it is. The match itself is not part of the value. */
const clauseOpenings: [keyof Wait, RegExp][] = [
  ['wake', /^wake(?: is)?:? |^(?=(?:manual|auto)\w*(?:$| wake| resum))/i],
  ['owner', /^owner(?: is)?:? /i],
  ['lastObservation', /^last (?:seen|observ\w+|checked):? /i],
  ['deadline', /^(?:deadline|due)(?: is| by| on)?:? /i],
  ['escalation', /^escalation:? |^(?=escalate |raise )/i],
];

/** Prose is sorted clause by clause. The first clause is the condition, and those that announce nothing are notes. */
function sortProse(prose: Scalar, wait: Wait): void {
  for (const clause of splitOutsideBrackets(prose, /;\s+|\.\s+/g).map(textOf)) {
    const [name, opening] = clauseOpenings.find(([, pattern]) => pattern.test(clause)) ?? [];
    if (name && opening && !wait[name]) wait[name] = unlessNothing(clause.replace(opening, ''));
    else if (!wait.condition) wait.condition = clause;
    else wait.notes = linesOf([wait.notes, clause]);
  }
  const due = /\b(?:due|deadline)(?: is| by| on)?:? (.{1,60})/i.exec(textOf(prose))?.[1] ?? '';
  if (!wait.deadline && findTime(due)?.start === 0) wait.deadline = findTime(due)?.text ?? '';
  if (!wait.wake) wait.wake = /\b(manual|auto(?:matic)?) wake\b/i.exec(textOf(prose))?.[1] ?? '';
}

export function readWait(written: Node | undefined): Wait | null {
  if (!written) return null;
  const [only, ...others] = isYamlList(written) ? membersOf(written) : [];
  const node = only && only.kind !== 'scalar' && others.length === 0 ? only : written;
  const props = propsOf(node, waitLabels);
  // One line without a labelled condition is prose throughout, even where a clause has a label.
  const isProse = !props.found.condition && node.kind === 'scalar';
  const { head, found, rest } = isProse ? { head: node, found: {} as typeof props.found, rest: [] } : props;
  const parts = ['condition', 'lastObservation', 'wake', 'owner', 'deadline', 'escalation', 'notes'] as const;
  const wait = Object.fromEntries(parts.map((name) => [name, unlessNothing(textOf(found[name]))])) as Wait;
  const loose = [partOf(head, 0), ...rest].filter((each) => !isNothing(textOf(each)) || (textOf(each) && !each.label));
  if (!wait.condition && loose[0] && meansNothing(textOf(loose[0]))) return null;
  for (const each of loose) {
    if (found.condition || each.label || each.kind !== 'scalar') wait.notes = linesOf([wait.notes, each]);
    else sortProse(each, wait);
  }
  return Object.values(wait).some(Boolean) ? wait : null;
}
