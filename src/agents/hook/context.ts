import { basename } from 'node:path';
import { type Goal, isOpen, listGoals, personsWords, type PersonsWord, type Problem } from '../../record';
import { oneLine } from '../../report/safe-text';
import type { Workspace } from '../../report/workspace';
import { problemKey, shortHash } from '../sessions/membership';
import type { Membership } from '../sessions/session';

/** Clients cut a hook's text at about 10,000 characters. News that does not fit comes with the next tool. */
const mostLines = 8;

function cut(text: string, length: number): string {
  const characters = [...oneLine(text.slice(0, length * 4))];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

const list = (heading: string, lines: string[], total = lines.length): string[] =>
  lines.length === 0
    ? []
    : [[heading, ...lines, ...(total > lines.length ? [`and ${total - lines.length} more`] : [])].join('\n- ')];

/** For a session that is on no goal. */
export function openGoals({ root, goalFolders }: Workspace): string[] {
  const open = listGoals(root, goalFolders).filter(({ state }) => isOpen(state));
  const ordered = [
    ...open.filter(({ state }) => state === 'active'),
    ...open.filter(({ state }) => state !== 'active'),
  ];
  const lines = ordered
    .slice(0, mostLines)
    .map(({ id, state, objective }) => `${cut(id, 80)} (${state}): ${cut(objective, 120)}`);
  const heading = 'Open goals in this workspace (Mosaic Goals). If you are asked to work on one, read its brief first:';
  return list(heading, lines, open.length);
}

export const untoldNews = ({ told }: Membership, goal: Goal): PersonsWord[] =>
  personsWords(goal).filter(({ key }) => !told.includes(shortHash(key)));

/** What the person has said since, which from now on counts as told. */
export function tellNews(membership: Membership, goal: Goal, alreadySaid = ''): string[] {
  const news = untoldNews(membership, goal).slice(0, mostLines);
  membership.told.push(...news.map(({ key }) => shortHash(key)));
  return list(
    `New from the user on goal ${goal.place.name}:`,
    news.map(({ text }) => text).filter((text) => !alreadySaid.includes(text)),
  );
}

/** Errors whatever caused them. Warnings only after a hand edit: our own commands say what needs saying. */
export const untoldProblems = ({ problems }: Pick<Membership, 'problems'>, goal: Goal, byHand: boolean): Problem[] =>
  goal.problems.filter(
    (each) =>
      (each.severity === 'error' || (byHand && each.severity === 'warning')) && !problems.includes(problemKey(each)),
  );

export function tellProblems(known: Pick<Membership, 'problems'>, goal: Goal, byHand: boolean): string[] {
  const found = untoldProblems(known, goal, byHand);
  // One that is repaired and comes back is told again.
  const told = [...known.problems, ...found.map(problemKey)];
  known.problems = goal.problems.map(problemKey).filter((key) => told.includes(key));
  const lines = found
    .slice(0, mostLines)
    .map(
      ({ file, line, severity, message, code }) =>
        `${basename(file)}:${line}: ${severity}: ${cut(message, 400)} [${code}]`,
    );
  const heading = `The record of goal ${goal.place.name} now has problems. Repair what you wrote; the goal tools avoid these:`;
  return list(heading, lines, found.length);
}
