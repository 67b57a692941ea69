import {
  type Approval,
  type Criterion,
  describeFiles,
  describeLines,
  describeMeter,
  describeRange,
  type Goal,
  isOpen,
  isOutdated,
  type Review,
  type ReviewedFile,
  shortCommit,
  type Unseen,
  unmetForSatisfy,
} from '../record';
import { diffLines } from './diff';
import { type Line, section, status, styled } from './lines';
import { oneLine } from './safe-text';
import { table } from './table';

/** All that a review says, before it is laid out for a terminal or a pull request. */
export interface Reviewed {
  goal: Goal;
  review: Review | Unseen;
}

const standingOf = (criterion: Criterion): string =>
  isOutdated(criterion) || (criterion.status === 'verified' && criterion.freshness === 'unchecked')
    ? criterion.freshness
    : criterion.status;

const verdictOf = ({ status: verdict, authority, objection }: Approval): string =>
  verdict === 'absent'
    ? 'awaited'
    : `${verdict}${authority === 'relayed' ? ' (relayed)' : ''}${objection ? `: ${objection}` : ''}`;

const remarksOn = ({ uncommitted, outsideScope, from }: ReviewedFile): string[] => [
  ...(from ? [`was ${from}`] : []),
  ...(uncommitted ? ['uncommitted'] : []),
  ...(outsideScope ? ['outside the scope'] : []),
];

export const openItems = (goal: Goal): string[] => [
  ...(isOpen(goal.state) ? unmetForSatisfy(goal).map(({ message }) => message) : []),
  ...goal.tasks
    .filter((task) => task.status !== 'done' && task.status !== 'canceled')
    .map(({ id, status: progress, title, nextAction }) => `${id} is ${progress}: ${title || nextAction}`),
  ...goal.obligations.map(({ id, text }) => (text.startsWith(id) ? text : `${id} ${text}`)),
];

const spending = ({ budget }: Goal): string[] => budget.meters.map(describeMeter);

/** `code` sets a command apart, and `text` is for the record's own words. */
function evidenceOf({ run, command, evidence, stillHolds }: Criterion, text = oneLine, code = oneLine): string {
  if (run)
    return `${code(run.command)}: ${text(run.outcome)}${run.commit ? ` at ${text(shortCommit(run.commit))}` : ''}`;
  if (command && !evidence) return `${code(command)}: not run`;
  return text(stillHolds ? `${evidence} (from before a change; said to hold: ${stillHolds})` : evidence);
}

const noChanges = ({ unseen }: Unseen): string => `The changes cannot be shown: ${unseen}.`;

export function reviewLines({ goal, review }: Reviewed, columns?: number): Line[] {
  const indented = (rows: Parameters<typeof table>[0]): Line[] => table(rows, { indent: 2, columns });
  const changes =
    'unseen' in review
      ? indented([[noChanges(review)]])
      : [
          ...indented([[describeRange(review)], [`${describeFiles(review)}. Review id: ${review.id}`]]),
          ...indented(
            review.files.map((file) => [
              file.status,
              file.name,
              describeLines(file),
              styled(file.outsideScope ? 'yellow' : 'dim', remarksOn(file).join(', ')),
            ]),
          ),
        ];
  const criteria = goal.criteria.map((each) => [
    each.id,
    status(standingOf(each)),
    each.grade ?? '',
    [each.check, evidenceOf(each)].filter(Boolean).join(' · '),
  ]);
  return [
    [styled('bold', goal.id), '  ', status(goal.state)],
    ...indented([[goal.objective]]),
    ...section('Criteria', indented(criteria)),
    ...section('Changes', changes),
    ...section('Approvals', indented(goal.approvals.map((each) => [each.owner, verdictOf(each)]))),
    ...section('Spending', indented(spending(goal).map((each) => [each]))),
    ...section('Open', indented(openItems(goal).map((each) => [each]))),
    ...('patch' in review && review.patch ? ['', ...diffLines(review.patch)] : []),
  ];
}

/**
 * Text that a hosting site shows and does not act on. Mentions, issue numbers and addresses are linked whatever is
 * escaped, and "fixes #12" would close an issue, so those words are set as code.
 */
const text = (words: string): string =>
  oneLine(words)
    .split(' ')
    .map((word) =>
      /@\w|#\d|\bGH-\d|:\/\/|\bwww\./i.test(word) ? code(word) : word.replace(/[\\`*_[\]<>&|~$#!]/g, '\\$&'),
    )
    .join(' ')
    // At the start of a line these open a list or underline a heading.
    .replace(/^(\d*)([-+=.)])/, '$1\\$2');

function code(words: string): string {
  const line = oneLine(words);
  const fence = '`'.repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `\`${line}\``;
}

/** A pull request's description has a limit, and its own tab lists the files. */
const mostFiles = 100;

export function reviewMarkdown({ goal, review }: Reviewed): string[] {
  const part = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', `### ${title}`, '', ...lines] : [];
  const bullets = (items: string[]): string[] => items.map((item) => `- ${item}`);
  const criterion = (each: Criterion): string[] => {
    const standing = standingOf(each);
    const evidence = evidenceOf(each, text, code);
    return [
      `- [${standing === 'verified' ? 'x' : ' '}] **${text(each.id)}** ${text(each.check)}`,
      `  - ${[standing, each.grade && `**${each.grade}**`, evidence].filter(Boolean).join(', ')}`,
    ];
  };
  const file = (each: ReviewedFile): string =>
    `${code(each.name)} ${[each.status, describeLines(each), ...remarksOn(each).map(text)].join(', ')}`;
  // What is flagged must not be among what is cut.
  const files =
    'unseen' in review ? [] : review.files.toSorted((a, b) => Number(b.outsideScope) - Number(a.outsideScope));
  const more = files.length > mostFiles ? [`and ${files.length - mostFiles} more`] : [];
  const changes =
    'unseen' in review
      ? [text(noChanges(review))]
      : [
          text(`${describeRange(review)} ${describeFiles(review)}.`),
          '',
          ...bullets([...files.slice(0, mostFiles).map(file), ...more]),
        ];
  return [
    `## ${text(goal.id)}`,
    '',
    text(goal.objective),
    ...part('Criteria', goal.criteria.flatMap(criterion)),
    ...part('Changes', files.length > 0 ? changes : changes.slice(0, 1)),
    ...part('Approvals', bullets(goal.approvals.map((each) => text(`${each.owner}: ${verdictOf(each)}`)))),
    ...part('Spending', bullets(spending(goal).map(text))),
    ...part('Open', bullets(openItems(goal).map(text))),
  ];
}
