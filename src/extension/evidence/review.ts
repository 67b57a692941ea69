import * as vscode from 'vscode';
import {
  availableActions,
  Contents,
  describeFiles,
  type Goal,
  lastVerdictOnWork,
  loadGoal,
  type Review,
  type ReviewedFile,
  reviewedText,
  reviewOf,
  type Unseen,
  workPlaceOf,
} from '../../record';
import { render } from '../../report/lines';
import { reviewLines } from '../../report/review-view';
import { notify, withdraw } from '../notify';
import { plainText } from '../plain-text';
import type { Services } from '../services';
import { reviewScheme } from './scheme';

type Input = Record<string, unknown>;

/** The editor loads every file of a multi-file diff. The summary lists the rest. */
const mostFiles = 300;

/** By goal folder: the id of the review that the person was last shown. */
const shownIds = new Map<string, string>();
const summaries = new Map<string, string>();

/** The text behind one of our addresses. A stored side names its goal and git's id, so that it outlasts a reload. */
export async function textAt({ goals }: Services, uri: vscode.Uri): Promise<string> {
  const query = new URLSearchParams(Buffer.from(uri.query, 'base64url').toString());
  const [folder, id, path] = ['goal', 'id', 'path'].map((name) => query.get(name) ?? '') as [string, string, string];
  if (!id) return summaries.get(folder) ?? 'Run "Goals: Review Goal" again to see the summary.';
  await goals.whenLoaded();
  const goal = goals.get(folder);
  const bytes = goal && (await reviewedText(workPlaceOf(goal).workspace, id, path));
  if (!bytes) throw new Error('Git no longer has this version of the file.');
  return new TextDecoder().decode(bytes);
}

const addressOf = (path: string, query: Record<string, string>): vscode.Uri =>
  vscode.Uri.from({
    scheme: reviewScheme,
    path,
    query: Buffer.from(`${new URLSearchParams(query)}`).toString('base64url'),
  });

function sidesOf(goal: Goal, { checkout, end }: Review, file: ReviewedFile): (vscode.Uri | undefined)[] {
  const onDisk = (path: string): vscode.Uri => vscode.Uri.joinPath(vscode.Uri.file(checkout), path);
  const { path, from = path, before, after } = file;
  const stored = (name: string, id?: string): vscode.Uri | undefined =>
    id ? addressOf(onDisk(name).path, { goal: goal.place.folder, id, path: name }) : undefined;
  const later = after && end !== 'approval' ? onDisk(path) : stored(path, after);
  return [onDisk(path), stored(from, before), later];
}

const titleOf = (goal: Goal): string => plainText(`Review: ${goal.id}`, 80);

/** The stable API describes a tab of several diffs by its label alone, to which the editor adds a count. */
const tabsOf = (goal: Goal): vscode.Tab[] =>
  vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ label }) => `${label} `.startsWith(`${titleOf(goal)} `));

async function openDiff(goal: Goal, review: Review | Unseen): Promise<void> {
  const { folder } = goal.place;
  summaries.set(folder, render(reviewLines({ goal, review })));
  // The editor keeps the text of an address that it has loaded. It wraps Markdown to fit its half of the diff.
  const summary = addressOf('/Summary.md', { goal: folder, at: String(Date.now()) });
  if ('unseen' in review) return void (await vscode.window.showTextDocument(summary));
  const files = review.files
    .filter(({ lines, submodule }) => lines && !submodule)
    .toSorted((a, b) => Number(b.outsideScope) - Number(a.outsideScope))
    .slice(0, mostFiles);
  await vscode.window.tabGroups.close(tabsOf(goal));
  const resources = [[summary, undefined, summary], ...files.map((file) => sidesOf(goal, review, file))];
  await vscode.commands.executeCommand('vscode.changes', titleOf(goal), resources);
  shownIds.set(folder, review.id);
}

/** A dialog would block the diff, so the way on is a notice, which stays for as long as the diff is open. */
function offerVerdict({ goals }: Services, goal: Goal, review: Review, input: Input, lead: string): void {
  const { folder } = goal.place;
  const slot = `review ${folder}`;
  const outside = review.files.filter(({ outsideScope }) => outsideScope).map(({ name }) => name);
  const flagged = outside.length > 0 ? ` (${outside.slice(0, 3).join(', ')}${outside.length > 3 ? ', …' : ''})` : '';
  const owner = input.owner ?? (goal.approvals.length === 1 ? goal.approvals[0]?.owner : undefined);
  const verdict = (label: string, action: string, given: Input): { label: string; run(): unknown } => ({
    label,
    run: () =>
      vscode.commands.executeCommand(`mosaicGoals.${action}`, {
        goal: folder,
        input: { ...given, ...(owner !== undefined && { owner }) },
      }),
  });
  const mayJudge = (each?: Goal): boolean => each !== undefined && availableActions(each).includes('approve');
  if (!mayJudge(goal)) return;
  const verdicts = (each?: Goal): string => JSON.stringify(each?.approvals.map(({ location }) => location));
  notify({
    slot,
    message: `${lead}${goal.id}: ${describeFiles(review)}${flagged}.`,
    buttons: [verdict('Approve…', 'approve', input), verdict('Reject…', 'reject', {})],
    urgent: true,
    isTrue: () => mayJudge(goals.get(folder)) && verdicts(goals.get(folder)) === verdicts(goal),
  });
  const listener = vscode.window.tabGroups.onDidChangeTabs(() => {
    if (tabsOf(goal).length > 0) return;
    listener.dispose();
    withdraw(slot);
  });
}

/** Undefined when the person dismisses the question. */
async function askRange(goal: Goal): Promise<{ sinceVerdict: boolean } | undefined> {
  const last = lastVerdictOnWork(goal.history);
  const isStale = last && goal.approvals.some(({ status }) => status === 'stale');
  if (last?.verdict !== 'reject' && !isStale) return { sinceVerdict: false };
  const items = [
    { label: `What changed since the ${last?.verdict === 'reject' ? 'rejection' : 'approval'}`, sinceVerdict: true },
    { label: 'All that the goal changed', sinceVerdict: false },
  ];
  return vscode.window.showQuickPick(items, { title: titleOf(goal), placeHolder: 'Which changes?' });
}

const whileReading = <T>(work: () => Promise<T>): Thenable<T> =>
  vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: 'Reading the changes' }, work);

/** `input` is that of an approval which waits for this review. */
export async function openReview(services: Services, seen: Goal, input: Input = {}, lead = ''): Promise<void> {
  const range = await askRange(seen);
  if (!range) return;
  const contents = new Contents();
  const [goal, review] = await whileReading(() =>
    Promise.all([loadGoal(seen.place, { contents }), reviewOf(seen, { sinceVerdict: range.sinceVerdict, contents })]),
  );
  await openDiff(goal, review);
  if (!('unseen' in review)) offerVerdict(services, goal, review, input, lead);
}

/**
 * Gives the approval's input, tied to the work that the person has reviewed. If they have yet to see it as it is now,
 * this opens the review instead, which leads back here.
 */
export async function afterReview(services: Services, goal: Goal, input: Input): Promise<Input | undefined> {
  const review = await whileReading(() => reviewOf(goal));
  if ('unseen' in review) return input;
  const shown = shownIds.get(goal.place.folder);
  if (shown === review.id || review.files.length === 0) return { ...input, reviewed: review.id };
  await openReview(
    services,
    goal,
    input,
    shown ? 'The work changed after you looked. ' : 'Review before you approve. ',
  );
  return undefined;
}
