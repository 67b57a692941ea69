import * as vscode from 'vscode';
import { type Standing, standings, whereabouts } from '../appearance';
import { contextKey } from '../context-key';
import type { Overview, Summary } from '../overview';
import { plainText } from '../plain-text';
import type { Services } from '../services';
import type { Node } from './nodes';

export interface Filter {
  text: string;
  /** Empty for every state. */
  states: Standing[];
}

export const noFilter: Filter = { text: '', states: [] };

export const isFiltering = ({ text, states }: Filter): boolean => text.trim() !== '' || states.length > 0;

const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

export function matcherOf({ text, states }: Filter): (summary: Summary) => boolean {
  const words = folded(text).split(/\s+/).filter(Boolean);
  return ({ goal, standing }) => {
    if (states.length > 0 && !states.includes(standing)) return false;
    if (words.length === 0) return true;
    const searched = folded(
      [goal.id, goal.place.name, whereabouts(goal), goal.objective, goal.stateReason, goal.nextAction].join('\n'),
    );
    return words.every((word) => searched.includes(word));
  };
}

export const describeFilter = ({ text, states }: Filter): string =>
  [text.trim() && `“${plainText(text, 60)}”`, ...states.map((state) => standings[state].title)]
    .filter(Boolean)
    .join(', ');

export function registerFilter(
  { context, inView }: Services,
  overview: Overview,
  tree: { filter: Filter; setFilter(filter: Filter): void },
  view: vscode.TreeView<Node>,
): void {
  const setFiltered = contextKey<boolean>('filtered');
  const apply = (change: Partial<Filter>): void => {
    tree.setFilter({ ...tree.filter, ...change });
    inView.filtered = isFiltering(tree.filter);
    setFiltered(inView.filtered);
  };

  async function byText(): Promise<void> {
    const before = tree.filter.text;
    await vscode.commands.executeCommand('mosaicGoals.goals.focus');
    // A box that closed on losing the focus could not tell a click on a match from Escape.
    const box = Object.assign(vscode.window.createInputBox(), {
      title: 'Filter by Text',
      prompt: 'Words in the id, folder, objective, reason or next action',
      value: before,
      ignoreFocusOut: true,
    });
    let kept = false;
    const keep = (): void => {
      kept = true;
      box.hide();
    };
    const listeners = vscode.Disposable.from(
      box,
      box.onDidChangeValue((text) => apply({ text })),
      box.onDidAccept(keep),
      view.onDidChangeSelection(({ selection }) => selection.length > 0 && keep()),
      vscode.window.tabGroups.onDidChangeTabs(({ opened, changed }) => {
        if (opened.length > 0 || changed.some(({ isActive }) => isActive)) keep();
      }),
    );
    await new Promise((resolve) => {
      box.onDidHide(resolve);
      box.show();
    });
    listeners.dispose();
    if (!kept) apply({ text: before });
  }

  async function byState(): Promise<void> {
    const items = (Object.keys(standings) as Standing[]).map((state) => ({
      state,
      label: standings[state].title,
      iconPath: standings[state].icon,
      picked: tree.filter.states.includes(state),
    }));
    await vscode.commands.executeCommand('mosaicGoals.goals.focus');
    const options = { title: 'Filter by State', placeHolder: 'Show only these states', canPickMany: true } as const;
    const picked = await vscode.window.showQuickPick(items, options);
    if (picked) apply({ states: picked.map(({ state }) => state) });
  }

  const isHiddenCreation = (summary: Summary): boolean =>
    summary.goal.history.length === 1 &&
    summary.goal.history[0]?.own?.channel === 'editor' &&
    !matcherOf(tree.filter)(summary);

  context.subscriptions.push(
    overview.onChange(({ goals, initial }) => {
      if (!initial && goals.some(({ before, after }) => !before && after && isHiddenCreation(after))) apply(noFilter);
    }),
    vscode.commands.registerCommand('mosaicGoals.filterByText', byText),
    vscode.commands.registerCommand('mosaicGoals.filterByState', byState),
    vscode.commands.registerCommand('mosaicGoals.clearFilter', () => apply(noFilter)),
  );
}
