import { extraNames, goalExtras } from '../../model/extras';
import { extrasValue } from './extras';
import { type FieldName, fieldNames, fileNames } from '../../model/fields';
import { isNothing } from '../../model/vocabulary';
import type { BoundSnapshot } from '../read/snapshot';
import { type Field, lineOf, proseOf } from '../syntax/field';
import { budgetLabels } from '../syntax/labels';
import { linesOf, propsOf } from '../syntax/props';
import type { Source, TextEdit } from '../syntax/source';
import { filled, type Value } from '../syntax/value';
import { block } from '../syntax/yaml-text';
import { leftovers, withLostLines } from './leftovers';
import { budgetValue, criterionValue, fenced, itemsValue, ownersValue, titleLine, waitValue } from './standard';

function acceptanceValue({ acceptance, value }: BoundSnapshot): Value {
  const asWritten = acceptance.ownerFields.length === 1 && !acceptance.ownerFields[0]?.children.length;
  const owners =
    asWritten || !acceptance.readable
      ? acceptance.ownerFields.map(proseOf).join('; ')
      : ownersValue(value.completionOwners);
  return {
    ...filled({ 'completion owner': owners }),
    criteria: acceptance.criteria.map((each) =>
      criterionValue({ ...each.value, evidence: each.value.evidence || proseOf(each.props.found.evidence) }),
    ),
    ...filled({ notes: linesOf(acceptance.notes) }),
  };
}

function standardValue(bound: BoundSnapshot, name: FieldName): Value {
  const { value, found } = bound;
  const text = proseOf(found[name]);
  const fromModel: Partial<Record<FieldName, Value>> = {
    id: value.id,
    revision: value.revision ?? text,
    context: found.workspace ? filled({ agent: value.writer, workspace: value.recordedWorkspace, notes: text }) : text,
    scope: value.scope,
    acceptance: acceptanceValue(bound),
    state: value.state,
    state_reason: value.stateReason,
    tasks: value.pointers.tasks || fileNames.tasks,
    ownership: text || value.writer,
    budget: value.budget.meters.length > 0 ? budgetValue(value.budget.meters, budgetRemarks(found.budget)) : text,
    obligations: value.obligations.length > 0 || isNothing(text) ? itemsValue(value.obligations) : text,
    wait: value.wait || isNothing(text) ? waitValue(value.wait) : text,
    uncertain_actions: value.uncertainActions.length > 0 || isNothing(text) ? itemsValue(value.uncertainActions) : text,
    updated_at: value.updatedAt,
    history: value.pointers.history || fileNames.history,
  };
  const standard = fromModel[name] ?? text;
  return standard === '' ? 'none' : standard;
}

function budgetRemarks(budget: Field | undefined): { source: string; notes: string } {
  const props = budget && propsOf(budget, budgetLabels);
  return {
    source: proseOf(props?.found.source),
    notes: linesOf([
      proseOf(props?.found.notes),
      ...(props?.rest ?? []).filter((each) => !each.label && each.form !== 'table').map(lineOf),
    ]),
  };
}

/** A YAML field's own lines, with the comments above it, moved to the margin. */
function ownLines(source: Source, field: Field, from: number): string[] {
  const indent = source.before(field.span.start).length;
  return source.text
    .slice(from, source.lineEnd(source.lineAt(field.span.end)))
    .split(/\r\n?|\n/)
    .map((line) => line.replace(new RegExp(`^\\s{0,${indent}}`), ''));
}

/** The standard layout is valid YAML for every reader. */
export const quotePastedValues = ({ blocks }: BoundSnapshot, source: Source): TextEdit[] =>
  blocks
    .flatMap(({ problems }) => problems)
    .flatMap(({ fixes = [] }) => fixes)
    .flatMap((fix) => ('text' in fix ? { ...source.spanAt(fix.location), text: fix.text } : []));

/** GOAL.md in the standard layout. YAML that is already fit for it is copied as written. */
export function convertSnapshot(bound: BoundSnapshot): string {
  const { parsed, found, block: yaml, value, acceptance, title } = bound;
  const { source } = parsed;
  const structured = acceptance.criteria.every(
    ({ props }) => props.found.check && props.field.collection?.endsWith('map'),
  );
  const yamlFields = [...Object.values(found), ...bound.others]
    .filter((field) => field.syntax === 'yaml' && field.form === 'block')
    .sort((a, b) => a.span.start - b.span.start);
  const linesOfYaml = (field: Field): string[] => {
    const blockStart =
      bound.blocks.find(({ root }) => root.span.start <= field.span.start && field.span.start < root.span.end)?.root
        .span.start ?? 0;
    const previous = yamlFields.findLast(({ span }) => blockStart <= span.start && span.start < field.span.start);
    return ownLines(
      source,
      field,
      source.lineStart(source.lineAt(previous?.span.end ?? field.span.start) + (previous ? 1 : 0)),
    );
  };
  const isCopied = (name: FieldName, field: Field | undefined): field is Field =>
    !!field &&
    yamlFields.includes(field) &&
    (name !== 'acceptance' || (structured && !!field.collection)) &&
    !(name.startsWith('state') && bound.stateMarker?.remark.raw);
  const standard = fieldNames.flatMap((name) =>
    isCopied(name, found[name]) ? linesOfYaml(found[name]) : block({ [name]: standardValue(bound, name) }),
  );
  const restructured = !isCopied('acceptance', found.acceptance);
  const extras = yamlFields.filter(
    (field) => !fieldNames.some((name) => found[name] === field) && !(restructured && field === found.completionOwner),
  );
  const taken = [
    ...bound.blocks.map(({ root }) => root),
    title && { ...title, span: { start: title.span.start, end: title.value.end } },
    ...Object.values(found).filter((field) => field.syntax === 'markdown'),
  ];
  const heading = title ? source.line(source.lineAt(title.span.start)) : titleLine('Goal', value.id);
  const rest =
    yaml?.kind === 'file'
      ? []
      : leftovers(
          parsed,
          taken.flatMap((field) => field?.span ?? []),
        );
  return withLostLines(parsed, [
    heading.startsWith('#') ? heading : `# ${heading}`,
    '',
    ...fenced('yaml', [
      ...standard,
      ...extras.flatMap(linesOfYaml),
      ...block(
        extrasValue(
          goalExtras,
          Object.fromEntries(
            extraNames(goalExtras)
              .filter((name) => found[name]?.syntax === 'markdown')
              .map((name) => [name, value[name]]),
          ),
        ),
      ),
    ]),
    ...rest,
  ]);
}
