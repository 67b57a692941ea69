import { approversOf } from '../checks/approvals';
import { excerpt, listed } from '../checks/phrases';
import { approveStep } from '../checks/steps';
import type { Change, Unmet } from '../model/change';
import type { Criterion, Goal } from '../model/goal';
import { findById } from '../model/ids';
import { lazy } from '../model/lazy';
import { spellPin } from '../model/pins';
import { openStates } from '../model/states';
import { meansNothing } from '../model/vocabulary';
import { type Context, defineAction, type InputOf, invalid, unmet, when } from './action';
import { coveredNow } from './covering';
import { changeCriteria, criteriaWith, criterionId, isOpenToVerify, verifiable } from './criteria';
import { commitsIn, evidenceTargets, pinOf, readEvidence, unmetForFile } from './evidence';
import { list, text } from './inputs';
import { criterionOption, existing, notFound } from './items';
import { bindingCommand, commandLine, coversOfRun, runChange, timeLimit, unmetForRun } from './running';
import { changedUnder, everCovered, unmetForVouching } from './vouching';

const input = lazy(() => ({
  criterion: criterionId(),
  evidence: text(
    'Evidence',
    'A file, URL, commit or note that shows the check passing. Needed without run.',
  ).optional(),
  run: text(
    'Command',
    "A shell command that exits with 0 when the criterion holds. The first one run becomes the criterion's command.",
    commandLine(),
  ).optional(),
  covers: list(
    'Covered file',
    'A delivered file, folder or glob that the evidence is about. Defaults to those covered before; for a run with none, the whole checkout.',
  ).optional(),
  timeout: timeLimit(),
  reason: text('Reason', 'Why evidence that is unchanged still holds for files that have changed.').optional(),
}));
type Input = InputOf<typeof input>;

/** Whether it departs from the criterion's command, by running another or none. */
function setsCommandAside(goal: Goal, { criterion: id, run }: Input): boolean {
  const criterion = findById(goal.criteria, id);
  const command = criterion && bindingCommand(goal, criterion);
  return command !== undefined && run?.trim() !== command;
}

const hasCommand = (id: string, command = ''): Unmet =>
  unmet('has-command', `${id} is verified by its command: ${excerpt(command, 2000)}`, 'Run it with recheck.');

function unmetForEvidence(goal: Goal, criterion: Criterion | undefined, given: Input, context: Context): Unmet[] {
  const { pinned, unknownCommits = [] } = context;
  if (given.evidence === undefined) {
    const lack = invalid('evidence', 'is required, unless run names a command');
    return [criterion?.command ? { ...lack, remedy: `To run the command of ${criterion.id}, use recheck.` } : lack];
  }
  const evidence = readEvidence(goal, given.evidence, pinned);
  return [
    ...when(meansNothing(given.evidence), invalid('evidence', 'must name some evidence, and reads as "none"')),
    ...when(given.timeout !== undefined, invalid('run', 'is required with timeout')),
    ...evidence.unmet,
    ...unknownCommits.map((id) =>
      unmet('unknown-commit', `evidence: this repository has no commit ${id}.`, 'Correct the id, or give its URL.'),
    ),
    ...(criterion ? unmetForVouching(criterion, changedUnder(goal, criterion, evidence, pinned), given.reason) : []),
  ];
}

function evidenceChange(goal: Goal, criterion: Criterion, given: Input, { pinned }: Context): Change {
  const evidence = readEvidence(goal, given.evidence ?? '', pinned);
  const covers = coversOfRun(goal, given);
  const gone = covers.filter((path) => !pinOf(pinned, path));
  const found = [...evidence.pins, ...covers.flatMap((target) => pinOf(pinned, target) ?? [])];
  const pins = [...new Map(found.map(({ path, sha256 }) => [path, { path, sha256 }])).values()];
  const isVouched = changedUnder(goal, criterion, evidence, pinned).length > 0;
  const criteria = criteriaWith(goal, criterion, { status: 'verified', evidence: evidence.text, pins });
  return changeCriteria(goal, criteria, [], {
    entry: {
      subject: criterion.id,
      reason: (!isVouched && given.reason) || `${criterion.id} is verified.`,
      evidence: evidence.text,
      details: { pins: pins.map(spellPin), stillHolds: isVouched ? given.reason : undefined },
    },
    notices: [
      ...when(evidence.notFiles.length, `Not pinned, as the workspace has no such file: ${listed(evidence.notFiles)}.`),
      ...when(gone.length, `No longer covered, as it has gone: ${listed(gone)}.`),
    ],
  });
}

