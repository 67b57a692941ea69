import * as vscode from 'vscode';
import { fieldDescriptions, type FieldName, fieldNames, type Goal } from '../../record';

type Field = Goal['fields'][number];

/** How a record writes its fields. In `- **Next action:** Ship` the opening is `- **` and the separator `:** `. */
interface Style {
  opening: string;
  separator: string;
  closing: string;
  spell(name: FieldName): string;
}

/** No more than the start of a label has been typed, as in `- **Next a`. */
export const startsLabel = (line: string): boolean => /^[\s>|#*_`+-]*(?:\p{L}[\p{L}_ -]{0,30})?[\s*_`|]*$/u.test(line);

function styleOf(lines: string[], { label, labelLocation, location }: Field): Style | undefined {
  const line = lines[labelLocation.line - 1] ?? '';
  const start = line.indexOf(label);
  const opening = line.slice(0, start);
  if (start < 0 || /[\p{L}\p{N}]/u.test(opening)) return undefined;
  const [marks = ''] = /^[*_`"']*\s*[:|]?[*_`]*/.exec(line.slice(start + label.length)) ?? [];
  const isHeading = opening.startsWith('#') && location.line > labelLocation.line;
  const words = (name: FieldName): string => (name === 'id' ? 'ID' : name.replaceAll('_', ' '));
  return {
    opening,
    separator: isHeading ? '\n\n' : `${marks} `,
    closing: line.trimEnd().endsWith('|') && opening.includes('|') ? ' |' : '',
    spell(name) {
      if (label === label.toLowerCase()) return label.includes(' ') ? words(name).toLowerCase() : name;
      return words(name).replace(/^./, (first) => first.toUpperCase());
    },
  };
}

/** The fields next to a line, with only blank lines between, the one above first. */
function neighbours(lines: string[], fields: Field[], line: number): Field[] {
  const above = lines.findLastIndex((text, index) => index < line && text.trim()) + 1;
  const below = lines.findIndex((text, index) => index > line && text.trim()) + 1;
  const following = fields.filter(({ labelLocation }) => labelLocation.line === below);
  const preceding = fields.filter(
    ({ labelLocation, location }) => labelLocation.line <= above && above <= location.endLine,
  );
  // Inside a field that goes on below, a new label would cut it in two.
  const isInside = (field: Field): boolean => following.length === 0 && below > 0 && field.location.endLine >= below;
  return [...preceding.toReversed().filter((field) => !isInside(field)), ...following];
}

/** The fields that a goal lacks, each written like its neighbours. `goal` is read with the cursor's line blank. */
export function fieldCompletions(
  document: vscode.TextDocument,
  position: vscode.Position,
  goal: Goal,
): vscode.CompletionItem[] {
  const lines = document.getText().split(/\r?\n/);
  const { text, range } = document.lineAt(position);
  const typed = text.slice(0, position.character);
  const [typedOpening = ''] = /^\P{L}*/u.exec(typed) ?? [];
  const known = goal.fields.filter(({ name }) => name);
  const styles = neighbours(lines, goal.fields, position.line).flatMap((field) => styleOf(lines, field) ?? []);
  if (known.length === 0) styles.push({ opening: '', separator: ': ', closing: '', spell: (name) => name });
  const style = styles.find(({ opening }) => opening.startsWith(typedOpening));
  if (!style) return [];
  return fieldNames
    .filter((name) => !known.some((field) => field.name === name))
    .map((name, index) => {
      const item = new vscode.CompletionItem(style.spell(name), vscode.CompletionItemKind.Field);
      item.range = range;
      item.filterText = typedOpening + style.spell(name);
      item.sortText = String(index).padStart(2, '0');
      item.detail = fieldDescriptions[name];
      item.keepWhitespace = true;
      item.insertText = new vscode.SnippetString()
        .appendText(style.opening + style.spell(name) + style.separator)
        .appendTabstop(0)
        .appendText(style.closing);
      if (name === 'state') item.command = { title: 'Suggest states', command: 'editor.action.triggerSuggest' };
      return item;
    });
}
