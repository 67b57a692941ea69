import { criterionExtras } from '../../model/extras';
import { indexById, positionalId, seriesOf, uniqueNames } from '../../model/ids';
import type { Pin, RecordedCriterion } from '../../model/snapshot';
import type { CriterionStatus } from '../../model/states';
import { flagWords, meansNothing, verdictWords } from '../../model/vocabulary';
import { type Piece, piecesOf } from '../layouts/criteria';
import { boxIn, type Item, itemOf } from '../layouts/items';
import { labelledStatus, opensWithResult, type StatusMark, statusMarks, textBeside } from '../marks/status';
import { criterionLabels, type NameIn } from '../syntax/labels';
import { bare, headOf, isFilled, linesOf, type Node, partOf, textOf, wholeText } from '../syntax/nodes';
import type { Source } from '../syntax/source';
import { readExtras } from './lists';
import { type Owners, readOwners } from './owners';

export type CriterionProp = NameIn<typeof criterionLabels>;

/** A criterion with the nodes that it was read from. */
export interface BoundCriterion extends Item<CriterionProp> {
  value: RecordedCriterion;
  /** The status, where its own text carries it. */
  mark?: StatusMark<CriterionStatus>;
}

export interface Acceptance extends Owners {
  criteria: BoundCriterion[];
  ownerNodes: Node[];
  /** Text that is neither a criterion nor an owner clause. */
  notes: Node[];
}

const boxStatuses = { ticked: 'verified', empty: 'pending', crossed: 'failed' } as const;

/** What a labelled value says of the status, and the rest of it. */
function labelledStatuses(node: Node): { said: (CriterionStatus | undefined)[]; remark: Node } {
  const text = headOf(node);
  const box = boxIn(text);
  const mark =
    labelledStatus(text, verdictWords) ?? statusMarks(text, flagWords).find(({ whole }) => whole.start === 0);
  const boxSays =
    box?.status === 'crossed' && mark && mark.meaning !== 'verified' ? undefined : box && boxStatuses[box.status];
  if (mark) return { said: [mark.meaning, boxSays], remark: mark.remark };
  if (box) return { said: [boxSays], remark: partOf(text, box.mark.raw.length) };
  if (node.key === 'verified' && opensWithResult(text.raw)) return { said: ['verified'], remark: node };
  // "Result: 14 s" beside a ticked box is a remark; "Status: nearly" puts the box in doubt.
  return { said: text.raw && (node.key === 'status' || node.key === 'state') ? ['unknown'] : [], remark: node };
}

/** Marks that disagree settle nothing. An empty box does not disagree with "failed". */
function agreed(said: (CriterionStatus | undefined)[]): CriterionStatus {
  const distinct = new Set(said.filter((each) => each !== undefined));
  if (distinct.has('failed')) distinct.delete('pending');
  return distinct.size === 1 ? ([...distinct][0] ?? 'unknown') : 'unknown';
}

/** "bench/p95.txt sha256:5f70…" */
function pinsOf(node: Node | undefined): Pin[] {
  const texts =
    node?.kind === 'scalar' ? textOf(node).split(/(?<=sha256:[\da-f]{64}), /) : (node?.members.map(textOf) ?? []);
  return texts.flatMap((text) => {
    const [, path, sha256] = /^(.+) sha256:([\da-f]{64})$/s.exec(text) ?? [];
    return path && sha256 ? { path, sha256 } : [];
  });
}

function readCriterion(source: Source, placed: Node, index: number): BoundCriterion {
  const item = itemOf(placed, criterionLabels, 'check');
  const { found, rest, box } = item;
  const statusNodes = [found.status ?? [], rest.filter(({ key }) => criterionLabels.nameOf(key) === 'status')].flat();
  const [first, ...others] = statusNodes.map(labelledStatuses);
  // "C1 (owner: user): builds"
  const [aside] = /^\(owners?: [^()]+\):?/i.exec(item.text.raw) ?? [];
  if (aside) {
    found.owner ??= partOf(item.text, aside.indexOf(' '), aside.indexOf(')'));
    item.text = partOf(item.text, aside.length);
  }
  // Beside a ticked box "Verified by the tests" permits nothing new, and gives the evidence.
  const words = box?.status === 'ticked' ? { ...verdictWords, permitting: undefined } : verdictWords;
  const marks = first ? [] : statusMarks(item.text, words);
  const mark = marks.at(-1);
  const text = textBeside(item.text, mark);
  const check =
    found.check ?? (text.raw ? text : rest.find((each) => headOf(each).raw && !criterionLabels.knows(each.key)));
  // "Verified: 14 s" gives its evidence in the same breath.
  const evidence =
    found.evidence ?? (found.status?.key === 'verified' && isFilled(first?.remark) ? first?.remark : mark?.remark);
  const status = found.status ?? mark?.word;
  const value: RecordedCriterion = {
    id: item.id || positionalId(index),
    check: textOf(check),
    status: agreed([
      box && boxStatuses[box.status],
      ...(first?.said ?? []),
      ...others.flatMap(({ said }) => said.filter((each) => each !== 'unknown')),
      ...marks.map(({ meaning }) => meaning),
    ]),
    owners: readOwners(found.owner).owners.map(({ name }) => name),
    evidence: meansNothing(textOf(evidence)) ? '' : textOf(evidence),
    pins: pinsOf(found.pins),
    ...readExtras(criterionExtras, found),
    notes: linesOf([
      found.check && textOf(text),
      mark?.whole.start ? bare(textOf(partOf(item.text, mark.whole.end))) : '',
      first?.remark === evidence ? '' : first?.remark,
      found.notes,
      ...rest.filter((each) => each !== check),
    ]),
    location: source.locate(item.node.span),
    locations: {
      ...(status && { status: source.locate(status.value) }),
      ...(evidence && { evidence: source.locate(evidence.value) }),
    },
  };
  return Object.assign(item, { value, text, mark });
}

/** The criteria and owners in an `acceptance` field, and in a completion owner that stands beside it. */
export function readAcceptance(source: Source, field: Node | undefined, ownerField: Node | undefined): Acceptance {
  const pieces = field ? piecesOf(field) : [];
  const nodes = (kind: Piece['is']): Node[] => pieces.filter(({ is }) => is === kind).map(({ node }) => node);
  const criteria = nodes('criterion')
    .filter((node) => node.kind !== 'scalar' || node.box || !meansNothing(textOf(wholeText(node))))
    .map((node, index) => readCriterion(source, node, index));
  const criterionById = indexById(criteria.map(({ value }) => value));
  const series = new Set(criteria.map(({ value }) => seriesOf(value.id)));
  const ownerNodes = [ownerField ?? [], nodes('owner')].flat();
  const clauses = ownerNodes.map((node) => readOwners(node, (id) => series.has(seriesOf(id))));
  const owners = clauses.flatMap((clause) => clause.owners);
  for (const { name, criteria: ids } of owners) {
    for (const criterion of ids.map(criterionById))
      if (criterion) criterion.owners = uniqueNames([...criterion.owners, name]);
  }
  const isNamed = clauses.length > 0 || criteria.some(({ value }) => value.owners.length > 0);
  const readable =
    isNamed && [...clauses, ...criteria.map(({ found }) => readOwners(found.owner))].every((each) => each.readable);
  return { criteria, owners, readable, ownerNodes, notes: nodes('note') };
}
