import * as vscode from 'vscode';
import {
  fieldDescriptions,
  findById,
  type Goal,
  goalStates,
  stateDescriptions,
  taskStatusDescriptions,
} from '../../record';
import { markdownText } from '../plain-text';
import { type Definition, referenceAt } from './definition';
import type { RecordDocument, RecordDocuments } from './documents';
import { covers, opens, rangeOf, wordPattern } from './ranges';

const literal = (text: string): string => markdownText(text, 600);

function hoverOf(range: vscode.Range, name: string, kind: string, paragraphs: string[]): vscode.Hover {
  const blocks = [`**${literal(name)}** · ${literal(kind)}`, ...paragraphs.filter(Boolean).map(literal)];
  return new vscode.Hover(new vscode.MarkdownString(blocks.join('\n\n')), range);
}

const labelled = (label: string, text: string | undefined): string => (text ? `${label}: ${text}` : '');

function idHover(goal: Goal, range: vscode.Range, { kind, id, text }: Definition): vscode.Hover {
  const task = kind === 'task' ? findById(goal.tasks, id) : undefined;
  const criterion = kind === 'criterion' ? findById(goal.criteria, id) : undefined;
  const item = task ?? criterion;
  const standing =
    criterion?.grade && (criterion.pins.length > 0 ? `${criterion.grade}, ${criterion.freshness}` : criterion.grade);
  return hoverOf(range, id, item ? `${kind}, ${item.status}` : kind, [
    text,
    labelled('Owner', task?.owner ?? criterion?.owners.join(', ')),
    labelled('Next', task?.nextAction),
    labelled('Command', criterion?.command),
    labelled(standing ? `Evidence (${standing})` : 'Evidence', item?.evidence),
  ]);
}

function fieldHover(goal: Goal, position: vscode.Position): vscode.Hover | undefined {
  const field = goal.fields.find(({ labelLocation }) => covers(labelLocation, position));
  return field?.name && hoverOf(rangeOf(field.labelLocation), field.name, 'field', [fieldDescriptions[field.name]]);
}

function stateHover(
  document: vscode.TextDocument,
  position: vscode.Position,
  { goal, role }: RecordDocument,
): vscode.Hover | undefined {
  const word = document.getWordRangeAtPosition(position, wordPattern);
  if (!word) return undefined;
  if (role === 'tasks') {
    const status = goal.tasks.find(({ locations }) => opens(document, locations.status, word))?.status ?? 'unknown';
    return status === 'unknown' ? undefined : hoverOf(word, status, 'task status', [taskStatusDescriptions[status]]);
  }
  let state: Goal['state'] | undefined;
  if (role === 'goal') {
    const field = goal.fields.find(({ name }) => name === 'state');
    if (opens(document, field?.location, word)) state = goal.recordedState;
  } else {
    const transition = goal.history.findLast(({ location }) => location.line <= position.line + 1)?.transition;
    const written = goalStates.find((each) => each === document.getText(word).toLowerCase());
    if (written === transition?.from || written === transition?.to) state = written;
  }
  return state && state !== 'unknown' ? hoverOf(word, state, 'goal state', [stateDescriptions[state]]) : undefined;
}

/** Explains fields, states and ids. */
export function registerHover(selector: vscode.DocumentSelector, documents: RecordDocuments): vscode.Disposable {
  return vscode.languages.registerHoverProvider(selector, {
    async provideHover(document, position) {
      const record = await documents.read(document);
      if (!record) return undefined;
      const reference = referenceAt(document, position, record);
      if (reference) return idHover(record.goal, reference.range, reference.definition);
      return (
        stateHover(document, position, record) ??
        (record.role === 'goal' ? fieldHover(record.goal, position) : undefined)
      );
    },
  });
}
