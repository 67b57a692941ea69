import * as vscode from 'vscode';
import {
  criterionStatusDescriptions,
  type Goal,
  isPositional,
  stateDescriptions,
  taskStatusDescriptions,
} from '../../record';
import type { RecordDocuments } from './documents';
import { fieldCompletions, startsLabel } from './field-completion';
import { covers, opens } from './ranges';

const { CompletionItemKind: Kind } = vscode;
/** Unlike a finished word, this may end in the hyphen of `in-` or `REQ-`. */
const typedWord = /[\p{L}\p{N}][\p{L}\p{N}-]*/u;

const inOrder = (items: vscode.CompletionItem[], range: vscode.Range): vscode.CompletionItem[] =>
  items.map((item, index) => Object.assign(item, { range, sortText: String(index).padStart(6, '0') }));

const wordItems = (descriptions: Record<string, string>): vscode.CompletionItem[] =>
  Object.entries(descriptions).map(([label, detail]) => ({ label, kind: Kind.EnumMember, detail }));

function idItems(items: { id: string; text: string }[]): vscode.CompletionItem[] {
  // An item that has no id of its own is numbered by its position, which nothing can refer to.
  return items
    .filter(({ id }) => !isPositional(id))
    .map(({ id, text }) => ({
      label: { label: id, description: text.replace(/\s+/g, ' ').slice(0, 80) },
      kind: Kind.Reference,
      documentation: text,
    }));
}

const criterionIds = (goal: Goal): vscode.CompletionItem[] =>
  idItems(goal.criteria.map(({ id, check }) => ({ id, text: check })));

const dependencyIds = (goal: Goal, of?: Goal['tasks'][number]): vscode.CompletionItem[] =>
  idItems([
    ...goal.tasks.filter((task) => task !== of).map(({ id, title }) => ({ id, text: title })),
    ...goal.obligations,
  ]);

/** Works in every layout: if a trial word at the cursor is read as a task's status, then a status belongs there. */
type Trial = (word: string) => Promise<Goal | undefined>;

async function valuesInGoal(
  document: vscode.TextDocument,
  word: vscode.Range,
  trial: Trial,
): Promise<vscode.CompletionItem[] | undefined> {
  const state = (await trial('active'))?.fields.find(({ name }) => name === 'state');
  if (opens(document, state?.location, word)) return wordItems(stateDescriptions);
  const criteria = (await trial('pending'))?.criteria ?? [];
  const isStatus = criteria.some(({ locations }) => opens(document, locations.status, word));
  return isStatus ? wordItems(criterionStatusDescriptions) : undefined;
}

async function valuesInTasks(
  document: vscode.TextDocument,
  word: vscode.Range,
  trial: Trial,
): Promise<vscode.CompletionItem[] | undefined> {
  const goal = await trial('ready');
  if (!goal) return undefined;
  for (const task of goal.tasks) {
    const { status, criteria, dependencies } = task.locations;
    if (opens(document, status, word)) return wordItems(taskStatusDescriptions);
    if (covers(criteria, word.start)) return criterionIds(goal);
    if (covers(dependencies, word.start)) return dependencyIds(goal, task);
  }
  return undefined;
}

/** Completes fields, states, statuses and ids. */
export function registerCompletion(selector: vscode.DocumentSelector, documents: RecordDocuments): vscode.Disposable {
  const provider: vscode.CompletionItemProvider = {
    async provideCompletionItems(document, position, _token, context) {
      const line = document.lineAt(position);
      const word = document.getWordRangeAtPosition(position, typedWord) ?? new vscode.Range(position, position);
      const before = line.text.slice(0, word.start.character);
      const followsArrow = /(?:->|→)[\s*_`]*$/.test(before);
      // Markdown suggests nothing unasked, so a space does it, but only where a value starts.
      const unasked = context.triggerKind === vscode.CompletionTriggerKind.TriggerCharacter;
      if (unasked && !followsArrow && !/[:|][*_]* $/.test(before)) return undefined;

      const record = await documents.read(document);
      if (!record) return undefined;
      const { goal, role } = record;
      const text = document.getText();
      const readWith = async (range: vscode.Range, replacement: string): Promise<Goal | undefined> => {
        const edited =
          text.slice(0, document.offsetAt(range.start)) + replacement + text.slice(document.offsetAt(range.end));
        return (await documents.read(document, edited))?.goal;
      };

      if (role === 'history' && followsArrow) return inOrder(wordItems(stateDescriptions), word);
      const valuesIn = { goal: valuesInGoal, tasks: valuesInTasks, history: undefined }[role];
      const values = await valuesIn?.(document, word, (trial) => readWith(word, trial));
      if (values) return inOrder(values, word);
      if (unasked) return undefined;

      const withoutLine = role === 'goal' && startsLabel(line.text) ? await readWith(line.range, '') : undefined;
      const fields = withoutLine ? fieldCompletions(document, position, withoutLine) : [];
      const ids = [...criterionIds(goal), ...dependencyIds(goal), ...idItems(goal.uncertainActions)];
      return fields.length > 0 ? fields : inOrder(ids, word);
    },
  };
  return vscode.languages.registerCompletionItemProvider(selector, provider, ' ');
}
