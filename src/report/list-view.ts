import { describeSpending, formatSpan } from '../record';
import { type Line, type Span, status, styled, textOf } from './lines';
import { counted, oneLine, safeText } from './safe-text';
import { cut, widthOf } from './screen-width';
import type { Standing } from './standings';
import { gap, table } from './table';

interface Column {
  title: string;
  /** Where the terminal is too narrow, the column with the highest number is left out first. */
  spare?: number;
  cell(goal: Standing, now: Date): Span;
}

const share = (part: number, whole: number): string => (whole > 0 ? `${part}/${whole}` : '');

const columns: Column[] = [
  { title: 'GOAL', cell: ({ name }) => name },
  { title: 'STATE', cell: ({ row }) => (row.needsRecovery ? styled('red', 'needs recovery') : status(row.state)) },
  { title: 'REV', spare: 6, cell: ({ row }) => String(row.revision ?? '?') },
  { title: 'YOU', cell: ({ row }) => styled('yellow', row.needsYou.length > 0 ? '!' : '') },
  { title: 'MET', spare: 1, cell: ({ row }) => share(row.criteria.verified, row.criteria.total) },
  { title: 'TASKS', spare: 5, cell: ({ row }) => share(row.tasks.finished, row.tasks.total) },
  { title: 'SPENT', spare: 3, cell: ({ row }) => describeSpending(row.meters) },
  { title: 'BRANCH', spare: 4, cell: ({ row }) => row.branch ?? '' },
  {
    title: 'AGE',
    spare: 2,
    cell: ({ row: { lastSignOfLife } }, now) =>
      lastSignOfLife ? formatSpan(now.getTime() - Date.parse(lastSignOfLife), 1).replace('under ', '<') : '',
  },
];

const narrowestObjective = 20;
const narrowestName = 12;

/** One line a goal. A terminal gets the columns that fit, and a pipe gets them all. */
export function listView(goals: Standing[], now: Date, width = Infinity): Line[] {
  let shown = columns
    .map(({ title, spare, cell }) => {
      const cells = [styled('bold', title), ...goals.map((goal) => cell(goal, now))];
      const widest = Math.max(...cells.map((each) => widthOf(safeText(oneLine(textOf(each))))));
      return { spare, cells, widest };
    })
    .filter(({ spare, cells }) => !spare || cells.slice(1).some(textOf));
  const room = (): number => shown.reduce((left, { widest }) => left - widest - gap, width);
  for (const column of shown.filter(({ spare }) => spare).sort((a, b) => (b.spare ?? 0) - (a.spare ?? 0))) {
    // Progress and age are worth more than the start of the objective.
    if (room() < ((column.spare ?? 0) > 3 ? narrowestObjective : -gap)) shown = shown.filter((each) => each !== column);
  }

  const [names] = shown;
  if (names && room() < -gap) {
    const fitting = Math.max(narrowestName, names.widest + room() + gap);
    names.cells = names.cells.map((cell, index) => (index > 0 ? cut(safeText(oneLine(textOf(cell))), fitting) : cell));
  }
  const objectives = [
    styled('bold', 'OBJECTIVE'),
    ...goals.map(({ row }) => cut(safeText(oneLine(row.objective)), room())),
  ];
  const cells = [...shown.map((column) => column.cells), ...(room() >= narrowestObjective / 2 ? [objectives] : [])];
  const lines = table(objectives.map((_, index) => cells.map((column) => column[index] ?? '')));

  const needing = goals.filter(({ row }) => row.needsYou.length > 0).length;
  if (needing === 0 || width === Infinity) return lines;
  return [
    ...lines,
    '',
    styled('dim', cut(`${counted(needing, 'goal')} marked ! for you: see mosaic-goal inbox`, width)),
  ];
}
