import { actions } from '../../actions';
import { toEdit } from '../../actions/decide';
import { pausedBy } from '../../actions/stopping';
import { heldState } from '../../checks/holds';
import { markDiscarded } from '../../checks/reconciliation';
import { readHistory, readSnapshot, writeEdit } from '../../format';
import { hasMarkers, splitMarkers } from '../../merge/markers';
import { endOfLine } from '../../merge/side';
import type { Edit } from '../../model/change';
import type { Goal } from '../../model/goal';
import { isWorking } from '../../model/states';
import type { Sources } from '../read/sources';
import type { Request } from '../write/outcome';

/**
 * Stopping always works. While GOAL.md or the history has conflict markers, a pause is one entry at the end of the
 * history, below the markers, where it outlasts either choice of side. Nothing for any other request or record.
 */
export function pauseInConflict(
  { place, files }: Sources,
  goal: Goal,
  { action, input, actor }: Request,
): { edit: Edit; appended: string } | undefined {
  const [snapshotText = '', historyText = ''] = [files.goal.text, files.history.text];
  if (action !== 'pause' || !(hasMarkers(snapshotText) || hasMarkers(historyText))) return undefined;
  const parsed = actions.pause.input().safeParse(input);
  const [snapshots, histories] = [snapshotText, historyText].map(splitMarkers);
  if (!parsed.success || !snapshots || !histories) return undefined;

  const record = {
    goal: { file: files.goal.file, text: snapshots.ours },
    tasks: null,
    history: { file: files.history.file, text: histories.ours },
  };
  const { snapshot } = readSnapshot(record.goal, place.name);
  const history = markDiscarded(readHistory(record.history).entries);
  const theirs = readHistory({ ...record.history, text: histories.theirs }).entries;
  const state = heldState(snapshot.state, history);
  if (state === 'canceled') return undefined;
  const revision = theirs.reduce((most, each) => Math.max(most, each.revision ?? 0), snapshot.revision ?? 0);
  const reason = (parsed.data.reason as string | undefined) ?? pausedBy(actor.agent);
  const transition = { from: isWorking(state) ? state : 'active', to: 'paused' } as const;
  const context = { actor, now: new Date(), place: goal.place };
  const change = { entry: { reason, transition }, snapshot: { state: transition.to, stateReason: reason } };
  const edit = toEdit('pause', { history, revision }, {}, context, change);
  const written = writeEdit(record, edit, place);
  if (!written.ok) return undefined;
  return { edit, appended: (historyText.endsWith('\n') ? '' : endOfLine(historyText)) + written.appended };
}
