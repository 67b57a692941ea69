import * as vscode from 'vscode';
import type { Place, Question } from '../../record';
import { plainText } from '../plain-text';
import { type Choice, pickChoices } from './pick';
import { workspaceFiles } from './workspace-files';

/** Undefined when the person dismissed the question. `value` is undefined when they left it empty. */
type Answer = { value: unknown } | undefined;

interface Asking {
  title: string;
  place: Place;
  /** What the person gave for this question before. */
  earlier: unknown;
}

function valueOf({ parameter }: Question, text: string): unknown {
  if (text.trim() === '') return undefined;
  if (parameter.type === 'boolean') return text === 'true';
  return parameter.type === 'number' ? Number(text) : text;
}

function faultOf(question: Question, value: unknown): string | undefined {
  const fault = value === undefined && question.optional ? undefined : question.validate(value);
  return fault && plainText(fault);
}

function inputBox(
  title: string,
  prompt: string,
  value: string | undefined,
  faultIn: (text: string) => string | undefined,
): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    title,
    prompt: plainText(prompt),
    value,
    ignoreFocusOut: true,
    validateInput: faultIn,
  });
}

async function askText(question: Question, { title, earlier }: Asking): Promise<Answer> {
  const prefilled = earlier === undefined ? question.value : String(earlier);
  // The box holds one line: an untouched text of several must come back as it was.
  const shown = prefilled?.replace(/[\r\n]+/g, ' ');
  const prompt = question.optional ? `${question.prompt} (optional)` : question.prompt;
  const text = await inputBox(title, prompt, shown, (typed) => faultOf(question, valueOf(question, typed)));
  return text === undefined ? undefined : { value: valueOf(question, text === shown ? (prefilled ?? text) : text) };
}

/** One box an item, so that an item may hold any punctuation. */
async function askList(question: Question, { title, earlier }: Asking): Promise<Answer> {
  const prefilled = Array.isArray(earlier) ? earlier.map(String) : [question.value];
  const items: string[] = [];
  const listWith = (text: string): string[] | undefined =>
    text.trim() ? [...items, text] : items.length > 0 ? items : undefined;
  for (;;) {
    const hint =
      items.length > 0 ? ` (${items.length} added; leave empty to finish)` : question.optional && ' (optional)';
    const faultIn = (typed: string): string | undefined => faultOf(question, listWith(typed));
    const text = await inputBox(title, question.prompt + (hint || ''), prefilled[items.length], faultIn);
    if (text === undefined) return undefined;
    if (!text.trim()) return { value: listWith('') };
    items.push(text);
  }
}

function choicesOf({ options, parameter }: Question): Choice[] {
  if (options) return options;
  if (parameter.type !== 'boolean') return (parameter.choices ?? []).map((value) => ({ value, label: value }));
  return [
    { value: 'true', label: 'Yes' },
    { value: 'false', label: 'No' },
  ];
}

export async function ask(question: Question, asking: Asking): Promise<Answer> {
  const choices = choicesOf(question);
  const many = question.parameter.type === 'list';
  if (choices.length === 0 && !question.files && !question.ticked?.length)
    return (many ? askList : askText)(question, asking);

  const initial = [asking.earlier ?? question.ticked ?? question.value ?? []].flat().map(String);
  // Clearing every box empties the list, where ticking none to begin with leaves the question out.
  const answerOf = (picked: string[]): unknown =>
    many && picked.length + initial.length > 0 ? picked : valueOf(question, picked[0] ?? '');
  const picked = await pickChoices({
    title: asking.title,
    prompt: question.prompt,
    choices,
    files: question.files ? workspaceFiles(asking.place) : undefined,
    initial,
    many,
    free: question.free || question.files,
    optional: question.optional,
    faultIn: (values) => faultOf(question, answerOf(values)),
  });
  return picked && { value: answerOf(picked) };
}
