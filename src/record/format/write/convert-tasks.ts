import type { ParsedFile } from '../layouts/file';
import { isListLabel } from '../layouts/items';
import type { TaskProp } from '../layouts/tasks';
import { pairOn } from '../layouts/unfenced-yaml';
import { type BoundTask, isStandardTasks } from '../read/tasks';
import { keyOf } from '../syntax/labels';
import { delimiterRow, endOfBlock, fenceLine } from '../syntax/markdown';
import { encode } from '../syntax/markdown-text';
import { holds, levelOf, linesOf, textOf } from '../syntax/nodes';
import type { Span } from '../syntax/source';
import { inline } from './markdown-edits';
import { joinLines, Remarks } from './remarks';
import { taskTable, titleLine } from './standard';
import { taskValues, type Values } from './values';

type Row = Values<TaskProp> & { task: BoundTask };

function rowFor(task: BoundTask, remarks: Remarks): Row {
  const { value, found, parent } = task;
  const asWritten = (name: 'nextAction' | 'evidence' | 'status'): string => textOf(found[name]);
  const values = {
    ...taskValues(value),
    ...(value.status === 'unknown' && { status: asWritten('status') }),
    nextAction: asWritten('nextAction') || 'none',
    evidence: asWritten('evidence') || 'none',
  };
  // "phase_2: [{id: T3}]" has no line of its own to stay on.
  const group = task.placed.form === 'flow' && !isListLabel(parent.key) ? parent.label : '';
  return { ...values, notes: linesOf([value.notes, group, ...remarks.on(task.placed, [values, value.notes])]), task };
}

/** Markdown keeps its links and emphasis. */
function cellOf({ task, ...values }: Row, name: TaskProp): string {
  const node = task.found[name] ?? (name === 'title' ? task.text : undefined);
  const fits = node?.kind === 'scalar' && node.syntax === 'markdown' && !/[|\r\n<]/.test(node.raw);
  return fits && textOf(node) === values[name] ? node.raw : inline(values[name] ?? '');
}

/** A line of a table or of YAML that holds tasks and is none itself, as Markdown; nothing if it is only syntax. */
function asText(written: string, isFirst: boolean): string {
  const line = written.trim();
  const { key, value } = pairOn(line);
  if (fenceLine.test(line) || delimiterRow.test(line) || /^[-.[\]{},\s]*$/.test(line)) return '';
  if (key && (value === '' || value === '[')) return isListLabel(keyOf(key)) ? '' : `## ${encode(key)}`;
  return isFirst && line.startsWith('# ') ? line : encode(line.replace(/^[#|\s-]+|[|\s]+$/g, ''));
}

/** TASKS.md with each run of tasks as a table where it stood. Headings and all other text stay in their places. */
export function convertTasks(parsed: ParsedFile, tasks: BoundTask[], id: string): string {
  const { source, root, blocks } = parsed;
  if (isStandardTasks(tasks)) return source.text;
  const remarks = new Remarks(parsed);
  const linesIn = ({ start, end }: Span): number[] =>
    Array.from({ length: source.lineAt(end) - source.lineAt(start) + 1 }, (_, index) => source.lineAt(start) + index);
  // From the last, so that a task beneath another takes its own remarks first.
  const rows = tasks
    .toReversed()
    .map((task) => rowFor(task, remarks))
    .reverse();
  const tables = [...new Set(tasks.flatMap(({ parent }) => (parent.form === 'table' ? parent : [])))];
  const yaml = blocks
    .map((block) => block.root)
    .filter(({ span }) => tasks.some(({ placed }) => holds(span, placed.span)));
  const rewritten = new Set([...tables, ...yaml].flatMap(({ span }) => linesIn(span)));
  const headers = tables.flatMap(({ columns }) => linesIn(columns[0]?.span ?? root.value));
  const taken = new Set([...tasks.flatMap(({ placed }) => linesIn(placed.span)), ...headers, ...remarks.movedLines]);

  const lines: string[] = [];
  let [written, reached] = [0, 0];
  const endTable = (): void => {
    if (reached > written) lines.push('', ...taskTable(rows.slice(written, (written = reached)), cellOf), '');
  };
  for (let line = 0; line < source.lineCount; line++) {
    while ((rows[reached]?.task.placed.span.start ?? Infinity) <= source.lineEnd(line)) reached++;
    if (taken.has(line)) continue;
    const text = rewritten.has(line) ? asText(source.line(line), line === 0) : source.line(line);
    if (text.trim()) endTable();
    if (rewritten.has(line)) lines.push('', text, '');
    else
      lines.push(source.text.slice(source.lineStart(line), source.lineEnd((line = endOfBlock(source, line) ?? line))));
  }
  endTable();
  const hasTitle = root.members.some((node) => levelOf(node) === 1) || /^(?:# |---)/.test(lines.find(Boolean) ?? '');
  return joinLines(parsed, hasTitle ? lines : [titleLine('Tasks', id), '', ...lines]);
}
