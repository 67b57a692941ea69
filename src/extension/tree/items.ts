import * as vscode from 'vscode';
import { type Attention, type Criterion, type TaskStatus, unreadList } from '../../record';
import { presenceInBrief } from '../agents/presence-view';
import { icon, standings, whereabouts } from '../appearance';
import { numeral, plainText } from '../plain-text';
import { notRead, progressInBrief, progressOf } from '../progress';
import type { GoalNode, GroupNode, ItemNode, Node, SectionNode } from './nodes';

const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
const labelLength = 200;

const taskIcons: Record<TaskStatus, vscode.ThemeIcon> = {
  ready: icon('circle-large-outline', 'charts.blue'),
  'in-flight': standings.active.icon,
  waiting: standings.waiting.icon,
  blocked: standings.blocked.icon,
  done: icon('pass', 'charts.green'),
  canceled: standings.canceled.icon,
  unknown: icon('question'),
};

const criterionIcons: Record<ReturnType<typeof verdictOf>, vscode.ThemeIcon> = {
  verified: icon('pass', 'charts.green'),
  pending: icon('circle-large-outline'),
  failed: icon('error', 'charts.red'),
  unknown: icon('question'),
  'evidence stale': icon('warning', 'list.warningForeground'),
  'evidence missing': icon('warning', 'list.warningForeground'),
};

export const attentionIcons: Record<Attention['kind'], string> = {
  'sign-off': 'person',
  question: 'comment-discussion',
  quiet: 'mute',
  blocked: 'error',
  overdue: 'calendar',
  budget: 'dashboard',
  'unknown-outcome': 'question',
  'stale-evidence': 'diff-modified',
  'hold-overridden': 'shield',
  'relayed-resume': 'comment',
  relayed: 'comment',
  'waits-on-you': 'person',
  'paused-by-agent': 'debug-pause',
  'ready-to-close': 'pass',
  diverged: 'git-merge',
  damaged: 'warning',
};

/** A verified criterion must not look verified once its evidence has changed or gone. */
export function verdictOf({ status, freshness }: Criterion): Criterion['status'] | `evidence ${'stale' | 'missing'}` {
  if (status !== 'verified') return status;
  if (freshness === 'stale') return 'evidence stale';
  return freshness === 'missing' || freshness === 'absent' ? 'evidence missing' : status;
}

/** A row whose icon's meaning is also spoken. */
function row(label: string, spoken: string, more: vscode.TreeItem): vscode.TreeItem {
  const text = plainText(label, labelLength);
  return { label: text, accessibilityInformation: { label: `${text}, ${spoken}` }, ...more };
}

const openInFile = (node: ItemNode | SectionNode): vscode.Command => ({
  command: 'mosaicGoals.openRow',
  title: 'Open in File',
  arguments: [node],
});

export const statusText = (status: string): string => (status === 'unknown' ? notRead : status);

export function groupItem({ id, group }: GroupNode, count: number, filtering: boolean): vscode.TreeItem {
  const closed = group === 'satisfied' || group === 'canceled';
  return {
    // Another id while filtering, so that matches in a collapsed group show and it is collapsed again afterwards.
    id: filtering && closed ? `${id}:filtered` : id,
    label: group === 'needs-you' ? 'Needs You' : standings[group].title,
    description: numeral(count),
    collapsibleState: closed && !filtering ? Collapsed : Expanded,
  };
}

function goalItem(node: GoalNode): vscode.TreeItem {
  const { goal, standing, attention, commands, presence } = node.summary;
  const { group } = node.parent;
  const reasons = [
    ...new Set(attention.map(({ kind, title, why }) => plainText(kind === 'question' ? why : title, labelLength))),
  ].join(', ');
  const status = group === 'needs-you' ? reasons : progressInBrief(goal);
  const who = group !== 'needs-you' && presenceInBrief(presence, goal);
  const spoken = [standings[standing].title, `criteria: ${progressOf(goal, 'criteria')}`, reasons, who];
  return row(goal.id, spoken.filter(Boolean).join(', '), {
    description: [status, who, whereabouts(goal)].filter(Boolean).join(' · '),
    iconPath: standings[standing].icon,
    collapsibleState: Collapsed,
    contextValue: ['goal', ...commands].join(' '),
    command: { command: 'mosaicGoals.openGoal', title: 'Open Goal', arguments: [{ goal: node.goal }] },
  });
}

function sectionItem(node: SectionNode): vscode.TreeItem {
  const { section, parent } = node;
  const { goal } = parent.summary;
  const isUnread = unreadList(goal, section) !== undefined;
  return {
    label: section === 'criteria' ? 'Acceptance' : 'Tasks',
    description: progressOf(goal, section),
    // Without an icon here, the editor draws the rows below further left than this one.
    iconPath: icon(section === 'criteria' ? 'checklist' : 'list-unordered'),
    collapsibleState: isUnread ? None : Expanded,
    command: isUnread ? openInFile(node) : undefined,
  };
}

function leafItem(node: ItemNode): vscode.TreeItem {
  const commands = [...node.steps.map(({ action }) => action), ...(node.kind === 'attention' ? ['resolve'] : [])];
  if (node.steps.some(({ action, input }) => action === 'verify' && input?.run)) commands.push('runCriterion');
  if (node.kind !== 'attention' && node.statusSteps.length > 0) commands.push('setStatus');
  const common = {
    contextValue: ['item', ...new Set(commands)].join(' '),
    command: openInFile(node),
  };
  if (node.kind === 'attention') {
    const { title, why, kind } = node.attention;
    const description = plainText(why, labelLength);
    return row(title, description, { ...common, description, iconPath: icon(attentionIcons[kind]) });
  }
  if (node.kind === 'task') {
    const { id, title, nextAction, status } = node.task;
    const description = statusText(status);
    return row(`${id} ${title || nextAction}`, description, { ...common, description, iconPath: taskIcons[status] });
  }
  const verdict = verdictOf(node.criterion);
  const { id, check, grade } = node.criterion;
  const description = verdict === 'verified' && grade ? `verified, ${grade}` : statusText(verdict);
  return row(`${id} ${check}`, description, { ...common, description, iconPath: criterionIcons[verdict] });
}

export function itemOf(node: Exclude<Node, GroupNode>): vscode.TreeItem {
  if (node.kind === 'goal') return goalItem(node);
  if (node.kind === 'section') return sectionItem(node);
  if (node.kind !== 'more') return leafItem(node);
  return {
    label: 'Show More',
    description: `${numeral(node.hidden)} not shown`,
    iconPath: icon('ellipsis'),
    command: { command: 'mosaicGoals.showMore', title: 'Show More', arguments: [node] },
  };
}
