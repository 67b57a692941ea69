import { type FieldName, fieldDescriptions } from '../../model/fields';
import type { Location } from '../../model/location';
import { type Fix, type Problem, problem } from '../../model/problem';
import { goalStates } from '../../model/states';
import { findTime } from '../../model/time';
import { isNothing, stateWords, verdictWords } from '../../model/vocabulary';
import { isFieldName } from '../layouts/goal';
import { headOf, type Node, shortText, textOf } from '../syntax/nodes';
import { wrongWord } from './misspelt';
import { type BoundSnapshot, contradiction, revisionDigits, shortValue, valueOf } from './snapshot';

/** The quick fix that adds a field. */
export type AddField = (name: FieldName, value: string) => Fix[];

const essential: FieldName[] = ['objective', 'acceptance'];
const mayBeNone: FieldName[] = ['budget', 'checkpoint', 'next_action', 'obligations', 'wait', 'uncertain_actions'];
/** Fields that are worth a hint when absent. The others have a default, or a rule of their own. */
const expected: FieldName[] = ['context', 'authorization', 'scope', ...mayBeNone, 'updated_at'];
/** Fields that a plan or a brief from elsewhere would hardly have. */
const telling: FieldName[] = [
  'state_reason',
  'authorization',
  'ownership',
  'checkpoint',
  'obligations',
  'uncertain_actions',
];
const statusChoices = ['verified', 'pending', 'failed', 'unverified'];

const excerpt = (node: Node | undefined): string => JSON.stringify(shortText(node).slice(0, 40));

function* identityProblems(bound: BoundSnapshot, folderName: string, top: Location, add: AddField): Generator<Problem> {
  const { source } = bound.parsed;
  const wanted = [
    ['id', 'id-unreadable', `the folder's name, ${folderName}`],
    ['revision', 'revision-unreadable', 'a whole number, the same as in the newest history entry'],
    ['state', 'state-unknown', `one of ${goalStates.join(', ')}`],
  ] as const;
  for (const [name, code, value] of wanted.filter(([each]) => shortValue(bound, each) === undefined)) {
    const [text, rival] = [valueOf(bound.found[name]), contradiction(bound, name)];
    if (text && rival) {
      const related = [{ location: source.locate(text.value), message: `The first ${name}` }];
      const message = `The ${name} is given twice, as ${excerpt(text)} and as ${excerpt(rival)}. Keep one.`;
      yield problem(code, source.locate(rival.value), message, { related });
    } else if (name === 'id') {
      const message = `The goal has no id, so it goes by ${value}. Add that as its id.`;
      yield problem('id-missing', top, message, { fixes: add(name, folderName) });
    } else if (text) {
      const { location, fixes } = wrongWord(source, text, stateWords, name === 'state' ? goalStates : ['']);
      yield problem(code, location, `${excerpt(text)} cannot be read as the ${name}. Write ${value}.`, { fixes });
    } else yield problem(code, top, `The goal has no ${name}. Add one: ${value}.`, { fixes: [] });
  }
  const id = valueOf(bound.found.id);
  if (!id || bound.value.id.normalize() === folderName.normalize()) return;
  const message = `The id is ${excerpt(id)}, but the folder is named "${folderName}". Make them the same.`;
  yield problem('id-mismatch', source.locate(id.value), message);
}

function* fieldProblems(bound: BoundSnapshot, top: Location, add: AddField): Generator<Problem> {
  const { found, value } = bound;
  const { source } = bound.parsed;
  for (const name of [...essential, ...expected].filter((each) => !found[each])) {
    const description = fieldDescriptions[name].charAt(0).toLowerCase() + fieldDescriptions[name].slice(1);
    const code = essential.includes(name) ? 'field-missing' : 'field-absent';
    const fixes = add(name, mayBeNone.includes(name) ? 'none' : '');
    yield problem(code, top, `The goal has no ${name} field. Add it: ${description}`, { fixes });
  }
  const { objective, acceptance, updated_at: time } = found;
  const invalid = (node: Node, message: string): Problem =>
    problem('field-invalid', source.locate(headOf(node).raw ? node.value : node.lead), message);
  if (objective && !value.objective.trim())
    yield invalid(objective, 'The objective is empty. Say what the goal is to achieve.');
  if (acceptance && value.criteria.length === 0)
    yield invalid(
      acceptance,
      'No criterion can be read here. List the checks, each with an id such as AC1 and a status.',
    );
  if (time && !isNothing(value.updatedAt) && !findTime(textOf(time).slice(0, 200)))
    yield invalid(time, `${excerpt(valueOf(time))} is not a time. Write one such as 2030-01-31T09:00:00Z.`);
  for (const { name, node } of bound.repeats) {
    // A YAML key that appears twice is a fault of the syntax, and reported there.
    const isReported =
      ['id', 'state', 'revision'].includes(name) || (node.label === found[name]?.label && node.syntax === 'yaml');
    const message = `The ${name} field is given twice, and only the first is read. Merge them.`;
    if (isFieldName(name) && !isReported) yield problem('field-repeated', source.locate(node.lead), message);
  }
  for (const { value: criterion, found: props, mark } of bound.acceptance.criteria) {
    const written = criterion.status === 'unknown' && (props.status ?? mark?.word);
    if (!written) continue;
    const { location, fixes } = wrongWord(source, written, verdictWords, statusChoices);
    const message = `The status of ${criterion.id} is unclear or contradicts itself. Write verified, pending or failed.`;
    yield problem('status-unknown', location, message, { fixes });
  }
}

/** A goal has a revision, or an id and a state beside what it is to achieve, or fields that only this protocol has. */
const isGoal = ({ found, value }: BoundSnapshot): boolean =>
  revisionDigits(found.revision) !== undefined ||
  (!!found.id && value.state !== 'unknown' && essential.some((name) => found[name])) ||
  telling.filter((name) => found[name]).length > 1;

/** What is wrong with the form of GOAL.md. What its content means is for `checks`. */
export function snapshotProblems(bound: BoundSnapshot, folderName: string, add: AddField): Problem[] {
  const { source } = bound.parsed;
  const top = bound.value.fields.find(({ name }) => name)?.labelLocation;
  if (top && isGoal(bound))
    return [
      ...identityProblems(bound, folderName, top, add),
      ...bound.blocks.flatMap(({ problems }) => problems),
      ...fieldProblems(bound, top, add),
    ];
  const message = source.text.trim()
    ? "This file is not a goal record, which has an id, a revision and a state. Move it out of the goals folder, or restore the record from git or the editor's local history."
    : "This file is empty. Restore it from git or the editor's local history.";
  return [problem('not-a-goal', source.locate({ start: source.lineStart(0), end: source.lineEnd(0) }), message)];
}
