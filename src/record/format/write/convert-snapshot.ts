import { extraNames, goalExtras } from '../../model/extras';
import { fieldNames, fileNames } from '../../model/fields';
import type { GoalLabel } from '../layouts/goal';
import { propsOf } from '../layouts/props';
import type { BoundItem } from '../read/items';
import { type BoundSnapshot, hasStandardCriteria } from '../read/snapshot';
import { budgetLabels, goalLabels, isKnownLabel, itemLabels } from '../syntax/labels';
import { endOfBlock } from '../syntax/markdown';
import {
  headOf,
  holds,
  levelOf,
  lineOf,
  linesOf,
  membersOf,
  type Node,
  pathTo,
  textOf,
  wholeText,
} from '../syntax/nodes';
import type { Source, TextEdit } from '../syntax/source';
import { joinLines, Remarks } from './remarks';
import { fenced, titleLine } from './standard';
import { budgetValue, criterionValue, filled, itemValues, ownersValue, spelled, type Value, waitValue } from './values';
import { block } from './yaml-text';

/** Fields that go into another one, unless both are copied as they are. */
const companions: Partial<Record<GoalLabel, GoalLabel>> = {
  scope: 'exclusions',
  context: 'workspace',
  acceptance: 'completionOwner',
  state: 'state_reason',
  state_reason: 'state',
};

/** The criteria that a note is about: those beneath its heading, the one that it introduces, or else the one before. */
function subjectsOf(note: Node, { acceptance: { criteria }, parsed }: BoundSnapshot): Node[] {
  const nodes = criteria.map(({ placed }) => placed);
  const group = note.form === 'part' ? undefined : pathTo(parsed.root, note).at(-1);
  if (group && group.lead.start === note.value.start) return nodes.filter(({ span }) => holds(group.span, span));
  const next = nodes.findIndex(({ span }) => span.start >= note.span.end);
  const introduces = nodes[next]?.quoted || (next > 0 && lineOf(note).endsWith(':'));
  return next < 0 || note.syntax === 'yaml'
    ? []
    : nodes.slice(introduces ? next : Math.max(0, next - 1), introduces ? next + 1 : next);
}

function acceptanceValue(bound: BoundSnapshot, remarks: Remarks): Value {
  const { criteria, ownerNodes, notes, readable } = bound.acceptance;
  const isAsWritten = !readable || (ownerNodes.length === 1 && ownerNodes[0]?.kind === 'scalar');
  const placedNotes = notes.map((note) => ({ note, subjects: subjectsOf(note, bound) }));
  return {
    ...filled({
      'completion owner': isAsWritten ? ownerNodes.map(textOf).join('; ') : ownersValue(bound.value.completionOwners),
    }),
    criteria: criteria.map(({ value, placed }) => {
      const own = linesOf([
        ...placedNotes.filter(({ subjects }) => subjects.includes(placed)).map(({ note }) => note),
        value.notes,
      ]);
      return criterionValue({
        ...value,
        notes: linesOf([own, ...remarks.on(placed, criterionValue({ ...value, notes: own }))]),
      });
    }),
    ...filled({ notes: linesOf(placedNotes.filter(({ subjects }) => subjects.length === 0).map(({ note }) => note)) }),
  };
}

/** Closed items stay too. Where there are none, the field's own words do: "none (R1 is closed)". */
function listValue(items: BoundItem[], field: Node | undefined): Value | undefined {
  if (items.length === 0) return field?.kind === 'scalar' ? undefined : 'none';
  return items.map(({ value, isClosed }) =>
    spelled(itemLabels, { ...itemValues(value), ...(isClosed && { status: 'closed' }) }),
  );
}

function standardValues({
  value,
  found,
  obligations,
  uncertainActions,
}: BoundSnapshot): Partial<Record<GoalLabel, Value>> {
  const budget = found.budget && propsOf(found.budget, budgetLabels).found;
  return {
    id: value.id,
    revision: value.revision ?? undefined,
    context:
      found.workspace &&
      filled({ agent: value.writer, workspace: value.recordedWorkspace, notes: textOf(found.context) }),
    scope: value.scope,
    state: value.state,
    state_reason: value.stateReason,
    tasks: value.pointers.tasks || fileNames.tasks,
    ownership: textOf(found.ownership) || value.writer,
    budget:
      value.budget.meters.length > 0
        ? budgetValue(value.budget.meters, { source: textOf(budget?.source), notes: textOf(budget?.notes) })
        : undefined,
    obligations: listValue(obligations, found.obligations),
    wait: value.wait ? waitValue(value.wait) : undefined,
    uncertain_actions: listValue(uncertainActions, found.uncertain_actions),
    updated_at: value.updatedAt,
    history: value.pointers.history || fileNames.history,
    ...Object.fromEntries(extraNames(goalExtras).map((name) => [name, value[name]])),
  };
}

/** The standard layout is valid YAML for every reader. */
export const quotePastedValues = ({ blocks }: BoundSnapshot, source: Source): TextEdit[] =>
  blocks
    .flatMap(({ problems }) => problems)
    .flatMap(({ fixes = [] }) => fixes)
    .flatMap((fix) => ('text' in fix ? { ...source.spanAt(fix.location), text: fix.text } : []));

