import { isAgent } from '../checks/copies';
import { excerpt, sentence } from '../checks/phrases';
import { replay } from '../checks/replay';
import type { Change, Unmet } from '../model/change';
import type { Criterion, Goal } from '../model/goal';
import { findById, nameKey } from '../model/ids';
import { lazy } from '../model/lazy';
import type { RunResult } from '../model/observations';
import { spellPin } from '../model/pins';
import { isHold } from '../model/states';
import { meansNothing } from '../model/vocabulary';
import { type Context, invalid, unmet, when } from './action';
import { coveredNow } from './covering';
import { changeCriteria, criteriaWith, relyingOn } from './criteria';
import { aboveZero, quantity, text } from './inputs';

/** In seconds. */
export const defaultTimeLimit = 600;
const longestTimeLimit = 86_400;
const longestCommand = 2000;

/** One line with nothing hidden in it, so that what a person is shown is all that runs. */
export const commandLine = lazy(() =>
  text('Command', '')
    .refine(
      (value) => value.length <= longestCommand,
      `is longer than ${longestCommand} characters; put it in a script`,
    )
    .refine((value) => !/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/u.test(value), 'must be one line'),
);

export const timeLimit = lazy(() =>
  quantity(
    'Time limit',
    `The seconds after which a command is ended and counts as failed. Defaults to ${defaultTimeLimit}.`,
    aboveZero().max(longestTimeLimit, `must be at most ${longestTimeLimit} seconds`),
  ).optional(),
);

/** `none` stands for no command. */
export const commandOf = (typed: string | undefined): string | undefined =>
  typed === undefined || meansNothing(typed) ? undefined : typed.trim();

/** How `create` and `amend` record the command that they give a criterion. */
export const spellCommand = (id: string, command: string | undefined): string => `${id}: ${command ?? ''}`.trim();

export interface RunInput {
  criterion: string;
  run: string;
  covers?: string[];
  timeout?: number;
}

export const coversOfRun = (goal: Goal, { criterion, covers }: Pick<RunInput, 'criterion' | 'covers'>): string[] =>
  covers ?? coveredNow(findById(goal.criteria, criterion));

/** The history has the last word, or an edit of GOAL.md would be a way round the user. */
export const bindingCommand = (goal: Goal, criterion: Criterion): string | undefined =>
  replay(goal.history).commands.get(nameKey(criterion.id)) ?? criterion.command;

/** The code of the refusal that a `verify` with a command gets until a host has run it. */
export const runNeeded = 'run-needed';

export function unmetForRun(goal: Goal, criterion: Criterion, command: string, { actor, ran }: Context): Unmet[] {
  if (ran) {
    const message = `${criterion.id} was reworded while its command ran.`;
    return when(ran.check !== criterion.check, unmet('criterion-changed', message, 'Read it, then run it again.'));
  }
  if (!commandOf(command)) return [invalid('run', 'must be a command')];
  if (isHold(goal.state) && isAgent(actor)) {
    const message = sentence(`The goal is ${goal.state}${goal.hold?.reason ? `: ${goal.hold.reason}` : ''}`);
    return [unmet('held', message, 'No command is started for an agent until the user resumes it.')];
  }
  return [
    unmet(
      runNeeded,
      `Commands are not run from here, so nothing has run and ${criterion.id} is unchanged.`,
      'Run this in your shell. It runs the check and records the result.',
      { label: `Run ${criterion.id}`, action: 'verify', input: { criterion: criterion.id, run: command } },
    ),
  ];
}

export function runChange(goal: Goal, criterion: Criterion, ran: RunResult, remark: string | undefined): Change {
  const { command, passed, outcome, commit, log, pins } = ran;
  const { id } = criterion;
  const status = passed ? 'verified' : 'failed';
  const evidence = `${outcome}, output in ${log}${remark ? `. ${remark}` : ''}`;
  const criteria = criteriaWith(goal, criterion, { status, evidence, pins, command });
  const earlier = bindingCommand(goal, criterion);
  return changeCriteria(goal, criteria, passed ? [] : relyingOn(goal, criterion), {
    entry: {
      subject: id,
      reason: passed ? `${id} is verified: its command passed.` : `${id} has failed: ${outcome}.`,
      evidence,
      details: {
        ...{ status, command, outcome, commit, log, pins: pins.map(spellPin) },
        changes: earlier && earlier !== command ? `command changed (was: ${earlier})` : undefined,
      },
    },
    notices: [
      ...when(!earlier, `From now on an agent can verify ${id} only by running: ${excerpt(command, 200)}`),
      ...when(
        passed && pins.length === 0,
        'A later change will not show, as git does not follow this workspace. Name the files that the run covers.',
      ),
      ...when(isHold(goal.state), `The goal is ${goal.state}. Start no further work on it.`),
    ],
  });
}
