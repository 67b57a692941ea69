import { join, relative, sep } from 'node:path';
import { Contents, inputs, absolutePath, type Goal, loadGoal, type Place, type Problem } from '../../record';
import { type Line, status, styled } from '../lines';
import { counted, oneLine } from '../safe-text';
import { existingPlace, noGoalsMessage, placesIn, type Workspace } from '../workspace';
import { defineCommand } from './command';

export function problemLine({ root, start }: Workspace, problem: Problem): Line {
  const { file, line, column, severity, message, code } = problem;
  return [
    `${oneLine(relative(start, join(root, file)))}:${line}:${column}: `,
    status(severity),
    `: ${oneLine(message)} `,
    styled('dim', `[${code}]`),
  ];
}

/** With files relative to the caller's workspace, although the newest copy may be in another worktree. */
function problemsOf(goal: Goal): Problem[] {
  const fromHere = (file: string): string => relative(goal.place.root, absolutePath(goal, file)).replaceAll(sep, '/');
  return goal.problems.map((problem) => (goal.copies ? { ...problem, file: fromHere(problem.file) } : problem));
}

export const check = defineCommand({
  title: 'Check Goals',
  description: 'Report problems as file:line:column, and exit with 1 if any is an error.',
  group: 'read',
  goal: 'many',
  tool: true,
  input: () => ({ strict: inputs.toggle('Strict', 'Exit with 1 for warnings too.') }),
  async run(names, { strict }, { workspace }) {
    // A hook that names a file means that very file.
    const placeOf = (name: string): Place =>
      existingPlace({ ...workspace, here: workspace.here || /\.md$/i.test(name) }, name);
    const named = names.length > 0 ? names.map(placeOf) : placesIn(workspace);
    const places = [...new Map(named.map((place) => [place.folder, place])).values()];
    const found: Problem[][] = [];
    const contents = new Contents();
    for (const place of places) found.push(problemsOf(await loadGoal(place, { contents })));
    const problems = found.flat();
    const count = (severity: Problem['severity']): number =>
      problems.filter((each) => each.severity === severity).length;
    const totals = [counted(count('error'), 'error'), counted(count('warning'), 'warning'), `${count('info')} info`];
    return {
      status: count('error') > 0 || (strict && count('warning') > 0) ? 1 : 0,
      json: () => problems,
      lines: () =>
        places.length === 0
          ? [noGoalsMessage(workspace)]
          : [
              ...problems.map((problem) => problemLine(workspace, problem)),
              `Checked ${counted(places.length, 'goal')}: ${totals.join(', ')}.`,
            ],
    };
  },
});
