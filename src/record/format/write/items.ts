import { itemExtras } from '../../model/extras';
import { extrasValue } from './extras';
import { isPositional } from '../../model/ids';
import type { ItemValues } from '../../model/snapshot';
import type { BoundSnapshot } from '../read/snapshot';
import { itemLabels } from '../syntax/labels';
import { sameItem, sameList } from './compare';
import type { Draft, EditStep } from './draft';
import { remove, splice } from './edits';
import { setField } from './fields';
import { appendItem, parentOf } from './lists';
import { inline } from './markdown-edits';
import { itemsValue, itemValue } from './standard';

const lists = { obligations: 'obligations', uncertainActions: 'uncertain_actions' } as const;

/** Writes the open obligations or the uncertain actions: item by item, or else the whole field anew. */
export function writeItems(draft: Draft<BoundSnapshot>, list: keyof typeof lists, items: ItemValues[]): void {
  const old = draft.bound.value[list];
  const isIn = (others: ItemValues[], item: ItemValues): boolean => others.some((each) => sameItem(each, item));
  const removals = [...old.entries()]
    .reverse()
    .filter(([, item]) => !isIn(items, item))
    .map(
      ([index]): EditStep<BoundSnapshot> =>
        (bound, source) =>
          bound[list].slice(index, index + 1).flatMap(({ field }) => remove(source, field)),
    );
  const additions = items
    .filter((item) => !isIn(old, item))
    .map((item): EditStep<BoundSnapshot> => (bound, source) => {
      const last = bound[list].at(-1)?.field;
      if (last?.within) {
        const { host } = last.within;
        return splice(
          source,
          host,
          `${host.raw}; ${host.syntax === 'yaml' ? `${item.id} ${item.text}` : inline(itemValue(item))}`,
        );
      }
      const parent = last && parentOf(bound.parsed.root, last);
      const values = { id: isPositional(item.id) ? '' : item.id, text: item.text, ...extrasValue(itemExtras, item) };
      return parent ? appendItem(source, parent, last, { values, main: 'text', labels: itemLabels, like: {} }) : [];
    });
  const anew: EditStep<BoundSnapshot> = (bound) => setField(bound, lists[list], itemsValue(items));
  const what = list === 'obligations' ? 'The obligations' : 'The uncertain actions';
  draft.settle(
    what,
    ({ value }) => sameList(value[list], items, sameItem),
    items.length > 0 ? [...additions, ...removals] : [],
    anew,
  );
}
