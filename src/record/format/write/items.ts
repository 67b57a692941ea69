import type { ItemValues } from '../../model/snapshot';
import { openOf } from '../read/items';
import type { BoundSnapshot } from '../read/snapshot';
import { itemLabels } from '../syntax/labels';
import { headOf, pathTo } from '../syntax/nodes';
import type { Draft, EditStep } from './draft';
import { hostOf, remove, setField, splice } from './edits';
import { appendItem } from './lists';
import { inline } from './markdown-edits';
import { isSame, itemsValue, itemValues } from './values';

const fields = { obligations: 'obligations', uncertainActions: 'uncertain_actions' } as const;

/** Writes the open obligations or the uncertain actions: item by item, or else the whole field anew. */
export function writeItems(draft: Draft<BoundSnapshot>, list: keyof typeof fields, items: ItemValues[]): void {
  const old = draft.bound.value[list];
  const lacks = (others: ItemValues[], item: ItemValues): boolean =>
    !others.some((each) => isSame(itemValues(each), itemValues(item)));
  const removals = [...old.entries()]
    .reverse()
    .filter(([, item]) => lacks(items, item))
    .map(
      ([index]): EditStep<BoundSnapshot> =>
        (bound, source) =>
          openOf(bound[list])
            .slice(index, index + 1)
            .flatMap(({ placed }) => remove(source, placed)),
    );
  const additions = items
    .filter((item) => lacks(old, item))
    .map((item): EditStep<BoundSnapshot> => (bound, source) => {
      const last = (openOf(bound[list]).at(-1) ?? bound[list].at(-1))?.placed;
      if (!last) return [];
      const host = headOf(hostOf(last));
      if (last.form === 'part')
        return splice(
          source,
          host,
          `${host.raw}; ${host.syntax === 'yaml' ? `${item.id} ${item.text}` : inline(itemsValue([item]))}`,
        );
      return appendItem(
        source,
        { labels: itemLabels, main: 'text' },
        pathTo(bound.parsed.root, last).at(-1) ?? last,
        { placed: last },
        itemValues(item),
      );
    });
  draft.settle({
    what: `The ${fields[list].replace('_', ' ')}`,
    readsBack: ({ value }) => isSame(value[list].map(itemValues), items.map(itemValues)),
    ways: [
      items.length > 0 || draft.bound[list].length > old.length ? [...additions, ...removals] : [],
      (bound) => setField(bound, fields[list], itemsValue(items)),
    ],
  });
}
