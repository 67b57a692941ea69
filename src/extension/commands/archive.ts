import * as vscode from 'vscode';
import {
  archiveGoal,
  findArchived,
  type Goal,
  isArchivable,
  loadGoal,
  type Outcome,
  unarchiveGoal,
} from '../../record';
import { chooseGoal, type CommandArgument, goalsNamed, optionsOf, pickGoal } from '../choose-goal';
import { notify } from '../notify';
import { runStep } from '../run-step';
import type { Services } from '../services';
import { foldersOnDisk, goalFoldersOf } from '../workspace';
import { failure, refuseInRestrictedMode } from './dialogs';
import { showFailure } from './show-failure';
import { offerToSave, unsavedFiles } from './unsaved';

/** Read from disk, because the tree has them only while it shows them. */
async function archivedGoals(name?: string): Promise<Goal[]> {
  const places = foldersOnDisk().flatMap((folder) => findArchived(folder.uri.fsPath, goalFoldersOf(folder)));
  const goals: Goal[] = [];
  for (const place of places)
    if ([undefined, place.name, place.folder].includes(name)) goals.push(await loadGoal(place));
  return goals;
}

async function pickArchived(title: string, name?: string): Promise<Goal | undefined> {
  const goals = await archivedGoals(name);
  if (goals.length === 0)
    return void vscode.window.showInformationMessage(`${name ? 'That goal is not' : 'No goal is'} archived.`);
  return name && goals.length === 1 ? goals[0] : pickGoal(goals, title);
}

async function moveGoal(
  services: Services,
  name: 'archive' | 'unarchive',
  argument: CommandArgument,
): Promise<Outcome | undefined> {
  const { interactive = true, goal: named, expectRevision } = optionsOf(argument);
  const restricted = refuseInRestrictedMode(interactive);
  if (restricted) return restricted;
  let goal: Goal | undefined;
  if (interactive) {
    goal = await (name === 'archive'
      ? chooseGoal(services, argument, 'Archive Goal', isArchivable)
      : pickArchived('Unarchive Goal', named));
    const unsaved = goal ? unsavedFiles([goal]) : [];
    if (!goal || (unsaved.length > 0 && !(await offerToSave(unsaved)))) return undefined;
  } else {
    const found = name === 'archive' ? await goalsNamed(services, argument) : await archivedGoals(named ?? '');
    goal = found?.length === 1 ? found[0] : undefined;
    if (!goal) return failure('invalid', 'Name exactly one goal, by its id or its folder.');
    if (unsavedFiles([goal]).length > 0) return failure('refused', 'The goal has unsaved edits.');
  }

  const move = name === 'archive' ? archiveGoal : unarchiveGoal;
  const outcome = await move(goal.place, { actor: { channel: 'editor', direct: true }, expectRevision });
  if (!outcome.ok) {
    const step = interactive ? await showFailure(`${goal.id} was not ${name}d.`, outcome) : undefined;
    if (step) await runStep(goal, step);
    return outcome;
  }
  const { folder } = outcome.goal.place;
  for (const each of [goal.place.folder, folder]) await services.goals.refresh(each);
  const undo = `mosaicGoals.${name === 'archive' ? 'unarchive' : 'archive'}`;
  if (interactive)
    notify({
      slot: goal.id,
      message: [`${goal.id} is ${name === 'archive' ? 'archived' : 'back in the list'}.`, ...outcome.notices].join(' '),
      buttons: [{ label: 'Undo', run: () => vscode.commands.executeCommand(undo, { goal: folder }) }],
      isTrue: () => !services.goals.get(goal.place.folder),
    });
  return outcome;
}

export const archive = (services: Services, argument: CommandArgument): Promise<Outcome | undefined> =>
  moveGoal(services, 'archive', argument);

export const unarchive = (services: Services, argument: CommandArgument): Promise<Outcome | undefined> =>
  moveGoal(services, 'unarchive', argument);

/** Searches the archive by id and objective, and opens the goal that the person picks. */
export async function goToArchived(services: Services): Promise<void> {
  const goal = await pickArchived('Go to Archived Goal');
  if (!goal) return;
  await vscode.commands.executeCommand('mosaicGoals.showArchived');
  await services.goals.refresh(goal.place.folder);
  await vscode.commands.executeCommand('mosaicGoals.openGoal', { goal: goal.place.folder });
}
