import * as vscode from 'vscode';
import { type Goal, type Step, stepsFor } from '../../record';
import { chooseGoal, type CommandArgument, optionsOf } from '../choose-goal';
import { refuseInRestrictedMode } from '../commands/dialogs';
import { plainText } from '../plain-text';
import { runStep } from '../run-step';
import type { Services } from '../services';
import { followCheckouts } from './follow';
import { reviewScheme } from './scheme';
import { closeTerminals } from './terminal';

const isRunStep = ({ action, input, ask }: Step): boolean =>
  action === 'verify' && (input?.run !== undefined || (ask?.includes('run') ?? false));

const runnable = (goal: Goal): (vscode.QuickPickItem & { step: Step })[] =>
  goal.criteria.flatMap(({ id, check, command }) => {
    const step = stepsFor(goal, { kind: 'criterion', id }).find(isRunStep);
    return step
      ? { label: plainText(`${id} ${check}`, 200), detail: plainText(command ?? 'No command yet', 200), step }
      : [];
  });

async function runCriterion(services: Services, argument: CommandArgument): Promise<unknown> {
  const title = 'Run Criterion';
  const goal = await chooseGoal(services, argument, title, (each) => runnable(each).length > 0);
  if (!goal) return undefined;
  const step =
    optionsOf(argument).steps?.find(isRunStep) ??
    (await vscode.window.showQuickPick(runnable(goal), { title, placeHolder: 'Which criterion?' }))?.step;
  return step && runStep(goal, step);
}

async function recheck(services: Services, argument: CommandArgument): Promise<unknown> {
  const hasCommands = ({ criteria }: Goal): boolean => criteria.some(({ command }) => command !== undefined);
  const goal = await chooseGoal(services, argument, 'Recheck All', hasCommands);
  return goal && (await import('./runs')).recheckAll(services, goal, optionsOf(argument).interactive !== false);
}

async function review(services: Services, argument: CommandArgument): Promise<unknown> {
  const goal = await chooseGoal(services, argument, 'Review Goal');
  return goal && (await import('./review')).openReview(services, goal);
}

export function registerEvidence(services: Services): void {
  const provideTextDocumentContent = async (uri: vscode.Uri): Promise<string> =>
    (await import('./review')).textAt(services, uri);
  services.context.subscriptions.push(
    ...Object.entries({ runCriterion, recheck, review }).map(([name, run]) =>
      vscode.commands.registerCommand(
        `mosaicGoals.${name}`,
        (argument: CommandArgument) =>
          refuseInRestrictedMode(optionsOf(argument).interactive !== false) ?? run(services, argument),
      ),
    ),
    vscode.workspace.registerTextDocumentContentProvider(reviewScheme, { provideTextDocumentContent }),
    { dispose: closeTerminals },
  );
  followCheckouts(services);
}