export const verify = defineAction({
  title: 'Verify Criterion',
  label: 'Verify',
  description: 'Verify a criterion by running its command, or with evidence. A later change to its files shows.',
  icon: 'check',
  from: openStates,
  offered: (goal) => verifiable(goal).length > 0,
  user: setsCommandAside,
  commutes: ({ run }) => run !== undefined,
  input,
  filesToPin: (_goal, { evidence, run }) => (run ? [] : evidenceTargets(evidence)),
  wants(goal, { criterion: id = '', covers, evidence = '', run }) {
    const criterion = findById(goal.criteria, id);
    const named = coversOfRun(goal, { criterion: id, covers });
    if (run || !criterion) return { covers: named };
    return { covers: [...named, ...everCovered(goal, criterion)], commits: commitsIn(evidence) };
  },
  guard(goal, given, context) {
    const criterion = findById(goal.criteria, given.criterion);
    const lacksUser = setsCommandAside(goal, given) && !context.actor.direct && !('authorization' in given);
    return [
      ...notFound('criterion', 'criterion', goal.criteria, [given.criterion]),
      ...(criterion ? approversOf(goal, criterion) : []).map(({ owner }) =>
        unmet(
          'needs-approval',
          `${criterion?.id} belongs to ${excerpt(owner)}, and only their approval verifies it.`,
          'Ask for it, then record the verdict with approve.',
          approveStep(owner),
        ),
      ),
      ...(criterion && lacksUser ? [hasCommand(criterion.id, bindingCommand(goal, criterion))] : []),
      ...(given.run === undefined ? unmetForEvidence(goal, criterion, given, context) : []),
      ...(given.run !== undefined && criterion ? unmetForRun(goal, criterion, given.run, context) : []),
      ...(context.ran ? [] : (given.covers ?? [])).flatMap((file) =>
        unmetForFile('covers', file, context.pinned, 'Name a delivered file, folder or glob in the workspace.'),
      ),
    ];
  },
  change(goal, given, context) {
    const criterion = existing(goal.criteria, given.criterion);
    const change = context.ran
      ? runChange(goal, criterion, context.ran, given.evidence)
      : evidenceChange(goal, criterion, given, context);
    const pins = change.snapshot?.criteria?.find(({ id }) => id === criterion.id)?.pins ?? [];
    const ignored = pins.map(({ path }) => path).filter((path) => context.ignored?.includes(path));
    const notice = `Git ignores ${listed(ignored)}, so in any other checkout this evidence will be missing.`;
    return { ...change, notices: [...(change.notices ?? []), ...when(ignored.length, notice)] };
  },
  questions(goal, { criterion: id = '', run }) {
    const criterion = findById(goal.criteria, id);
    const choices = verifiable(goal).toSorted((a, b) => Number(isOpenToVerify(b)) - Number(isOpenToVerify(a)));
    return {
      criterion: { prompt: 'Which criterion?', options: choices.map(criterionOption) },
      run: {
        prompt: `The command that checks ${id}. It runs in the workspace, and exit 0 verifies.`,
        value: criterion?.command,
      },
      evidence: {
        when: run === undefined,
        prompt: `Evidence for ${id}: a file, URL, commit or note`,
        value: criterion?.pins.length && !criterion.run ? criterion.evidence : undefined,
        files: true,
      },
      covers: {
        when: run === undefined || run !== criterion?.command,
        optional: true,
        prompt: run
          ? 'Which files, folders or globs does it cover? With none, any change in the checkout makes it stale.'
          : 'Which delivered files does it cover? A change to one makes the evidence stale.',
        ticked: coveredNow(criterion),
        files: true,
      },
      reason: { prompt: 'Why does this evidence still hold for the changed files?' },
    };
  },
  caution(goal, { criterion: id = '', run, evidence }) {
    const command = findById(goal.criteria, id)?.command;
    if (command === undefined || run !== undefined || evidence === undefined) return undefined;
    const detail = `Its command will not be run, and the evidence will not be graded "ran":\n${command}`;
    return { message: `Verify ${id} without its command?`, detail, confirm: 'Verify Without It' };
  },
});
