import { splitPins } from '../actions/covering';
import { spellCommand } from '../actions/running';
import { needsDirectSignOff } from '../checks/approvers';
import { judgeCriterion } from '../checks/grades';
import { replay } from '../checks/replay';
import type { Entry } from '../model/entry';
import { grades } from '../model/evidence';
import { nameKey } from '../model/ids';
import type { CriterionValues, Pin, RecordedCriterion } from '../model/snapshot';
import { type Fork, otherThan } from './fork';
import { type Found, mergeList, partOf, unionOf } from './lists';
import { type Side, type SideName, sideNames } from './side';

/** The next run takes the files that it covers from the pins, so those outlast the evidence. */
const coversOf = (sides: CriterionValues[]): Pin[] => [
  ...new Map(sides.flatMap((each) => splitPins(each).covered).map((pin) => [pin.path, pin])).values(),
];

/** `history` is the joined one, in which a run counts only if none has failed below it. */
export function mergeCriteria(fork: Fork, history: Entry[]): CriterionValues[] {
  function weakness(criterion: RecordedCriterion): number {
    const { grade = 'stated' } = judgeCriterion(criterion, history, new Map(), false);
    return grades.indexOf(grade);
  }

  function both(
    ours: RecordedCriterion,
    theirs: RecordedCriterion,
    found: Found<RecordedCriterion>,
  ): RecordedCriterion {
    const { id } = ours;
    const key = (part: string): string => `${found.key}:${part}`;
    const commandOf = (side: Side): string => found.in(side)?.command ?? '';
    const terms = {
      check: fork.decided(key('wording'), id, `the wording of ${id}`, partOf(found, 'check')),
      owners: fork.settle(key('owners'), partOf(found, 'owners'), unionOf),
      command: fork.decided(key('run'), `${id}-run`, `the command of ${id}`, commandOf) || undefined,
    };
    const proofOf = (side: Side): unknown =>
      ['status', 'evidence', 'pins'].map((part) => partOf(found, part as 'status')(side));
    const hasSpoken = (name: SideName): boolean => fork.names(name, key('status'));
    const mover = hasSpoken('ours') && hasSpoken('theirs') ? undefined : fork.mover(key('status'), proofOf);
    const later = fork.later(key('status'));
    const offered = mover ? [mover] : ours.status === theirs.status ? [later, otherThan(later)] : [];
    const [proven] = offered
      .map((name) => ({ ours, theirs })[name])
      // Evidence counts only for the check that it was given for.
      .filter(({ check, command = terms.command }) => check === terms.check && command === terms.command)
      .sort((a, b) => weakness(a) - weakness(b));
    if (proven) return { ...proven, ...terms, id };
    if (ours.status !== 'pending' || theirs.status !== 'pending')
      fork.remarks.push(`${id} is pending, because the sides disagree on it`);
    const pins = coversOf([theirs, ours].filter(({ command }) => command && command === terms.command));
    return { ...ours, ...terms, status: 'pending', evidence: '', pins };
  }

  function outlasts(item: RecordedCriterion, name: SideName, found: Found<RecordedCriterion>): boolean {
    const before = found.in(fork.base);
    const isTrusted = before && !fork.sinceBase.length;
    if (isTrusted ? before.check === item.check : !fork.names(name, `${found.key}:wording`)) return false;
    const sides = { ours: 'removed', theirs: 'removed', [name]: item.check };
    return fork.choose({ id: item.id, what: `the criterion ${item.id}`, ...sides }) === name;
  }
  return mergeList(fork, ({ snapshot }) => snapshot.criteria, { both, outlasts });
}

/**
 * The last command in the history binds a criterion, and there their entries follow ours whatever their time. This
 * gives the commands that the merge's entry must set again. One that was only typed into GOAL.md is never among them.
 */
export function commandsToRestate(fork: Fork, criteria: CriterionValues[], history: Entry[]): string[] {
  const boundIn = (entries: Entry[], id: string): string | undefined => replay(entries).commands.get(nameKey(id));
  return criteria
    .filter(({ id, command }) => command !== boundIn(history, id) && command === boundIn(fork.ours.entries, id))
    .filter(({ id }) => fork.names('ours', `${nameKey(id)}:run`))
    .map(({ id, command }) => spellCommand(id, command));
}

/** Direct sign-off stays, unless one side has dropped the rule and the other has not asked for it again. */
export function mergeSignOff(fork: Fork): 'direct' | 'any' {
  const isDirect = (name: SideName): boolean =>
    needsDirectSignOff({ history: fork[name].entries, signOff: fork[name].snapshot.signOff });
  const isDropped = (name: SideName): boolean => !isDirect(name) && fork.names(name, 'signOff');
  const holds = (name: SideName): boolean =>
    isDirect(name) && (fork.names(name, 'signOff') || !isDropped(otherThan(name)));
  return sideNames.some(holds) ? 'direct' : 'any';
}
