import { isId } from '../../model/ids';
import type { Item } from '../layouts/items';
import type { Labels } from '../syntax/labels';
import { encode } from '../syntax/markdown-text';
import { headOf, isYamlMap, membersOf, type Node, partOf, type Scalar } from '../syntax/nodes';
import type { Source, TextEdit } from '../syntax/source';
import type { Wish } from './draft';
import { addProp, remove, setProp, setValue, splice, symbolFor } from './edits';
import { beneath, headingLike, inline, linesLike, marksOf, nextMarks, rowOf } from './markdown-edits';
import { capitalized, isEmpty, isSame, spelled, type Value, type Values } from './values';
import { addYamlFence, addYamlItem, addYamlKey } from './yaml-edits';

/** A kind of item, such as tasks. */
export interface Kind<Name extends string> {
  labels: Labels<Name | 'id'>;
  /** The value that says what an item is. */
  main: Name;
  /** A value that becomes empty loses its line, rather than saying none. */
  dropsEmpty?: boolean;
}

/** Values with no column of their own follow the text of the last cell, or of `spare`'s, under their labels. */
export function rowCells<Name extends string>(
  columns: Scalar[],
  labels: Labels<Name>,
  values: Values<Name>,
  spare?: Name,
): string[] {
  const names = columns
    .map(({ key }) => labels.nameOf(key))
    .map((name, index, all) => (all.indexOf(name) === index ? name : undefined));
  const cells = names.map((name) => (name && values[name] !== undefined ? inline(values[name]) : ''));
  const unplaced = (Object.entries(values) as [Name, Value][]).filter(
    ([name, value]) => !names.includes(name) && !isEmpty(value),
  );
  const host = spare && names.includes(spare) ? names.indexOf(spare) : cells.length - 1;
  const parts = unplaced.map(([name, value]) => `; ${labels.spelling(name)}: ${inline(value)}`).join('');
  return cells.map((cell, index) => (index === host && parts ? (cell || '-') + parts : cell));
}

/** In a table with no column named for ids, the first cell holds the id, alone or in front of the text. */
function cellsFor<Name extends string>(
  { labels, main }: Kind<Name>,
  columns: Scalar[],
  last: Node,
  values: Values<Name | 'id'>,
): string[] {
  if (columns.some(({ key }) => labels.nameOf(key) === 'id')) return rowCells(columns, labels, values);
  const sharesCell =
    labels.nameOf(columns[0]?.key ?? '') === main && headOf(membersOf(last)[0] ?? last).raw.includes(' ');
  const first = [values.id, sharesCell && values[main]].filter(Boolean).join(' ');
  return [
    inline(first),
    ...rowCells(columns.slice(1), labels, { ...values, id: '', ...(sharesCell && { [main]: '' }) }),
  ];
}

/** Adds an item after the last one of a list or table, in that one's form and under its labels. */
export function appendItem<Name extends string>(
  source: Source,
  kind: Kind<Name>,
  parent: Node,
  { placed: last, found = {} }: { placed: Node; found?: Item<Name | 'id'>['found'] },
  values: Values<Name | 'id'>,
  isTicked = false,
): TextEdit[] {
  // A flag such as `verified` is no label for a status word.
  const like = (name: Name | 'id'): string | undefined =>
    ['verified', 'met', 'passed'].includes(found[name]?.key ?? '') ? '' : found[name]?.label;
  const without = (...names: string[]): Record<string, Value> =>
    spelled(kind.labels, { ...values, ...Object.fromEntries(names.map((name) => [name, ''])) }, like);
  const add = (...lines: string[]): TextEdit[] => [source.insertLinesAfter(last.span.end, lines)];
  if (last.form === 'part') return [];
  if (last.syntax === 'yaml') {
    if (parent.syntax === 'markdown') return addYamlFence(source, last, without());
    if (!isYamlMap(parent)) return addYamlItem(source, last, without());
    return values.id ? addYamlKey(source, last, String(values.id), without('id')) : [];
  }
  if (last.form === 'group') return add(...linesLike(source, last, without()));
  if (parent.form === 'table') return add(marksOf(source, last) + rowOf(cellsFor(kind, parent.columns, last, values)));
  const id = isId(String(values.id)) ? String(values.id) : '';
  const text = encode(String(values[kind.main] ?? ''), !id);
  const others = without(kind.main, ...(id ? ['id'] : []));
  const props = Object.entries(others).map(([label, value]) => `- ${capitalized(label)}: ${inline(value)}`);
  if (last.form === 'section') return add('', headingLike(last, `${id} ${text}`.trim()), '', ...props);
  const marks = nextMarks(source, last);
  if (last.form === 'line') return add([`${marks}${id} ${text}`, inline(others)].filter(Boolean).join('; '));
  const box = headOf(last).box ? `[${isTicked ? 'x' : ' '}] ` : '';
  return add(`${marks}${box}${id && `${id}: `}${text}`.trimEnd(), ...beneath(marks, props));
}

/** Sets an item's checkbox, or the symbol that stands for one. */
export function setBox(source: Source, { box }: Item<never>, status: string, isTicked: boolean): TextEdit[] {
  if (!box?.mark.raw.startsWith('[')) return box ? splice(source, box.mark, symbolFor(status)) : [];
  return (box.status === 'ticked') === isTicked ? [] : splice(source, box.mark, isTicked ? '[x]' : '[ ]');
}

export type ItemEdit<Read> = (source: Source, item: Read) => TextEdit[];

/**
 * A wish for each value of the item at `index`. `special` gives a value's ways where the general ones will not do.
 */
export function changeItem<Name extends string, Read extends Item<Name | 'id'>, Bound>(
  { labels, main, dropsEmpty }: Kind<Name>,
  list: {
    itemsOf(bound: Bound): Read[];
    valuesOf(item: Read): Values<Name | 'id'>;
    count: number;
    index: number;
    id: string;
  },
  meant: Values<Name | 'id'>,
  special: Partial<Record<Name, (general: ItemEdit<Read>, anew: ItemEdit<Read>) => ItemEdit<Read>[][]>>,
): Wish<Bound>[] {
  const { itemsOf, valuesOf, count, index, id } = list;
  return (Object.entries(meant) as [Name, Value][])
    .filter(([name]) => name !== 'id')
    .map(([name, value]) => {
      const [label, written] = [labels.spelling(name), value === '' ? 'none' : value];
      const general: ItemEdit<Read> = (source, { node, found }) => setProp(source, node, found[name], label, written);
      const anew: ItemEdit<Read> = (source, { node }) => addProp(source, node, label, written);
      const asText: ItemEdit<Read> = (source, { found, text }) =>
        found[name] || !text.raw ? [] : setValue(source, partOf(text, 0), value);
      const dropped: ItemEdit<Read> = (source, { found: { [name]: prop } }) =>
        prop && isEmpty(value) && dropsEmpty && prop.form !== 'part' && prop.form !== 'cell'
          ? remove(source, prop)
          : [];
      const ways = special[name]?.(general, anew) ?? [[name === main ? asText : dropped], [general]];
      return {
        what: `The ${name === main ? main : label} of ${id}`,
        readsBack: (bound) =>
          itemsOf(bound).length === count &&
          itemsOf(bound)
            .slice(index, index + 1)
            .every((item) => isSame(valuesOf(item)[name], value)),
        ways: ways.map((way) =>
          way.map(
            (edit) => (bound: Bound, source: Source) =>
              itemsOf(bound)
                .slice(index, index + 1)
                .flatMap((item) => edit(source, item)),
          ),
        ),
      };
    });
}
