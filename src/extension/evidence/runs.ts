import * as vscode from 'vscode';
import {
  criteriaToRecheck,
  type Goal,
  loadGoal,
  type Outcome,
  recheck,
  type Rechecked,
  refusalToRun,
  type Request,
  runCriterion,
  timeLimit,
} from '../../record';
import { failure } from '../commands/dialogs';
import { notify } from '../notify';
import { plainText } from '../plain-text';
import type { Services } from '../services';
import { settings } from '../workspace';
import { consentTo, isKnown, remember } from './consent';
import { inTerminal } from './terminal';

/** Settings are typed by hand, so one that is no time limit leaves the default. */
const timeLimitFor = ({ place }: Goal): number | undefined =>
  timeLimit().safeParse(settings(vscode.Uri.file(place.root)).get('runTimeLimit')).data;

/**
 * Carries out a `verify` that names a command. `isOwn` says that the caller gave the command, where it otherwise
 * comes from the record. Undefined when the person declines or cancels.
 */
export async function runInTerminal(
  { context, goals }: Services,
  goal: Goal,
  given: Request,
  isOwn: boolean,
): Promise<Outcome | undefined> {
  const input = { timeout: timeLimitFor(goal), ...(given.input as { criterion: string; run: string }) };
  const request = { ...given, input };
  const refused = await refusalToRun(goal.place, request);
  if (refused) return refused;
  const { criterion } = input;
  const command = { id: criterion, command: input.run.trim() };
  if (isOwn) await remember(context.workspaceState, goal, command);
  if (!(await consentTo(context.workspaceState, goal, [command]))) return undefined;

  const outcome = await inTerminal(goal, async (watcher) => {
    const result = await runCriterion(goal.place, request, watcher);
    const end = result.ok ? result.run : { passed: false, failure: result };
    watcher.onEnd({ criterion, command: command.command, notices: [], ...end });
    return result;
  });
  await goals.refresh(goal.place.folder);
  return outcome && !outcome.ok && outcome.kind === 'canceled' ? undefined : outcome;
}

function summaryOf(goal: Goal, results: Rechecked[]): string {
  const faults = results.flatMap(({ criterion, passed, outcome, failure: refused }) => {
    if (refused) return refused.unmet.map(({ message }) => `${criterion}: ${message}`)[0] ?? refused.message;
    return passed ? [] : `${criterion} failed: ${outcome}.`;
  });
  const frozen = goal.state === 'satisfied' ? ['The goal is satisfied, so nothing was recorded.'] : [];
  return [`${goal.id}: ${results.length - faults.length} of ${results.length} passed.`, ...faults, ...frozen].join(' ');
}

/** Without `interactive`, it runs only commands that the person has already seen. */
export async function recheckAll(
  services: Services,
  seen: Goal,
  interactive: boolean,
): Promise<Rechecked[] | Outcome | undefined> {
  const { workspaceState } = services.context;
  const goal = await loadGoal(seen.place);
  const commands = criteriaToRecheck(goal, true);
  if (commands.length === 0) {
    const message = `No criterion of ${goal.id} has a command. Choose "Run a command" on one.`;
    return interactive ? void vscode.window.showInformationMessage(plainText(message)) : [];
  }
  if (!interactive && !commands.every((each) => isKnown(workspaceState, goal, each)))
    return failure('refused', 'The person has not seen these commands yet.');
  if (!(await consentTo(workspaceState, goal, commands))) return undefined;

  const options = { actor: { channel: 'editor', direct: true } as const, all: true, timeout: timeLimitFor(goal) };
  const results = await inTerminal(goal, (watcher) => recheck(goal, options, watcher));
  await services.goals.refresh(goal.place.folder);
  const wasCanceled = results?.some((result) => result.failure?.kind === 'canceled');
  if (results && interactive && !wasCanceled) notify({ slot: goal.place.folder, message: summaryOf(goal, results) });
  return results;
}
