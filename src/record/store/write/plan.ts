import { actions, decide } from '../../actions';
import { writeEdit } from '../../format';
import { limits } from '../../model/fields';
import type { Edit } from '../../model/change';
import type { Goal } from '../../model/goal';
import { replacedRoles } from '../journal';
import { observe } from '../content/observe';
import { detailsAcross, noticesAcross, recordedPlace } from '../copies/across';
import { pauseInConflict } from '../merge/pause';
import { type Content, limitText, withBytes } from '../read/content';
import type { RecordFiles } from '../read/record-files';
import type { Parser, Sources } from '../read/sources';
import type { Target, Writes } from './commit';
import { cannot, refusal, type Request, Stop } from './outcome';

/** A decided change as text, ready to be shown or committed. */
export interface Plan {
  /** Of the record that it was made from. */
  fingerprint: string;
  edit: Edit;
  writes: Writes;
  notices: string[];
  byUser: boolean;
}

export function requireExpected(goal: Goal, { action, expectRevision, expectFingerprint }: Request): void {
  if (actions[action].ignoresRevision) return;
  const advice = 'Nothing was changed. Look at it again, and retry.';
  if (expectRevision !== undefined && expectRevision !== goal.revision)
    throw new Stop(
      'conflict',
      `${goal.id} is at revision ${goal.revision ?? 'unknown'}, not ${expectRevision}. ${advice}`,
    );
  if (expectFingerprint !== undefined && expectFingerprint !== goal.fingerprint)
    throw new Stop('conflict', `${goal.id} was edited in the meantime. ${advice}`);
}

/** Text that could not be read is never written over, and nothing is written that could not be read back. */
export function targetOf(content: Content, newSize: number, headline: string): Target {
  const { real, bytes, text, problem, role, file } = content;
  if (real === undefined || bytes === undefined || text === undefined)
    throw refusal(headline, {
      code: problem?.code ?? 'file-unreadable',
      message: problem?.message ?? `${file} cannot be read.`,
      remedy: 'Repair the file, then try again.',
    });
  if (newSize > limits.bytes[role])
    throw refusal(headline, {
      code: 'limit-exceeded',
      message: `${file} would be larger than the limit of ${limitText(role)}.`,
      remedy: 'Keep long text in a file of its own, and point to it.',
    });
  return { ...content, real, bytes, text };
}

function emptied({ goal, tasks, history }: RecordFiles): RecordFiles {
  const empty = (content: Content): Content => withBytes(content, Buffer.alloc(0));
  return { goal: empty(goal), tasks: tasks && empty(tasks), history: empty(history) };
}

/** Decides a request and turns it into text, without writing. `goal` is absent for `create`. */
export async function plan(sources: Sources, parser: Parser, goal: Goal | undefined, request: Request): Promise<Plan> {
  const { fingerprint } = sources;
  const place = goal?.place ?? sources.place;
  const files = goal ? sources.files : emptied(sources.files);
  const { action, input, actor } = request;
  const remarks = goal ? noticesAcross(goal, request) : [];
  const stopgap = goal && pauseInConflict(sources, goal, request);
  if (stopgap) {
    const { edit, appended } = stopgap;
    const writes = { replaced: [], history: targetOf(files.history, 0, cannot(request, place)), appended };
    const notices = ['The record is still in conflict. Merge the goal, which keeps this pause.'];
    return { fingerprint, edit, writes, notices, byUser: false };
  }
  const seen = await observe(goal ?? { place, recordedWorkspace: '' }, sources.files, goal, request);

  const decision = decide(action, goal, input, { actor, now: new Date(), place, ...seen });
  if (!decision.ok) throw new Stop(decision.kind, decision.message, decision.unmet);

  const { edit, byUser } = decision;
  if (goal) Object.assign(edit.entry.details, detailsAcross(goal, files));
  const writes = writesOf({ place: goal ? place : recordedPlace(place), files }, parser, edit, cannot(request, place));
  return { fingerprint, edit, writes, notices: [...decision.notices, ...remarks], byUser };
}

/** A decided change as the new text of these files. */
export function writesOf(
  { place, files }: Pick<Sources, 'place' | 'files'>,
  parser: Parser,
  edit: Edit,
  headline: string,
): Writes {
  for (const content of [files.goal, files.history]) targetOf(content, 0, headline);
  const textOf = ({ file, text = '' }: Content): { file: string; text: string } => ({ file, text });
  const tasks = files.tasks?.text === undefined ? null : textOf(files.tasks);
  const record = {
    goal: textOf(files.goal),
    tasks,
    history: textOf(files.history),
    past: parser.history(files.history),
  };
  const written = writeEdit(record, edit, place);
  if (!written.ok) throw refusal(headline, written.unmet);

  const replaced = replacedRoles.flatMap((role) => {
    const [content, text] = [files[role], written[role]];
    if (!content || text === null) return [];
    return { role, text, target: targetOf(content, Buffer.byteLength(text), headline) };
  });
  const { appended } = written;
  const history = targetOf(files.history, (files.history.bytes?.length ?? 0) + Buffer.byteLength(appended), headline);
  return { replaced, history, appended };
}
