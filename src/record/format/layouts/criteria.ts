import { isId } from '../../model/ids';
import { acceptanceLabels, criterionLabels, goalLabels } from '../syntax/labels';
import { headOf, isYamlList, isYamlMap, membersOf, type Node, partOf, type Scalar, wholeText } from '../syntax/nodes';
import { matchesOf } from '../syntax/source';
import { rowsOf, splitAtIds, splitId, unwrapped } from './items';
import { shapeOf } from './props';
import { layouts } from './table';

/** What a piece of the `acceptance` field is. */
export interface Piece {
  is: 'criterion' | 'owner' | 'note';
  node: Node;
}

const piece = (is: Piece['is'], node: Node): Piece[] => [{ is, node }];

/** "; owner user", ". **Completion owners:** a and b" */
const ownerClause =
  /(?:^|[;.]\s*|\n[^\S\n]*)[*_]{0,2}((?:completion|acceptance)[ _-])?owners?\b[*_]{0,2}(?::[*_]{0,2}| is| are)?\s+/gi;

/** "C1 builds [verified]; C2 ships; owner user" */
function inProse(text: Scalar): Piece[] {
  const whole = splitAtIds(text, true);
  const lastStart = (whole.items.at(-1)?.within?.start ?? 0) - (text.within?.start ?? 0);
  // A plain "owner" inside an earlier item is that item's own.
  const clause = matchesOf(ownerClause, shapeOf(text)).find((match) => match.index >= lastStart || match[1]);
  const opens = clause !== undefined && clause.index < whole.before.raw.length;
  const { before, items } = clause && !opens ? splitAtIds(partOf(text, 0, clause.index), true) : whole;
  const note = clause && opens ? partOf(text, 0, clause.index) : before;
  return [
    ...(note.raw ? piece('note', note) : []),
    ...items.flatMap((item) => piece('criterion', item)),
    ...(clause
      ? piece('owner', partOf(text, clause.index + clause[0].length, opens ? whole.before.raw.length : undefined))
      : []),
  ];
}

/** Whether a YAML map is one criterion, and neither a map of them nor the goal's own values. */
function isOneCriterion(map: Node): boolean {
  const names = membersOf(map).map(({ key }) => criterionLabels.nameOf(key));
  const isRemark = ({ kind, label, key }: Node): boolean =>
    kind === 'scalar' && !isId(label) && goalLabels.nameOf(key) !== 'revision';
  return (
    (names.includes('id') || names.includes('check') || (map.label !== '' && names.includes('status'))) &&
    membersOf(map).every((member, index) => names[index] !== undefined || isRemark(member))
  );
}

const isListed = ({ form }: Node, parent: Node): boolean => form === 'item' || form === 'row' || isYamlList(parent);

/** `node` is a member of `parent` without the YAML item that wraps it, and `placed` is the same with it. */
const recognise = layouts<[node: Node, parent: Node, placed: Node], Piece[]>({
  /** "Completion owner: user", or "- owner: user" in a YAML list. */
  owner(node) {
    const [only = node, ...others] = isYamlMap(node) && !node.label ? membersOf(node) : [];
    return others.length === 0 && acceptanceLabels.nameOf(only.key) === 'completionOwner' && piece('owner', only);
  },
  /** "criteria:" over the list. */
  labelledList: (node) => acceptanceLabels.nameOf(node.key) === 'criteria' && piecesOf(node),
  /** A fence that holds "id: C1" and "check: builds", or a list or map of such. */
  fence(node, parent, placed) {
    if (parent.syntax === 'yaml' || placed.syntax !== 'yaml' || node.kind === 'scalar') return undefined;
    // Unwrapping a map of several makes its first key the label, which would lose that criterion.
    const whole = node === membersOf(placed)[0] ? node : placed;
    return isOneCriterion(node) ? piece('criterion', whole) : piecesOf(whole);
  },
  /** "- The owner is the user" */
  ownerSentence(node, parent) {
    const text = headOf(node);
    return isListed(node, parent) && !text.box && text.raw.search(ownerClause) === 0 && inProse(text);
  },
  /** "- [x] C1 builds", "| C1 | builds |", "- {id: C1}" */
  listItem: (node, parent, placed) => isListed(node, parent) && piece('criterion', placed),
  /** "C1 builds (verified)." as a paragraph. */
  paragraph: (node) => node.form === 'line' && node.kind === 'scalar' && inProse(wholeText(node)),
  /** "### C1: builds", or "C1: builds" in a YAML map. */
  underItsId: (node) => (isId(node.label) || splitId(node).id !== '') && piece('criterion', node),
  /** "### Phase 2" over further criteria. */
  group: (node) =>
    node.syntax === 'markdown' && membersOf(node).length > 0 && [...piece('note', wholeText(node)), ...membersIn(node)],
  /** "speed: {check: under 80 ms}" */
  underItsName: (node) => membersOf(node).some(({ key }) => criterionLabels.knows(key)) && piece('criterion', node),
});

const membersIn = (parent: Node): Piece[] =>
  rowsOf(parent).flatMap((placed) => {
    const node = unwrapped(placed, criterionLabels.knows);
    return recognise(node, parent, placed) ?? piece('note', node);
  });

export const piecesOf = (acceptance: Node): Piece[] => [
  ...(headOf(acceptance).raw ? inProse(headOf(acceptance)) : []),
  ...membersIn(acceptance),
];
