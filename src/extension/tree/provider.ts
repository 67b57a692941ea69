import * as vscode from 'vscode';
import { type Criterion, statusSteps, stepsFor, type Task, unreadList } from '../../record';
import type { OverviewChange } from '../overview';
import { type Filter, isFiltering, matcherOf, noFilter } from './filter';
import { createGroups, type Group } from './groups';
import { groupItem, itemOf } from './items';
import type { GoalNode, GroupNode, ItemNode, MoreNode, Node, SectionNode } from './nodes';
import { tooltipOf } from './tooltips';

/** The editor converts and sends every child of an open row at once, so long lists come in pages. */
const pageSize = 100;

/** Ids in a record may repeat, and those in a tree may not. */
function uniqueIds(parent: Node): (name: string) => string {
  const counts = new Map<string, number>();
  return (name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return `${parent.id}\n${name}\n${count}`;
  };
}

export class GoalTree implements vscode.TreeDataProvider<Node>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<Node[] | undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private gaveRows = (): void => {};
  /** Resolves when the editor has first been given a goal's row. */
  readonly firstRows = new Promise<void>((resolve) => (this.gaveRows = resolve));
  filter = noFilter;
  /** The rows that the person has opened or closed. The editor forgets that of a row that moves to another group. */
  readonly expanded = new Map<string, boolean>();
  private readonly groups = createGroups();
  private readonly pages = new Map<string, number>();
  /** The goal that is listed even when it lies beyond the last page. */
  private revealed: string | undefined;

  dispose(): void {
    this.changed.dispose();
  }

  /** Takes in a change. Returns the rows to redraw, or undefined for all of them. */
  update({ goals }: OverviewChange): Node[] | undefined {
    let regrouped = isFiltering(this.filter);
    const rows: Node[] = [];
    for (const { folder, after } of goals) {
      for (const group of Object.values(this.groups)) {
        regrouped = group.place(folder, after) || regrouped;
        const row = group.rowOf(folder);
        if (row) rows.push(row);
      }
    }
    return regrouped ? undefined : rows;
  }

  redraw(rows?: Node[]): void {
    if (rows?.length !== 0) this.changed.fire(rows);
  }

  setFilter(filter: Filter): void {
    this.filter = filter;
    this.pages.clear();
    this.redraw();
  }

  showMore({ parent }: MoreNode): void {
    this.pages.set(parent.id, (this.pages.get(parent.id) ?? 1) * 2);
    this.redraw();
  }

  /** How many goals pass the filter. */
  get shown(): number {
    const { 'needs-you': _, ...byState } = this.groups;
    return Object.values(byState).reduce((sum, group) => sum + this.matching(group).length, 0);
  }

  /** A goal's row under its state, made ready to be revealed. Undefined when the filter hides it. */
  rowToReveal(folder: string): GoalNode | undefined {
    const group = Object.values(this.groups).findLast((each) => each.rowOf(folder));
    const row = group?.rowOf(folder);
    if (!group || !row || !matcherOf(this.filter)(row.summary)) return undefined;
    if (!this.goalRows(group.node).includes(row)) {
      this.revealed = folder;
      this.redraw();
    }
    return row;
  }

  getChildren(node?: Node): Node[] {
    if (!node) return Object.values(this.groups).flatMap((group) => (this.matching(group).length ? group.node : []));
    if (node.kind === 'group') return this.goalRows(node);
    if (node.kind === 'goal') return this.partsOf(node);
    return node.kind === 'section' ? this.itemsOf(node) : [];
  }

  getParent(node: Node): Node | undefined {
    return node.kind === 'group' ? undefined : node.parent;
  }

  getTreeItem(node: Node): vscode.TreeItem {
    if (node.kind === 'goal') this.gaveRows();
    const item =
      node.kind === 'group'
        ? groupItem(node, this.matching(this.groups[node.group]).length, isFiltering(this.filter))
        : itemOf(node);
    const expanded = this.expanded.get((item.id ??= node.id));
    if (item.collapsibleState && expanded !== undefined) {
      item.collapsibleState = vscode.TreeItemCollapsibleState[expanded ? 'Expanded' : 'Collapsed'];
    }
    return item;
  }

  resolveTreeItem(item: vscode.TreeItem, node: Node): vscode.TreeItem {
    item.tooltip = tooltipOf(node);
    return item;
  }

  private matching({ rows }: Group): GoalNode[] {
    const matches = matcherOf(this.filter);
    return isFiltering(this.filter) ? rows.filter(({ summary }) => matches(summary)) : rows;
  }

  private goalRows(parent: GroupNode): Node[] {
    const rows = this.matching(this.groups[parent.group]);
    const limit = this.limitOf(parent);
    const shown = rows.filter(({ goal }, index) => index < limit || goal === this.revealed);
    return [...shown, ...this.more(parent, rows.length - shown.length)];
  }

  private partsOf(parent: GoalNode): Node[] {
    const { goal, summary } = parent;
    const { group } = parent.parent;
    const idOf = uniqueIds(parent);
    const reasons = (group === 'needs-you' ? summary.attention : group === 'recovery' ? summary.reasons : []).map(
      (attention): Node => {
        const { key, steps } = attention;
        return { kind: 'attention', id: idOf(key), goal, parent, summary, attention, steps };
      },
    );
    if (group === 'needs-you') return reasons;
    const sections = (['criteria', 'tasks'] as const)
      .filter((section) => summary.goal[section].length > 0 || unreadList(summary.goal, section))
      .map((section): Node => ({ kind: 'section', id: idOf(section), goal, parent, section }));
    return [...reasons, ...sections];
  }

  private itemsOf(parent: SectionNode): Node[] {
    const { summary } = parent.parent;
    const { goal } = summary;
    const idOf = uniqueIds(parent);
    const common = <Kind extends 'criterion' | 'task'>(kind: Kind, item: Criterion | Task) =>
      ({
        kind,
        id: idOf(item.id),
        goal: parent.goal,
        parent,
        summary,
        steps: stepsFor(goal, { kind, id: item.id }),
        statusSteps: statusSteps(goal, kind, item),
      }) as const;
    const limit = this.limitOf(parent);
    const items: ItemNode[] =
      parent.section === 'criteria'
        ? goal.criteria.slice(0, limit).map((criterion) => ({ ...common('criterion', criterion), criterion }))
        : goal.tasks.slice(0, limit).map((task) => ({ ...common('task', task), task }));
    return [...items, ...this.more(parent, goal[parent.section].length - items.length)];
  }

  private limitOf(parent: Node): number {
    return (this.pages.get(parent.id) ?? 1) * pageSize;
  }

  private more(parent: MoreNode['parent'], hidden: number): MoreNode[] {
    return hidden > 0 ? [{ kind: 'more', id: `more:${parent.id}`, parent, hidden }] : [];
  }
}
