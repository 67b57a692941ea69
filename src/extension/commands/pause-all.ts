import * as vscode from 'vscode';
import { needsPause, needsRecovery, type Outcome, pauseAll as pauseEach, type PauseAll } from '../../record';
import type { GoalArgument } from '../choose-goal';
import { notify } from '../notify';
import { counted, plainText } from '../plain-text';
import type { Services } from '../services';
import { choose, confirm, refuseInRestrictedMode } from './dialogs';
import { actor } from './run';
import { describeUnsaved, unsavedFiles } from './unsaved';

const mostNamed = 12;
const stopsNoAgent = 'A pause does not stop an agent that is running: it holds once the agent reads the record.';

function named(goals: { id: string }[]): string {
  const ids = goals.slice(0, mostNamed).map(({ id }) => id);
  return ids.join(', ') + (goals.length > mostNamed ? ` and ${goals.length - mostNamed} more` : '');
}

async function confirmPauseAll({ goals, inView }: Services): Promise<boolean> {
  const active = goals.goals.filter(needsPause);
  if (active.length === 0) {
    notify({ slot: 'pauseAll', message: 'No goal is active.' });
    return false;
  }
  const unsaved = unsavedFiles(active);
  const detail = [
    named(active),
    inView.filtered && 'The filter is ignored: this pauses the goals that it hides too.',
    stopsNoAgent,
    unsaved.length > 0 && `${describeUnsaved(unsaved)} They stay in the editor, unsaved.`,
  ];
  return confirm(`Pause ${counted(active.length, 'active goal')}?`, detail.filter(Boolean).join('\n\n'), 'Pause All');
}

export async function pauseAll(
  services: Services,
  { interactive = true, input }: GoalArgument,
): Promise<Outcome[] | undefined> {
  const { goals, log } = services;
  const restricted = refuseInRestrictedMode(interactive);
  if (restricted) return [restricted];
  await goals.whenLoaded();
  if (interactive && !(await confirmPauseAll(services))) return undefined;

  // A goal may have been created, or have woken, while the person read the question.
  await goals.rescan();
  const places = goals.goals.map(({ place }) => place);
  const location = vscode.ProgressLocation[interactive && places.length > 50 ? 'Notification' : 'Window'];
  const result = await vscode.window.withProgress({ location, title: 'Pausing goals' }, (progress) =>
    pauseEach(places, { actor, input, onEach: () => progress.report({ increment: 100 / places.length }) }),
  );
  for (const { place, revision } of result.paused) {
    log.info(plainText(`pause ${place.path}: revision ${revision}`));
    await goals.refresh(place.folder);
  }
  for (const { place, why } of result.notPaused) log.info(plainText(`pause ${place.path}: not paused. ${why}`));
  if (interactive) void report(services, result);
  return result.outcomes;
}

async function report({ goals, log }: Services, { paused, notPaused }: PauseAll): Promise<void> {
  const damaged = paused.filter(needsRecovery);
  const toRecover = damaged.length > 0 ? ` Paused, but in need of recovery: ${named(damaged)}.` : '';
  const done = `Paused ${counted(paused.length, 'goal')}.${toRecover}`;
  const showLog = { label: 'Show Log', run: () => log.show() };
  const failed = notPaused.filter(({ failed }) => failed);
  if (failed.length > 0) {
    // Someone who believes that all is paused walks away, so this must not be missed.
    const lines = [...failed, ...notPaused.filter(({ failed }) => !failed)].map(({ id, why }) => `• ${id}: ${why}`);
    const heading = `${counted(failed.length, 'goal')} could not be paused.`;
    return (await choose(heading, [`${done} Not paused:`, '', ...lines].join('\n'), [showLog]))?.run();
  }
  const resting = notPaused.length > 0 ? ` Not paused, being waiting or blocked: ${named(notPaused)}.` : '';
  notify({
    slot: 'pauseAll',
    message: `${done} Work that had started may still be running.${resting}`,
    buttons: notPaused.length > mostNamed ? [showLog] : [],
    isTrue: () => paused.every(({ place }) => goals.get(place.folder)?.state === 'paused'),
  });
}
