import * as vscode from 'vscode';
import type { Goal, Step } from '../record';
import { standingOf, standings, whereabouts } from './appearance';
import { plainText } from './plain-text';
import type { Services } from './services';

/** A command's argument. Every row of the tree that belongs to a goal is one too. */
export interface GoalArgument {
  /** The goal's absolute folder, or its id. */
  goal?: string;
  input?: Record<string, unknown>;
  ask?: string[];
  expectRevision?: number;
  /** `false` shows no prompt and no message. */
  interactive?: boolean;
  /** On the row of one item, the steps that belong to it. */
  steps?: Step[];
}

export type CommandArgument = GoalArgument | vscode.Uri | undefined;

export const optionsOf = (argument: CommandArgument): GoalArgument =>
  argument instanceof vscode.Uri ? {} : (argument ?? {});

export function goalInView({ goals, inView }: Services): Goal | undefined {
  if (inView.panel) return goals.get(inView.panel);
  const uri = vscode.window.activeTextEditor?.document.uri;
  return uri?.scheme === 'file' ? goals.goalOfFile(uri.fsPath) : undefined;
}

/** The goals that an argument names, of which several may share an id. Undefined when it names none. */
export async function goalsNamed({ goals }: Services, argument: CommandArgument): Promise<Goal[] | undefined> {
  const name = argument instanceof vscode.Uri ? argument.fsPath : argument?.goal;
  if (name === undefined) return undefined;
  const atPath = (): Goal | undefined => goals.get(name) ?? goals.goalOfFile(name);
  if (!atPath()) await goals.whenLoaded();
  const goal = atPath();
  if (goal) return [goal];
  const byFolder = goals.goals.filter(({ id, place }) => place.name === name || id === name);
  return byFolder.length > 0 ? byFolder : goals.goals.filter(({ recordedId }) => recordedId === name);
}

export async function pickGoal(goals: Goal[], title: string): Promise<Goal | undefined> {
  const order = Object.keys(standings);
  const items = goals
    .map((goal) => ({ goal, standing: standingOf(goal) }))
    .sort((a, b) => order.indexOf(a.standing) - order.indexOf(b.standing) || (a.goal.id < b.goal.id ? -1 : 1))
    .map(({ goal, standing }) => ({
      goal,
      label: plainText(goal.id),
      iconPath: standings[standing].icon,
      description: [standings[standing].title, whereabouts(goal)].filter(Boolean).join(' · '),
      detail: plainText(goal.objective, 160),
    }));
  const options = { title, placeHolder: 'Which goal?', matchOnDescription: true, matchOnDetail: true };
  return (await vscode.window.showQuickPick(items, options))?.goal;
}

/** The goal that the argument names, else the one in view, else the one that the person picks. It never guesses. */
export async function chooseGoal(
  services: Services,
  argument: CommandArgument,
  title: string,
  applies: (goal: Goal) => boolean = () => true,
): Promise<Goal | undefined> {
  const named = await goalsNamed(services, argument);
  if (named?.length === 1) return named[0];
  if (named?.length) return pickGoal(named, title);
  if (named) return void vscode.window.showWarningMessage(`${title}: that goal is not in this workspace.`);

  if (!goalInView(services)) await services.goals.whenLoaded();
  const inView = goalInView(services);
  if (inView && applies(inView)) return inView;
  await services.goals.whenLoaded();
  const all = services.goals.goals;
  const candidates = all.filter(applies);
  if (candidates.length === 0) return void vscode.window.showInformationMessage(`${title} applies to no goal now.`);
  return all.length === 1 ? candidates[0] : pickGoal(candidates, title);
}
