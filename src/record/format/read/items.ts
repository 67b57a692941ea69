import { itemExtras } from '../../model/extras';
import { readExtras } from './extras';
import { isId, positionalId } from '../../model/ids';
import type { Item } from '../../model/snapshot';
import { isNothing, meansEmptyList } from '../../model/vocabulary';
import { type Field, membersOf, partOf, proseOf, textOf, unlabelled } from '../syntax/field';
import { itemLabels } from '../syntax/labels';
import { linesOf, shortText, wholeProps } from '../syntax/props';
import type { Source } from '../syntax/source';
import { idsIn, splitAtIds, splitId, splitOutsideBrackets, unwrapped } from './lists';

/** An obligation or uncertain action with the field that it was read from. */
export interface BoundItem {
  value: Item;
  field: Field;
}

const isItemLabel = (key: string): boolean => itemLabels.nameOf(key) !== undefined;
const closed = /^(?:closed|done|resolved|answered|withdrawn|reconciled)\b/i;

function proseItems(field: Field): Field[] {
  if (meansEmptyList(textOf(field))) return [];
  if (idsIn(field.raw)) return splitOutsideBrackets(field, /[,;]|\sand\s/g);
  const { before, items } = splitAtIds(field, false);
  return before.raw && !before.raw.endsWith(':') ? [before, ...items] : items;
}

function itemFields(container: Field): Field[] {
  const isOneItem = container.collection?.endsWith('map') && container.children.some((child) => isItemLabel(child.key));
  if (isOneItem) return [container];
  const members = container.collection ? container.children : membersOf(container);
  const listed = members.some((member) => member.form !== 'line');
  return [
    ...proseItems(container),
    ...members.flatMap((member) => {
      if (member.form === 'line') {
        // Beside a list, a line without an id only introduces it.
        return proseItems(unlabelled(member)).filter((item) => !listed || splitId(item).id);
      }
      if (member.collection && !container.collection) return itemFields(member);
      return member.children.length === 0 && meansEmptyList(textOf(member)) && !isId(member.label) ? [] : member;
    }),
  ];
}

/** The open items of `obligations` or `uncertain_actions`. */
export function readItems(source: Source, container: Field | undefined): BoundItem[] {
  if (!container) return [];
  const items: BoundItem[] = [];
  for (const field of itemFields(container)) {
    const item = unwrapped(field, isItemLabel);
    const { head, found, rest } = wholeProps(item, itemLabels);
    if (field.box?.ticked || closed.test(shortText(found.status))) continue;
    const [firstCell] = field.form === 'row' && !found.id ? field.children : [];
    const { id, text } = splitId(firstCell && splitId(firstCell).id ? firstCell : head);
    const others = rest.filter((each) => !(id && each.span === firstCell?.span) && !isNothing(proseOf(each)));
    const label = item.syntax === 'yaml' && item !== container ? item.label : '';
    items.push({
      field,
      value: {
        id: shortText(found.id) || id || label || positionalId(items.length),
        text: linesOf([textOf(partOf(text, 0)), proseOf(found.text), found.status, ...others]),
        ...readExtras(itemExtras, found),
        location: source.locate(field.span),
      },
    });
  }
  return items;
}
