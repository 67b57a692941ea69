import * as vscode from 'vscode';
import { unreadList } from '../../record';
import { chooseGoal, goalInView, pickGoal } from '../choose-goal';
import { contextKey } from '../context-key';
import { openLocation } from '../open-location';
import type { Overview } from '../overview';
import { counted, needYou } from '../plain-text';
import { chooseStep, runStep } from '../run-step';
import type { Services } from '../services';
import { settings } from '../workspace';
import { describeFilter, isFiltering, registerFilter } from './filter';
import type { ItemNode, MoreNode, Node, SectionNode } from './nodes';
import { GoalTree } from './provider';

export type { GoalTree };

type View = vscode.TreeView<Node>;

/** The editor holds back a redraw until it has had none for 200 ms, so faster ones would never be shown. */
const loadingRedrawInterval = 400;

async function select({ log }: Services, tree: GoalTree, view: View, folder: string): Promise<void> {
  const row = view.visible ? tree.rowToReveal(folder) : undefined;
  // The goal may move or go while the editor looks for its row.
  if (row) await view.reveal(row).then(undefined, (error: unknown) => log.debug(`Not revealed: ${String(error)}`));
}

function selectedGoal(view: View): string | undefined {
  const [node] = view.selection;
  return node && 'goal' in node ? node.goal : undefined;
}

function keepCurrent(services: Services, overview: Overview, tree: GoalTree, view: View): void {
  const { context, goals } = services;
  const setEmpty = contextKey<boolean>('empty');
  let loading = false;
  let lastRedraw = -Infinity;
  let badge = 0;

  function describe(): void {
    const { size } = overview.summaries;
    const { loaded, total } = goals.progress;
    let message: string | undefined;
    if (loading && loaded < total) message = `Reading goals: ${loaded} of ${total}`;
    else if (isFiltering(tree.filter) && size > 0) {
      message = `${tree.shown} of ${counted(size, 'goal')}: ${describeFilter(tree.filter)}`;
    }
    if (view.message !== message) view.message = message;
    if (badge !== overview.needing.size) {
      badge = overview.needing.size;
      view.badge = { value: badge, tooltip: needYou(badge) };
    }
    setEmpty(size === 0 && !loading);
  }

  async function showLoading(): Promise<void> {
    loading = true;
    const loaded = goals.whenLoaded();
    void vscode.window.withProgress({ location: { viewId: 'mosaicGoals.goals' } }, () => loaded);
    await loaded;
    loading = false;
    tree.redraw();
  }

  context.subscriptions.push(
    tree.onDidChangeTreeData(describe),
    overview.onChange((change) => {
      const rows = tree.update(change);
      if (change.initial) {
        if (!loading) void showLoading();
        if (performance.now() - lastRedraw < loadingRedrawInterval) return;
        lastRedraw = performance.now();
      }
      tree.redraw(change.initial ? undefined : rows);
      const [node] = view.selection;
      const selected = node?.kind === 'goal' && node.parent.group !== 'needs-you' ? node.goal : undefined;
      const { before, after } = change.goals.find(({ folder }) => folder === selected) ?? {};
      if (selected && after && before?.standing !== after.standing) void select(services, tree, view, selected);
    }),
    view.onDidExpandElement(({ element }) => remember(element, true)),
    view.onDidCollapseElement(({ element }) => remember(element, false)),
  );
  function remember(node: Node, expanded: boolean): void {
    if (node.kind !== 'group') tree.expanded.set(node.id, expanded);
  }
  void showLoading();
}

function followOpenGoal(services: Services, tree: GoalTree, view: View): void {
  const setGoalFileActive = contextKey<boolean>('goalFileActive');
  let followed: string | undefined;
  let timer: NodeJS.Timeout | undefined;

  function follow(): void {
    const folder = goalInView(services)?.place.folder;
    setGoalFileActive(folder !== undefined);
    if (folder === followed || !view.visible) return;
    followed = folder;
    // A click on one of the goal's own rows keeps that row selected.
    if (!folder || selectedGoal(view) === folder || !settings().get('followOpenGoal')) return;
    void select(services, tree, view, folder);
  }

  // One switch of tabs raises several events, and the panel says that it is active after some of them.
  const followSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(follow, 50);
  };
  services.context.subscriptions.push(
    vscode.window.onDidChangeActiveTextEditor(followSoon),
    vscode.window.tabGroups.onDidChangeTabs(followSoon),
    view.onDidChangeVisibility(followSoon),
    tree.onDidChangeTreeData(followSoon),
    { dispose: () => clearTimeout(timer) },
  );
}

async function openRow(node: ItemNode | SectionNode): Promise<void> {
  if (node.kind === 'section') {
    const { goal } = node.parent.summary;
    const location = unreadList(goal, node.section);
    return location && openLocation(goal, location);
  }
  const { location } = node.kind === 'task' ? node.task : node.kind === 'criterion' ? node.criterion : node.attention;
  return openLocation(node.summary.goal, location);
}

async function setStatus(node?: Node): Promise<void> {
  if (node?.kind !== 'criterion' && node?.kind !== 'task') return;
  const step = await chooseStep(node.statusSteps, 'Set Status');
  if (step) await runStep(node.summary.goal, step);
}

export function registerTree(services: Services, overview: Overview): GoalTree {
  const { context, goals } = services;
  const tree = new GoalTree();
  const view = vscode.window.createTreeView('mosaicGoals.goals', { treeDataProvider: tree, showCollapseAll: true });
  keepCurrent(services, overview, tree, view);
  followOpenGoal(services, tree, view);
  registerFilter(services, overview, tree, view);

  context.subscriptions.push(
    tree,
    view,
    vscode.commands.registerCommand('mosaicGoals.openRow', openRow),
    vscode.commands.registerCommand('mosaicGoals.setStatus', setStatus),
    vscode.commands.registerCommand('mosaicGoals.showMore', (node: MoreNode) => tree.showMore(node)),
    vscode.commands.registerCommand('mosaicGoals.showNeedsYou', async () => {
      await vscode.commands.executeCommand('mosaicGoals.clearFilter');
      const [first] = tree.getChildren();
      if (first) await view.reveal(first, { focus: true, expand: true });
    }),
    vscode.commands.registerCommand('mosaicGoals.openFile', async (argument) => {
      const goal = await chooseGoal(services, argument, 'Open GOAL.md');
      if (goal) await openLocation(goal, { file: goal.files.goal, line: 1, column: 1, endLine: 1, endColumn: 1 });
    }),
    vscode.commands.registerCommand('mosaicGoals.goToGoal', async () => {
      await goals.whenLoaded();
      if (goals.goals.length === 0) return void vscode.commands.executeCommand('mosaicGoals.goals.focus');
      const goal = await pickGoal(goals.goals, 'Go to Goal');
      if (goal) await vscode.commands.executeCommand('mosaicGoals.openGoal', { goal: goal.place.folder });
    }),
  );
  return tree;
}
