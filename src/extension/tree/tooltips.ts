import * as vscode from 'vscode';
import { stateDescriptions, whereNewest } from '../../record';
import { standings } from '../appearance';
import { markdownText } from '../plain-text';
import { statusText, verdictOf } from './items';
import type { Node } from './nodes';

type Line = [label: string, text: string];

function tooltip(lines: Line[]): vscode.MarkdownString {
  const paragraphs = lines
    .filter(([, text]) => text)
    .map(([label, text]) => `**${markdownText(label, 100)}:** ${markdownText(text, 400)}`);
  return new vscode.MarkdownString(paragraphs.join('\n\n'));
}

export function tooltipOf(node: Node): vscode.MarkdownString | string | undefined {
  switch (node.kind) {
    case 'group':
      if (node.group === 'needs-you') return 'These goals wait for something that only you can give.';
      if (node.group === 'recovery')
        return "A file is missing or damaged. Restore it from git or the editor's local history.";
      return stateDescriptions[node.group];
    case 'goal': {
      const { goal, standing, reasons, presence } = node.summary;
      return tooltip([
        ['Objective', goal.objective],
        [standings[standing].title, goal.stateReason || 'No reason is recorded.'],
        ['Hold', presence.reach?.text ?? ''],
        ['On this goal', presence.agents.join('; ')],
        ['Next action', goal.nextAction],
        // A blocker's reason is the state's, above.
        ...reasons
          .filter(({ kind }) => kind !== 'blocked')
          .slice(0, 5)
          .map(({ title, why }): Line => [title, why]),
        ['Folder', goal.place.path],
        ['Newest copy', whereNewest(goal)],
      ]);
    }
    case 'attention':
      return tooltip([[node.attention.title, node.attention.why]]);
    case 'criterion': {
      const { id, check, status, grade, command, evidence, owners } = node.criterion;
      const verdict = verdictOf(node.criterion);
      return tooltip([
        [id, check],
        ['Status', verdict === status ? statusText(status) : `${status}, ${verdict}`],
        ['Command', command ?? ''],
        [grade ? `Evidence (${grade})` : 'Evidence', evidence],
        ['Owner', owners.join(', ')],
      ]);
    }
    case 'task': {
      const { id, title, status, owner, dependencies, nextAction, evidence } = node.task;
      return tooltip([
        [id, title],
        ['Status', statusText(status)],
        ['Owner', owner],
        ['Depends on', dependencies.join(', ')],
        ['Next action', nextAction],
        ['Evidence', evidence],
      ]);
    }
    default:
      return undefined;
  }
}
