import { fieldNames } from '../../model/fields';
import { type GoalLabel, isFieldName } from '../layouts/goal';
import type { BoundSnapshot } from '../read/snapshot';
import { goalLabels } from '../syntax/labels';
import { headOf, isYamlMap, membersOf, type Node, partOf, type Scalar } from '../syntax/nodes';
import type { Source, TextEdit } from '../syntax/source';
import { addMarkdownField, addMarkdownProp, inline, setMarkdown } from './markdown-edits';
import { capitalized, type Value } from './values';
import { addYamlKey, removeYaml, setYaml } from './yaml-edits';

/* These edits work on a node of either syntax. An empty list means that the node's form cannot take one. */

/** Replaces a scalar's text with source text. */
export function splice(source: Source, part: Scalar, raw: string): TextEdit[] {
  if (part.syntax === 'markdown') return [{ ...part.value, text: raw }];
  const { host, start, end } = part.within ?? { host: part, start: 0, end: part.raw.length };
  // Words swapped within a bare scalar leave its other punctuation as its writer had it.
  if (part.within && source.slice(host.value) === host.raw && /^[\w.-]+$/.test(raw))
    return [{ ...part.value, text: raw }];
  return host.form === 'part' ? [] : setYaml(source, host, host.raw.slice(0, start) + raw + host.raw.slice(end));
}

export function setValue(source: Source, node: Node, value: Value): TextEdit[] {
  if (node.form !== 'part')
    return node.syntax === 'yaml' ? setYaml(source, node, value) : setMarkdown(source, node, value);
  const text = node.syntax === 'markdown' ? inline(value) : [value].flat().map(String).join(', ') || 'none';
  return splice(source, headOf(node), text);
}

/** A new labelled value of a task, a criterion or the like. */
export function addProp(source: Source, record: Node, label: string, value: Value): TextEdit[] {
  const map = [record, ...(record.syntax === 'markdown' ? membersOf(record) : [])].find(isYamlMap);
  if (!map && record.syntax === 'markdown')
    return record.form === 'part' ? [] : addMarkdownProp(source, record, label, value);
  const last = membersOf(map).at(-1);
  return last ? addYamlKey(source, last, label, value) : [];
}

export const setProp = (
  source: Source,
  record: Node,
  prop: Node | undefined,
  label: string,
  value: Value,
): TextEdit[] => (prop ? setValue(source, prop, value) : addProp(source, record, label, value));

export const hostOf = (node: Node): Node => (node.kind === 'scalar' && node.within?.host) || node;

/** Sets a field of the goal, or adds it after the nearest one that precedes it, in the YAML if the record has any. */
export function setField({ found, blocks, parsed }: BoundSnapshot, name: GoalLabel, value: Value): TextEdit[] {
  const { source } = parsed;
  if (found[name]) return setValue(source, found[name], value);
  const position = isFieldName(name) ? fieldNames.indexOf(name) : fieldNames.length;
  const neighbour = [...fieldNames.slice(0, position).reverse(), ...fieldNames.slice(position)]
    .map((each) => found[each])
    .find((node) => node && (blocks.length === 0 || node.syntax === 'yaml'));
  const add = neighbour?.syntax === 'yaml' ? addYamlKey : addMarkdownField;
  return neighbour ? add(source, hostOf(neighbour), goalLabels.spelling(name), value) : [];
}

/** Takes out one item of a list, a table or a line of prose. */
export function remove(source: Source, node: Node): TextEdit[] {
  if (node.kind !== 'scalar' || !node.within)
    return node.syntax === 'yaml' ? removeYaml(source, node) : [{ ...source.wholeLines(node.span), text: '' }];
  const { host, start, end } = node.within;
  const [before, after] = [host.raw.slice(0, start), host.raw.slice(end).replace(/^[.;,\s]*/, '')];
  return splice(source, host, after ? before + after : before.trimEnd().replace(/[;,]$/, ''));
}

/** A word in the letter case of the one that it replaces. */
export function inCaseOf(old: string, word: string): string {
  if (old.charAt(0) === old.charAt(0).toLowerCase()) return word;
  return old === old.toUpperCase() ? word.toUpperCase() : capitalized(word);
}

const symbols: Record<string, string> = {
  verified: '✅',
  done: '✅',
  satisfied: '✅',
  failed: '❌',
  active: '🟢',
  'in-flight': '🔄',
  waiting: '⏳',
  paused: '⏸️',
  blocked: '⛔',
  canceled: '🚫',
};
export const symbolFor = (status: string): string => symbols[status] ?? '⬜';
/** "✅", "⏸️" */
export const leadingSymbol = /^\p{So}\uFE0F?/u;

/** Replaces the word of a state or status, and the symbol that `text` opens with. */
export function restate(source: Source, text: Scalar | undefined, word: Scalar, status: string): TextEdit[] {
  const start = (word.within?.start ?? 0) - (text?.within?.start ?? 0);
  if (!text || !leadingSymbol.test(text.raw)) return splice(source, word, inCaseOf(word.raw, status));
  const ornament = text.raw.slice(0, start).replace(leadingSymbol, symbolFor(status));
  return splice(source, partOf(text, 0, start + word.raw.length), ornament + inCaseOf(word.raw, status));
}
