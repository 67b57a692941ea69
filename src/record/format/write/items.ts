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

type List = keyof typeof fields;

const drop =
  (list: List, index: number): EditStep<BoundSnapshot> =>
  (bound, source) => {
    const item = openOf(bound[list])[index];
    return item ? remove(source, item.placed) : [];
  };

const add =
  (list: List, item: ItemValues): EditStep<BoundSnapshot> =>
  (bound, source) => {
    const last = openOf(bound[list]).at(-1) ?? bound[list].at(-1);
    if (!last) return [];
    const parent = pathTo(bound.parsed.root, last.placed).at(-1) ?? last.placed;
    if (last.placed.form !== 'part')
      return appendItem(source, { labels: itemLabels, main: 'text' }, parent, last, itemValues(item));
    const host = headOf(hostOf(last.placed));
    const text = host.syntax === 'yaml' ? `${item.id} ${item.text}` : inline(itemsValue([item]));
    return splice(source, host, `${host.raw}; ${text}`);
  };

/** Writes the open obligations or the uncertain actions: item by item, or else the whole field anew. */
export function writeItems(draft: Draft<BoundSnapshot>, list: List, items: ItemValues[]): void {
  const old = draft.bound.value[list];
  const lacks = (others: ItemValues[], item: ItemValues): boolean =>
    !others.some((each) => isSame(itemValues(each), itemValues(item)));
  const removals = [...old.entries()]
    .reverse()
    .flatMap(([index, item]) => (lacks(items, item) ? drop(list, index) : []));
  const additions = items.filter((item) => lacks(old, item)).map((item) => add(list, item));
  draft.settle({
    what: `The ${fields[list].replace('_', ' ')}`,
    readsBack: ({ value }) => isSame(value[list].map(itemValues), items.map(itemValues)),
    ways: [
      items.length > 0 || draft.bound[list].length > old.length ? [...additions, ...removals] : [],
      (bound) => setField(bound, fields[list], itemsValue(items)),
    ],
  });
}
