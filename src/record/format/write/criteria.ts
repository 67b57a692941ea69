import type { CriterionValues } from '../../model/snapshot';
import type { CriterionStatus } from '../../model/states';
import type { BoundCriterion, CriterionProp } from '../read/criteria';
import type { BoundSnapshot } from '../read/snapshot';
import { criterionLabels } from '../syntax/labels';
import { headOf, partOf, pathTo, type Scalar } from '../syntax/nodes';
import type { Source, TextEdit } from '../syntax/source';
import type { Draft, EditStep } from './draft';
import { inCaseOf, leadingSymbol, remove, restate, setField, splice, symbolFor } from './edits';
import { appendItem, changeItem, type ItemEdit, type Kind, setBox } from './lists';
import { inline } from './markdown-edits';
import { criterionValue, criterionValues, isSame } from './values';

const kind: Kind<Exclude<CriterionProp, 'id'>> = { labels: criterionLabels, main: 'check', dropsEmpty: true };
const flagPairs = [
  ['true', 'false'],
  ['yes', 'no'],
];

/** A status in the manner of the labelled value that it replaces: its symbol, emphasis and letter case, or its flag. */
function replaceStatus(source: Source, old: Scalar, status: CriterionStatus): TextEdit[] {
  const [yes, no] = flagPairs.find((pair) => pair.includes(old.raw.toLowerCase())) ?? [];
  const flag = status !== 'failed' && yes && no && inCaseOf(old.raw, status === 'verified' ? yes : no);
  if (flag) return source.slice(old.value) === old.raw ? [{ ...old.value, text: flag }] : splice(source, old, flag);
  const word = inCaseOf(/[a-z]+/i.exec(old.raw)?.[0] ?? '', status);
  if (leadingSymbol.test(old.raw)) return splice(source, old, `${symbolFor(status)} ${word}`);
  const [, opening = '', closing = ''] =
    (old.syntax === 'markdown' && /^([*`]*).*?(\.?[*_]{1,2})?$/s.exec(old.raw)) || [];
  return splice(source, old, opening + word + (opening || closing));
}

/** "(pending)" becomes "(verified, log.txt)". */
function evidenceInMark(source: Source, { mark, found }: BoundCriterion, evidence: string): TextEdit[] {
  if (!mark?.word.within || found.evidence) return [];
  const { word, remark } = mark;
  const { host, start, end } = mark.word.within;
  const text = word.syntax === 'markdown' ? inline(evidence) : evidence;
  // Text put straight after an emphasised word would take the place of its closing mark.
  if (/^\.?[*_`]/.test(host.raw.slice(end, end + 2))) return remark.raw ? splice(source, remark, text) : [];
  const replaced = partOf(host, start, remark.raw ? remark.within?.end : end);
  return splice(source, replaced, text ? `${word.raw}, ${text}` : word.raw);
}

function change(draft: Draft<BoundSnapshot>, index: number, meant: CriterionValues): void {
  const { id, status } = meant;
  const box: ItemEdit<BoundCriterion> = (source, item) => setBox(source, item, status, status === 'verified');
  const word: ItemEdit<BoundCriterion> = (source, { found, mark }) => {
    if (found.status) return replaceStatus(source, headOf(found.status), status);
    return mark ? restate(source, undefined, mark.word, status) : [];
  };
  const list = {
    itemsOf: ({ acceptance }: BoundSnapshot) => acceptance.criteria,
    valuesOf: ({ value }: BoundCriterion) => criterionValues(value),
    count: draft.bound.value.criteria.length,
    index,
    id,
  };
  draft.settle(
    ...changeItem(kind, list, criterionValues(meant), {
      status: (_general, anew) => [
        [box, word],
        [box, anew],
        [(source, { text }) => splice(source, partOf(text, 0), `${text.raw} (${status})`)],
      ],
      evidence: (general) => [[(source, item) => evidenceInMark(source, item, meant.evidence)], [general]],
    }),
  );
}

const append =
  (meant: CriterionValues): EditStep<BoundSnapshot> =>
  (bound, source) => {
    const last = bound.acceptance.criteria.at(-1);
    const isBare = bound.acceptance.notes.length + bound.acceptance.ownerNodes.length === 0;
    if (!last) return isBare ? setField(bound, 'acceptance', [criterionValue(meant)]) : [];
    const values = {
      ...criterionValues(meant),
      ...(headOf(last.placed).box && meant.status !== 'failed' && { status: '' }),
      notes: meant.notes,
    };
    const parent = pathTo(bound.parsed.root, last.placed).at(-1) ?? bound.parsed.root;
    return appendItem(source, kind, parent, last, values, meant.status === 'verified');
  };

export function writeCriteria(draft: Draft<BoundSnapshot>, criteria: CriterionValues[]): void {
  // The same id may stand twice, so old and new are paired in order.
  const unpaired = [...criteria];
  const paired = draft.bound.value.criteria.map(
    ({ id }) => unpaired.splice(unpaired.findIndex((each) => each.id === id) >>> 0, 1)[0],
  );
  paired.forEach((meant, index) => meant && change(draft, index, meant));
  for (const meant of unpaired) {
    const count = draft.bound.value.criteria.length;
    const readsBack = ({ value }: BoundSnapshot): boolean =>
      value.criteria.slice(count).some((each) => isSame(criterionValues(each), criterionValues(meant)));
    draft.settle({ what: `The new criterion ${meant.id}`, readsBack, ways: [append(meant)] });
  }
  for (const index of [...paired.keys()].reverse().filter((each) => !paired[each]))
    draft.apply(({ acceptance }, source) =>
      acceptance.criteria.slice(index, index + 1).flatMap(({ placed }) => remove(source, placed)),
    );
}
