import * as vscode from 'vscode';
import { type ActionName, actionNames, actions, type Goal, type Outcome } from '../../record';
import { chooseGoal, type CommandArgument, type GoalArgument, goalsNamed, optionsOf } from '../choose-goal';
import { contextKey } from '../context-key';
import { editorCommands } from '../declarations';
import { registerNewGoalForm } from '../new-goal';
import { hasRewrittenHistory, type Overview } from '../overview';
import { chooseStep } from '../run-step';
import type { Services } from '../services';
import { archive, goToArchived, unarchive } from './archive';
import { createGoal } from './create';
import { confirm, failure, refuseInRestrictedMode } from './dialogs';
import { registerDiffs } from './diff';
import { trackEditBases } from './edit-bases';
import { merge } from './merge';
import { copyResumePrompt } from './notices';
import { pauseAll } from './pause-all';
import { Run } from './run';

/** On the row of T4, **Add or Change Task** offers that task's own steps, such as "Mark done". */
async function optionsFromRow(name: ActionName, options: GoalArgument): Promise<GoalArgument | undefined> {
  const steps = (options.steps ?? []).filter(({ action }) => action === name);
  const step = await chooseStep(steps, actions[name].title);
  return steps.length === 0 ? options : step && { input: step.input, ask: step.ask };
}

async function runAction(
  services: Services,
  overview: Overview,
  name: ActionName,
  argument: CommandArgument,
): Promise<Outcome | undefined> {
  const given = optionsOf(argument);
  const interactive = given.interactive !== false;
  const restricted = refuseInRestrictedMode(interactive);
  if (restricted) return restricted;

  if (!interactive) {
    const [goal, ...others] = (await goalsNamed(services, argument)) ?? [];
    if (!goal || others.length > 0) return failure('invalid', 'Name exactly one goal, by its id or its folder.');
    return new Run(services, name, goal.place, goal, given).quietly();
  }
  const applies = ({ place }: Goal): boolean => overview.summaries.get(place.folder)?.commands.includes(name) ?? false;
  const goal = await chooseGoal(services, argument, actions[name].title, applies);
  const options = goal && (await optionsFromRow(name, given));
  return goal && options && new Run(services, name, goal.place, goal, options).interactively();
}

async function acceptHistory(services: Services, argument: CommandArgument): Promise<void> {
  const { interactive = true } = optionsOf(argument);
  if (refuseInRestrictedMode(interactive)) return;
  const goal = await chooseGoal(services, argument, 'Accept Rewritten History', hasRewrittenHistory);
  if (!goal) return;
  const detail =
    'Entries were changed or removed while this window watched. Accept that if you expected it, as after a git ' +
    "reset. Otherwise restore the file from git or the editor's local history. Accepting changes no file.";
  if (interactive && !(await confirm(`Accept the history of ${goal.id} as it is now?`, detail, 'Accept'))) return;
  await services.goals.acceptHistory(goal.place.folder);
}

/** Hides the commands that apply to no goal. It names those to hide, so that all show until the goals are read. */
function trimPalette({ context, goals }: Services, overview: Overview): void {
  const setUnavailable = contextKey<string>('unavailable');
  const counts = new Map([...actionNames, ...Object.keys(editorCommands)].map((name) => [name, 0]));
  const count = (names: string[] = [], by: number): void =>
    names.forEach((name) => counts.set(name, (counts.get(name) ?? 0) + by));
  const publish = (): void => {
    if (goals.progress.loaded < goals.progress.total) return;
    setUnavailable([...counts].flatMap(([name, goalCount]) => (goalCount === 0 ? name : [])).join(' '));
  };
  context.subscriptions.push(
    overview.onChange((change) => {
      for (const { before, after } of change.goals) {
        count(before?.commands, -1);
        count(after?.commands, 1);
      }
      void goals.whenLoaded().then(publish);
    }),
  );
  void goals.whenLoaded().then(publish);
}

export function registerCommands(services: Services, overview: Overview): void {
  const register = (name: string, run: (argument: CommandArgument) => unknown): void =>
    void services.context.subscriptions.push(vscode.commands.registerCommand(`mosaicGoals.${name}`, run));

  const showForm = registerNewGoalForm(services);
  for (const name of actionNames) {
    register(name, (argument) =>
      name === 'create'
        ? createGoal(services, optionsOf(argument), showForm)
        : runAction(services, overview, name, argument),
    );
  }
  register('pauseAll', (argument) => pauseAll(services, optionsOf(argument)));
  register('merge', (argument) => merge(services, argument));
  register('archive', (argument) => archive(services, argument));
  register('unarchive', (argument) => unarchive(services, argument));
  register('goToArchived', () => goToArchived(services));
  register('acceptHistory', (argument) => acceptHistory(services, argument));
  register('copyResumePrompt', async (argument) => {
    const goal = await chooseGoal(services, argument, 'Copy Resume Prompt');
    if (goal) await copyResumePrompt(goal);
  });
  registerDiffs(services);
  trackEditBases(services);
  trimPalette(services, overview);
}