const asComment = (remarks: string[]): string => `# ${remarks.join('; ').replace(/\s+/g, ' ')}`;

/** The headings, labels and tables that hold nothing once `taken` is gone. `kept` stays, as the new block goes there. */
function emptied(node: Node, taken: Node[], kept: Node | undefined, found: Node[]): boolean {
  if (taken.some(({ span }) => holds(span, node.span))) return node !== kept;
  const isCell = (each: Node): boolean => node.form === 'row' && taken.some(({ span }) => holds(span, each.span));
  const members = membersOf(node);
  const left = members.filter((member) => !emptied(member, taken, kept, found));
  const isEmpty =
    node.form === 'section'
      ? levelOf(node) > 1 && left.length === 0
      : members.some(isCell) || (members.length > 0 && left.length === 0 && !headOf(node).raw);
  if (isEmpty) found.push(node);
  return isEmpty;
}

/** GOAL.md in the standard layout. YAML that is fit for it is copied as written, and other text stays where it is. */
export function convertSnapshot(bound: BoundSnapshot): string {
  const { parsed, found, blocks, title } = bound;
  const { source } = parsed;
  const remarks = new Remarks(parsed);
  const standard = standardValues(bound);
  const lineRange = ({ span }: Node): [number, number] => [source.lineAt(span.start), source.lineAt(span.end)];
  const fits = (name: GoalLabel | undefined): boolean =>
    !name ||
    !found[name] ||
    (found[name].form === 'block' &&
      (name !== 'acceptance' || hasStandardCriteria(bound)) &&
      (name !== 'state' || !bound.stateMark?.remark.raw));
  const isCopied = (name: GoalLabel): boolean => !!found[name] && fits(name) && fits(companions[name]);
  const copy = (node: Node): string[] => {
    const [first, last] = lineRange(node);
    const indent = source.before(node.span.start).length;
    const lines = Array.from({ length: last - first + 1 }, (_, index) => source.line(first + index));
    remarks.commentsOn(first, last);
    return [
      ...remarks.on(node, lines).map((remark) => asComment([remark])),
      ...lines.map((line) => line.slice(Math.min(indent, line.length - line.trimStart().length))),
    ];
  };

  const place = blocks[0]?.kind === 'front-matter' ? undefined : blocks[0]?.root;
  const taken = [
    ...blocks.map(({ root }) => root),
    ...Object.values(found).filter(({ syntax }) => syntax === 'markdown'),
  ];
  const empties: Node[] = [];
  emptied(parsed.root, taken, place, empties);
  /** A heading that only grouped fields goes with the first of them. */
  const headingsOf = (node: Node | undefined): string[] =>
    empties
      .filter(
        (each) =>
          each.form === 'section' &&
          !isKnownLabel(each.key) &&
          node &&
          taken.filter(({ span }) => holds(each.span, span)).sort((a, b) => a.span.start - b.span.start)[0] === node,
      )
      .map((each) => asComment([textOf(wholeText(each))]));

  const yaml = [...fieldNames, ...extraNames(goalExtras).filter((name) => found[name])].flatMap((name) => {
    const [node, companion] = [found[name], name.startsWith('state') ? undefined : found[companions[name] ?? name]];
    if (node && isCopied(name)) return [node, ...(companion && companion !== node ? [companion] : [])].flatMap(copy);
    const value = name === 'acceptance' ? acceptanceValue(bound, remarks) : (standard[name] ?? textOf(node));
    const [first = '', ...lines] = block({ [goalLabels.spelling(name)]: value === '' ? 'none' : value });
    const lost = [...new Set([node, companion])].flatMap((each) =>
      each ? remarks.on(each, [value, name === 'state' ? bound.value.stateReason : '']) : [],
    );
    return [...headingsOf(node), lost.length > 0 ? `${first} ${asComment(lost)}` : first, ...lines];
  });
  for (const node of bound.others.filter(({ form }) => form === 'block')) yaml.push(...copy(node));

  const gone = [...taken, ...empties].map(lineRange);
  const isGone = (line: number): boolean => gone.some(([first, last]) => first <= line && line <= last);
  const strays = [
    ...remarks.lostFrom(parsed.root, yaml, ({ span }) => isGone(source.lineAt(span.start))),
    ...gone.flatMap((range) => remarks.commentsOn(...range)),
  ];
  const record = [
    ...(title ? [] : ['', titleLine('Goal', bound.value.id)]),
    '',
    fenced('yaml', [...yaml, ...strays.filter(Boolean).map((each) => asComment([each]))]).join(source.eol),
    '',
  ];
  const at = place
    ? lineRange(place)[0]
    : title
      ? lineRange(headOf(title))[1] + 1
      : Math.min(...gone.map(([first]) => first));
  const lines: string[] = [];
  for (let line = 0; line <= source.lineCount; line++) {
    if (line === at) lines.push(...record);
    if (!isGone(line))
      lines.push(source.text.slice(source.lineStart(line), source.lineEnd((line = endOfBlock(source, line) ?? line))));
  }
  return joinLines(parsed, lines);
}
