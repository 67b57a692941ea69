import { type Problem, problem } from '../model/problem';
import type { Snapshot } from '../model/snapshot';
import type { Task } from '../model/task';
import { type FileText, type ParsedFile, parseFile } from './layouts/file';
import { findTasks } from './layouts/tasks';
import { findMisreadYaml } from './layouts/unfenced-yaml';
import { finished } from './read/history';
import { bindSnapshot, isStandardSnapshot } from './read/snapshot';
import { type AddField, snapshotProblems } from './read/snapshot-problems';
import { bindTasks, isStandardTasks, taskProblems } from './read/tasks';
import { setField } from './write/edits';

function problemsOf({ source, blocks, fatal }: ParsedFile, own: () => Problem[]): Problem[] {
  const problems = fatal ? [fatal] : own();
  if (fatal || problems[0]?.code === 'not-a-goal') return problems;
  const message =
    'This looks like YAML but is read as Markdown, which can lose or change values. Put it in a yaml fence.';
  const misread = findMisreadYaml(
    source,
    blocks.filter(({ kind }) => kind !== 'fence').map(({ root }) => root.span),
  );
  return [...problems, ...misread.map((span) => problem('yaml-unfenced', source.locate(span), message))];
}

/** For a GOAL.md that is missing or cannot be read. */
export const emptySnapshot = (folderName: string): Snapshot =>
  bindSnapshot(parseFile('goal', { file: '', text: '' }), folderName).value;

export function readSnapshot(
  goal: FileText,
  folderName: string,
): { snapshot: Snapshot; problems: Problem[]; standard: boolean } {
  const parsed = parseFile('goal', goal);
  const bound = bindSnapshot(parsed, folderName);
  const add: AddField = (name, value) =>
    setField(bound, name, value).map((edit) => ({
      title: `Add the ${name} field`,
      location: parsed.source.locate(edit),
      text: edit.text,
    }));
  const problems = problemsOf(parsed, () => snapshotProblems(bound, folderName, add));
  return { snapshot: bound.value, problems, standard: isStandardSnapshot(bound) };
}

export interface Tasks {
  tasks: Task[];
  problems: Problem[];
  standard: boolean;
}

/** In three steps, between which an editor can take its turn. */
export function* readTasksInSteps(file: FileText): Generator<void, Tasks> {
  const parsed = parseFile('tasks', file);
  yield;
  const found = findTasks(parsed);
  yield;
  const bound = bindTasks(parsed, found);
  const problems = problemsOf(parsed, () => [...taskProblems(parsed, bound)]);
  return { tasks: bound.map(({ value }) => value), problems, standard: isStandardTasks(bound) };
}

export const readTasks = (file: FileText): Tasks => finished(readTasksInSteps(file));
