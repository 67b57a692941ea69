import * as vscode from 'vscode';
import { asksForWords, type Attention, type Goal, type Step } from '../../record';
import { chooseGoal, type CommandArgument } from '../choose-goal';
import { openLocation } from '../open-location';
import type { Overview } from '../overview';
import { plainText } from '../plain-text';
import { runStep } from '../run-step';
import type { Services } from '../services';

export interface Remedy {
  label: string;
  step?: Step;
  run(): Thenable<unknown>;
}

/** What the person can do about one reason. There is always something, if only to look. */
export function remediesFor(goal: Goal, { steps, location }: Attention): Remedy[] {
  const show = { label: 'Show in File', run: () => openLocation(goal, location) };
  if (!vscode.workspace.isTrusted || steps.length === 0) return [show];
  return steps.map((step) => ({ label: plainText(step.label), step, run: () => runStep(goal, step) }));
}

export function registerResolve(services: Services, overview: Overview): void {
  const title = 'Resolve What Needs You';

  async function resolve(argument: CommandArgument | { goal: string; attention: Attention }): Promise<void> {
    const chosen = await chooseGoal(services, argument, title, ({ place }) => overview.needing.has(place.folder));
    const summary = chosen && overview.summaries.get(chosen.place.folder);
    if (!summary) return;
    const { goal } = summary;
    const reasons = argument && 'attention' in argument ? [argument.attention] : summary.attention;
    const remedies = reasons.flatMap((reason) => remediesFor(goal, reason));
    // A question's own picker lists its options, and takes other words too.
    const answer = reasons.length === 1 && remedies.find(({ step }) => step && asksForWords(step));
    if (answer) return void (await answer.run());
    const items = reasons.flatMap((reason) =>
      remediesFor(goal, reason).map((remedy, index) => ({
        ...remedy,
        description: plainText(reason.title),
        detail: index === 0 ? plainText(reason.why) : undefined,
      })),
    );
    if (items.length === 0)
      return void vscode.window.showInformationMessage(plainText(`${goal.id} does not need you.`));
    const options = { title: plainText(`${goal.id} needs you`), placeHolder: 'What would you like to do?' };
    await (await vscode.window.showQuickPick(items, options))?.run();
  }

  services.context.subscriptions.push(vscode.commands.registerCommand('mosaicGoals.resolve', resolve));
}
