import type { Context } from '../actions/action';
import { toEdit } from '../actions/decide';
import { openIntents } from '../checks/intents';
import { baseName, excerpt, sentence } from '../checks/phrases';
import { disagreementOf, markDiscarded } from '../checks/reconciliation';
import { replay } from '../checks/replay';
import { writeEdit } from '../format';
import type { Change, SnapshotChange } from '../model/change';
import type { Entry } from '../model/entry';
import { isPositional, sameName } from '../model/ids';
import { isHold } from '../model/states';
import { mergeMeters, mergeSource } from './budget';
import { commandsToRestate, mergeCriteria, mergeSignOff } from './criteria';
import { includesHistory, pairEntries } from './entries';
import { type Choices, Fork } from './fork';
import { joinHistories } from './history';
import { mergeObligations, mergeTasks, mergeUncertain } from './items';
import { renumber } from './renumber';
import {
  isMisread,
  type Names,
  readSide,
  repeatedIn,
  type Side,
  Unmergeable,
  type Version,
  withLineEnds,
} from './side';
import { mergeState, type Values } from './state';
import { writeMerged } from './write';

export interface Sides {
  names: Names;
  ours: Version;
  theirs: Version;
  /** Earlier versions that may serve as the base. The latest that both sides hold is used. */
  earlier: Version[];
  /** A history that has gained entries since the sides were set against each other, such as a pause. */
  meanwhile?: string;
}

export interface Joined {
  text: Version['text'];
  /** While one of these has no choice, `text` is only a draft. */
  clashes: Fork['clashes'];
  notices: string[];
}

export interface Terms extends Pick<Context, 'actor' | 'now' | 'place'> {
  choices?: Choices;
  authorization?: string;
  /** Marks of the texts that are joined, by which a copy that is left behind is known to hold no hand edit. */
  files?: string;
}

function requireMergeable(side: Side): void {
  const refuse = (code: string, fault: string, remedy: string): never => {
    throw new Unmergeable(
      code,
      `On ${side.label}, ${fault}`,
      `${remedy} there and merge again, or join the files by hand.`,
    );
  };
  const fault = side.problems.find(isMisread);
  if (fault) refuse(fault.code, `${baseName(fault.file)}:${fault.line}: ${fault.message}`, 'Correct that');
  const twice = [side.tasks, side.snapshot.criteria].map(repeatedIn).find(Boolean);
  if (twice) {
    const what = isPositional(twice.id) ? 'two items without ids read the same' : `two items are called ${twice.id}`;
    refuse('duplicate-id', `${what}.`, 'Give each an id of its own');
  }
  // The merge's own revision would hide it.
  if (disagreementOf(side.snapshot.revision, markDiscarded(side.entries)))
    refuse('unreconciled', 'the history and GOAL.md disagree.', 'Reconcile the goal');
}

/** The sides in one numbering and with one kind of line end, beside the latest base that both hold. */
function forkOf(
  { names, earlier, ...versions }: Sides,
  choices?: Choices,
): { fork: Fork; renamed: { from: string; to: string }[] } {
  const ours = readSide(versions.ours, names);
  const read = ({ label, text }: Version): Side => {
    const like = (role: keyof Version['text']): string => withLineEnds(text[role], ours.text[role] || text[role]);
    return readSide({ label, text: { goal: like('goal'), tasks: like('tasks'), history: like('history') } }, names);
  };
  const other = read(versions.theirs);
  [ours, other].forEach(requireMergeable);
  const [latest] = earlier
    .map(read)
    .filter((each) => !each.problems.some(isMisread))
    .filter(({ entries }) => includesHistory(ours.entries, entries) && includesHistory(other.entries, entries))
    .sort((a, b) => b.entries.length - a.entries.length);
  const { theirs, base, renamed } = renumber(ours, other, latest);
  const fork = new Fork(ours, theirs, base, choices);
  if (!base && fork.sinceBase.length === 0 && ours.entries.length > 0 && theirs.entries.length > 0)
    throw new Unmergeable(
      'different-goals',
      `${ours.label} and ${theirs.label} have no history entry in common, so they are two goals of one name.`,
      "Rename one goal's folder, and keep both.",
    );
  return { fork, renamed };
}

const ruleAsWritten = { direct: 'direct', any: '' };

/** The values of GOAL.md that do not depend on its state. */
function mergeValues(fork: Fork, history: Entry[], signOff: 'direct' | 'any'): Values & SnapshotChange {
  const decided = (key: 'objective' | 'scope' | 'writer'): string =>
    fork.decided(key, key, `the ${key}`, ({ snapshot }) => snapshot[key]);
  return {
    objective: decided('objective'),
    scope: decided('scope'),
    writer: decided('writer'),
    startCommit: fork.ours.snapshot.startCommit ?? fork.theirs.snapshot.startCommit,
    signOff: fork.ours.snapshot.signOff === fork.theirs.snapshot.signOff ? undefined : ruleAsWritten[signOff],
    checkpoint: fork.latest('checkpoint', 'the checkpoint', ({ snapshot }) => snapshot.checkpoint),
    nextAction: fork.latest('nextAction', 'the next action', ({ snapshot }) => snapshot.nextAction),
    meters: mergeMeters(fork),
    budgetSource: mergeSource(fork),
    criteria: mergeCriteria(fork, history),
    obligations: mergeObligations(fork),
    uncertainActions: mergeUncertain(fork),
  };
}

