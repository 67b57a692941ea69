import type { Edit, NewGoal, SnapshotChange, Unmet } from '../../model/change';
import type { Place } from '../../model/goal';
import { findById } from '../../model/ids';
import type { FileText } from '../layouts/file';
import { endOfHistory, type History } from '../read/history';
import { bindSnapshot, type BoundSnapshot, isStandardSnapshot } from '../read/snapshot';
import { bindTasks, type BoundTask, isStandardTasks } from '../read/tasks';
import { convertSnapshot, quotePastedValues } from './convert-snapshot';
import { convertTasks } from './convert-tasks';
import { Draft, Unwritable } from './draft';
import { entryText } from './entry';
import { requireMeant, writeSnapshot } from './snapshot';
import { newSnapshot, taskTable, titleLine } from './standard';
import { hasTasks, writeTasks } from './tasks';

export interface RecordText {
  goal: FileText;
  /** Null when the file is missing, or the tasks are kept in another system. */
  tasks: FileText | null;
  history: FileText;
  /** A reading of `history`, which spares parsing a long one again. */
  past?: History;
}

interface NewText {
  goal: string;
  /** Null when unchanged. */
  tasks: string | null;
  /** What to append to the history. */
  appended: string;
}

export type Written = ({ ok: true } & NewText) | { ok: false; unmet: Unmet };

const snapshotDraft = (file: FileText, place: Place): Draft<BoundSnapshot> =>
  new Draft('goal', file, (parsed) => bindSnapshot(parsed, place.name));

const tasksDraft = (file: FileText): Draft<BoundTask[]> => new Draft('tasks', file, bindTasks);

function create(record: RecordText, goal: NewGoal, { entry, snapshot, tasks = [] }: Edit, place: Place): NewText {
  const text = newSnapshot(goal, place, entry, snapshot ?? {});
  const { objective, authorization, criteria, meters, nextAction, writer, owners } = goal;
  const read = snapshotDraft({ ...record.goal, text }, place).bound.value;
  const identity = { id: place.name, authorization, completionOwners: owners, recordedWorkspace: place.workspace };
  requireMeant(read, { ...read, ...identity }, { objective, criteria, meters, nextAction, writer });
  const table = tasksDraft({ file: '', text: [titleLine('Tasks', place.name), '', ...taskTable([]), ''].join('\n') });
  writeTasks(table, tasks);
  const title = `${titleLine('History', place.name)}\n`;
  return { goal: text, tasks: table.file.text, appended: title + entryText({ ...record.history, text: title }, entry) };
}

function convert(record: RecordText, place: Place): RecordText {
  const draft = snapshotDraft(record.goal, place);
  draft.apply(quotePastedValues);
  const { bound } = draft;
  const goal = { ...record.goal, text: convertSnapshot(bound) };
  requireMeant(snapshotDraft(goal, place).bound.value, bound.value, {});
  if (!record.tasks) return { ...record, goal };
  const old = tasksDraft(record.tasks);
  const tasks = { ...record.tasks, text: convertTasks(old.parsed, old.bound, bound.value.id) };
  const meant = old.bound.map(({ value }) => value);
  if (!hasTasks(tasksDraft(tasks).bound, meant)) throw new Unwritable('The task list');
  return { ...record, goal, tasks };
}

/** A transition must work on every layout. Where a criterion has no place for evidence, the history entry alone holds it. */
function editSnapshot(goal: FileText, { snapshot = {}, entry }: Edit, place: Place): string {
  const attempt = (change: (old: BoundSnapshot) => SnapshotChange): string => {
    const draft = snapshotDraft(goal, place);
    writeSnapshot(draft, change(draft.bound), entry);
    return draft.file.text;
  };
  try {
    return attempt(() => snapshot);
  } catch (error) {
    const { criteria } = snapshot;
    if (!(error instanceof Unwritable) || !entry.transition || !criteria) throw error;
    return attempt(({ value }) => ({
      ...snapshot,
      criteria: value.criteria.map((old) => ({ ...old, status: (findById(criteria, old.id) ?? old).status })),
    }));
  }
}

function edit(record: RecordText, change: Edit, place: Place): NewText {
  const { goal, tasks, history } = change.layout ? convert(record, place) : record;
  const draft = tasks && tasksDraft(tasks);
  if (change.tasks?.length) {
    if (!draft) throw new Unwritable('A task');
    writeTasks(draft, change.tasks);
  }
  return {
    goal: editSnapshot(goal, change, place),
    tasks: draft && draft.file.text !== record.tasks?.text ? draft.file.text : null,
    appended: entryText(endOfHistory(history, record.past), change.entry),
  };
}

function refusal({ message: what }: Unwritable, { goal, tasks }: RecordText, change: Edit, place: Place): Unmet {
  const standard =
    isStandardSnapshot(snapshotDraft(goal, place).bound) && (!tasks || isStandardTasks(tasksDraft(tasks).bound));
  if (standard || change.layout) {
    return {
      code: 'unwritable',
      message: `${what} would not read back as it was meant, so nothing was written.`,
      remedy: 'Word it differently, or make the change in the file itself.',
    };
  }
  return {
    code: 'needs-conversion',
    message: `${what} has no place in this record's layout.`,
    remedy: 'Convert the goal to the standard layout, then try again.',
    step: { label: 'Convert to Standard Layout', action: 'convert' },
  };
}

/** The new text of a record. Whatever is returned has been read back and says what `change` means. */
export function writeEdit(record: RecordText, change: Edit, place: Place): Written {
  try {
    const { layout } = change;
    const text =
      typeof layout === 'object' ? create(record, layout.create, change, place) : edit(record, change, place);
    return { ok: true, ...text };
  } catch (error) {
    if (!(error instanceof Unwritable)) throw error;
    return { ok: false, unmet: refusal(error, record, change, place) };
  }
}
