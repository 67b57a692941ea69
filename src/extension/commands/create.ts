import { basename, dirname, isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import { actions, type Goal, type Outcome, type Place, similarGoals } from '../../record';
import { standingOf, standings } from '../appearance';
import type { GoalArgument } from '../choose-goal';
import { absolutePathOf, freePlaceIn, type Home, homes, placeIn, suggestId } from '../new-goal/homes';
import { plainText } from '../plain-text';
import type { Services } from '../services';
import { failure, refuseInRestrictedMode } from './dialogs';
import { Run } from './run';

const { title } = actions.create;

async function askPlace(home: Home, objective: string): Promise<Place | undefined> {
  const faultIn = (id: string): string | undefined => {
    const place = freePlaceIn(home, id.trim());
    return 'error' in place ? plainText(place.error) : undefined;
  };
  const prompt = 'A short id, which names the goal’s folder';
  const options = { title, prompt, value: suggestId(objective), ignoreFocusOut: true, validateInput: faultIn };
  const id = await vscode.window.showInputBox(options);
  const place = id === undefined ? undefined : placeIn(home, id.trim());
  return place && 'error' in place ? undefined : place;
}

const openGoal = (place: Place): Thenable<unknown> =>
  vscode.commands.executeCommand('mosaicGoals.openGoal', { goal: place.folder });

/** Returns whether the person still wants a new goal. */
async function showSimilar(similar: Goal[]): Promise<boolean> {
  const items = [
    ...similar.slice(0, 10).map((goal) => ({
      goal,
      label: plainText(`Open ${goal.id}`),
      description: standings[standingOf(goal)].title,
      detail: plainText(goal.objective, 200),
      iconPath: standings[standingOf(goal)].icon,
    })),
    { goal: undefined, label: 'Create a new goal anyway', iconPath: new vscode.ThemeIcon(actions.create.icon) },
  ];
  const options = { title, placeHolder: 'A similar goal exists already', ignoreFocusOut: true };
  const picked = await vscode.window.showQuickPick(items, options);
  if (picked?.goal) await openGoal(picked.goal.place);
  return picked !== undefined && !picked.goal;
}

function createQuietly(services: Services, options: GoalArgument): Promise<Outcome> | Outcome {
  const { goal = '' } = options;
  const holds = (home: Home): boolean => absolutePathOf(home) === dirname(goal);
  const [home, ...others] = isAbsolute(goal) ? homes().filter(holds) : homes();
  if (!home || others.length > 0)
    return failure('invalid', 'Name the new goal by its absolute folder in a goals folder.');
  const place = placeIn(home, isAbsolute(goal) ? basename(goal) : goal);
  return 'error' in place
    ? failure('invalid', place.error)
    : new Run(services, 'create', place, undefined, options).quietly();
}

/** A person gets the form. A caller that brings input is asked only for the rest, and gets the outcome. */
export async function createGoal(
  services: Services,
  options: GoalArgument,
  showForm: () => Promise<void>,
): Promise<Outcome | undefined> {
  const restricted = refuseInRestrictedMode(options.interactive !== false);
  if (restricted) return restricted;
  if (options.interactive === false) return createQuietly(services, options);
  const all = homes();
  if (all.length === 0) return void vscode.window.showInformationMessage('Open a folder to create a goal in it.');
  if (options.input === undefined) return void (await showForm());
  const items = all.map((home) => ({ ...home, label: plainText(home.folder.name), description: plainText(home.path) }));
  const where = { title, placeHolder: 'Where should the goal be kept?', matchOnDescription: true };
  const home = all.length === 1 ? all[0] : await vscode.window.showQuickPick(items, where);
  if (!home) return undefined;

  // The id is suggested from the objective, so the run starts before its place is known.
  const provisional = placeIn(home, 'new-goal');
  if ('error' in provisional) return void vscode.window.showWarningMessage(plainText(provisional.error));
  const run = new Run(services, 'create', provisional, undefined, options);
  if (!(await run.askQuestions(() => 'objective' in run.input))) return undefined;
  const objective = String(run.input.objective);
  const place = await askPlace(home, objective);
  if (!place) return undefined;
  run.place = place;

  await services.goals.whenLoaded();
  const similar = similarGoals(services.goals.goals, place.name, objective);
  if (similar.length > 0 && !(await showSimilar(similar))) return undefined;
  const outcome = await run.interactively();
  if (outcome?.ok) await openGoal(place);
  return outcome;
}