const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** One record from two. Throws `Unmergeable` where something would be lost or misread. */
export function joinSides(sides: Sides, terms: Terms): Joined {
  const { names, meanwhile } = sides;
  const { fork, renamed } = forkOf(sides, terms.choices);
  const { ours, theirs, base } = fork;
  let joined = joinHistories(ours, theirs, fork.tails.theirs, base);
  if (meanwhile !== undefined) {
    const late = readSide({ ...ours, text: { ...ours.text, history: withLineEnds(meanwhile, joined.text) } }, names);
    const known = [ours, readSide(sides.theirs, names)].map(({ entries }) => pairEntries(late.entries, entries));
    const added = late.entries.filter((entry) => !known.some((pairs) => pairs.has(entry)));
    joined = joinHistories({ ...ours, entries: joined.entries, text: { history: joined.text } }, late, added, ours);
  }
  const history = markDiscarded(joined.entries);

  const signOff = mergeSignOff(fork);
  const values = mergeValues(fork, history, signOff);
  const tasks = mergeTasks(fork);
  const { snapshot: standing, transition, earlierReason } = mergeState(fork, values, history);
  // An open intent needs no line in GOAL.md, unless a side has given it one.
  const [listed, open] = [[ours, theirs].flatMap(({ snapshot }) => snapshot.uncertainActions), openIntents(history)];
  const uncertainActions = values.uncertainActions.filter(
    ({ id }) => listed.some((each) => sameName(each.id, id)) || !open.some((each) => sameName(each.id, id)),
  );

  const revision = Math.max(ours.snapshot.revision ?? 0, theirs.snapshot.revision ?? 0);
  const editWith = (changes: string[], byUser: boolean): ReturnType<typeof toEdit> => {
    const held = transition && isHold(transition.to) ? ` The goal is ${transition.to}: ${standing.stateReason}` : '';
    const change: Change = {
      entry: {
        reason: `Merged ${excerpt(theirs.label)} into ${excerpt(ours.label)}.${held}`,
        transition,
        details: {
          renamed: renamed.map(({ from, to }) => `${from} -> ${to}`),
          changes: changes.join('; '),
          earlierReason,
          commands: commandsToRestate(fork, values.criteria, history),
          signOff: signOff === (replay(history).signOff ?? signOff) ? undefined : signOff,
          files: terms.files,
        },
      },
      snapshot: { ...values, uncertainActions, ...standing },
      tasks,
      byUser,
    };
    const authorization = byUser ? terms.authorization : undefined;
    return toEdit('merge', { history, revision }, { authorization }, terms, change);
  };
  const files = writeMerged(fork, editWith([], false), terms.place);

  // Writing may meet clashes of its own, so the entry comes last.
  const chosen = fork.clashes.flatMap(({ what, kept, ...wording }) => {
    if (!kept) return [];
    const other = kept === 'ours' ? 'theirs' : 'ours';
    return `${what} is kept from ${fork[kept].label}; ${fork[other].label} had: ${excerpt(wording[other], 10_000)}`;
  });
  const { entry } = editWith([...chosen, ...fork.remarks], chosen.length > 0);
  const record = {
    goal: { file: names.goal, text: files.goal },
    tasks: null,
    history: { file: names.history, text: joined.text },
  };
  const written = writeEdit(record, { entry }, terms.place);
  if (!written.ok) throw new Unmergeable(written.unmet.code, written.unmet.message, 'Join the files by hand.');
  return {
    text: { ...files, history: joined.text + written.appended },
    clashes: fork.clashes,
    notices: [
      ...renamed.map(({ from, to }) => `${from} of ${excerpt(theirs.label)} is now ${to}.`),
      ...fork.remarks.map((remark) => sentence(capitalized(remark), 400)),
    ],
  };
}

/**
 * Whether `ours` holds all that `theirs` does: every entry, every value and every word added by hand.
 * Gives what it lacks, or nothing.
 */
export function whatIsLacking(sides: Sides, terms: Terms): string | undefined {
  const { fork } = forkOf(sides);
  const { ours, tails } = fork;
  const [entry] = tails.theirs;
  if (entry) return `the entry of revision ${entry.revision ?? 'unknown'}`;
  const joined = joinSides(sides, terms);
  const alone = joinSides({ ...sides, theirs: { ...ours, label: sides.theirs.label }, earlier: [ours] }, terms);
  const role = (['goal', 'tasks'] as const).find((each) => joined.text[each] !== alone.text[each]);
  const [clash] = joined.clashes;
  if (clash) return `a change to ${clash.what}`;
  if (role) return `an edit of ${baseName(sides.names[role])}`;
  return joined.text.history.startsWith(ours.text.history) ? undefined : `an edit of ${baseName(sides.names.history)}`;
}
