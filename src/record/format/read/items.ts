import { itemExtras } from '../../model/extras';
import { isId, positionalId } from '../../model/ids';
import type { Item } from '../../model/snapshot';
import { isNothing, itemWords, meansEmptyList } from '../../model/vocabulary';
import { boxIn, itemOf, rowsOf, splitAtIds, splitId, splitOutsideBrackets } from '../layouts/items';
import { labelledStatus, statusMarks } from '../marks/status';
import { itemLabels } from '../syntax/labels';
import {
  headOf,
  isYamlMap,
  linesOf,
  membersOf,
  type Node,
  type Scalar,
  shortText,
  textOf,
  wholeText,
} from '../syntax/nodes';
import type { Source } from '../syntax/source';
import { idsIn, readExtras } from './lists';

/** An obligation or an uncertain action. */
export interface BoundItem {
  value: Item;
  placed: Node;
  isClosed: boolean;
}

export const openOf = (items: BoundItem[]): BoundItem[] => items.filter(({ isClosed }) => !isClosed);

/** "A1, A2", "R1 ask the user; R2 tell finance" */
function inProse(text: Scalar): Scalar[] {
  if (meansEmptyList(textOf(text))) return [];
  if (idsIn(text.raw)) return splitOutsideBrackets(text, /[,;]|\sand\s/g);
  const { before, items } = splitAtIds(text, false);
  return before.raw && !before.raw.endsWith(':') ? [before, ...items] : items;
}

function nodesIn(field: Node): Node[] {
  if (isYamlMap(field) && membersOf(field).some(({ key }) => itemLabels.knows(key))) return [{ ...field, label: '' }];
  const members = rowsOf(field);
  // Beside a list, or beneath "none", a line without an id is only a remark.
  const needsId = members.some(
    (member, index) => member.form !== 'line' || (index === 0 && meansEmptyList(textOf(member))),
  );
  return [
    ...inProse(headOf(field)),
    ...members.flatMap((member) => {
      if (member.form === 'line')
        return [...inProse(wholeText(member)).filter((item) => !needsId || splitId(item).id), ...rowsOf(member)];
      if (member.syntax !== field.syntax) return nodesIn(member);
      return member.kind === 'scalar' && meansEmptyList(textOf(member)) && !isId(member.label) ? [] : member;
    }),
  ];
}

export const saysClosed = (text: Scalar): boolean => statusMarks(text, itemWords).at(-1)?.meaning === 'closed';

export function readItems(source: Source, field: Node | undefined): BoundItem[] {
  let open = 0;
  return (field ? nodesIn(field) : []).map((placed) => {
    const { id, text, box, found, rest } = itemOf(placed, itemLabels, 'text');
    const status = found.status && headOf(found.status);
    const word = labelledStatus(status, itemWords)?.meaning;
    const isClosed =
      box?.status === 'ticked' ||
      headOf(found.id ?? placed).raw.startsWith('~~') ||
      (status ? word === 'closed' || (!word && boxIn(status)?.status === 'ticked') : saysClosed(text));
    const remarks = [
      /^(?:open|closed)$/.test(shortText(status)) ? '' : found.status,
      ...rest.filter((each) => !isNothing(textOf(each))),
    ];
    const value: Item = {
      id: id || positionalId(open),
      text: linesOf([textOf(text), textOf(found.text), ...remarks]),
      ...readExtras(itemExtras, found),
      location: source.locate(placed.span),
    };
    if (!isClosed) open++;
    return { value, placed, isClosed };
  });
}
