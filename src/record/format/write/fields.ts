import { type GoalLabel, isFieldName } from '../read/goal-fields';
import { fieldNames } from '../../model/fields';
import type { BoundSnapshot } from '../read/snapshot';
import { goalLabels } from '../syntax/labels';
import type { TextEdit } from '../syntax/source';
import type { Value } from '../syntax/value';
import { addBeside, setValue } from './edits';

/** Adds a field of the protocol after the nearest one that precedes it, in the YAML if the record has any. */
export function addField({ found, block, parsed }: BoundSnapshot, name: GoalLabel, value: Value): TextEdit[] {
  const position = isFieldName(name) ? fieldNames.indexOf(name) : fieldNames.length;
  const neighbour = [...fieldNames.slice(0, position).reverse(), ...fieldNames.slice(position)]
    .map((each) => found[each])
    .find((field) => field && (!block || field.syntax === 'yaml'));
  return neighbour ? addBeside(parsed.source, neighbour, goalLabels.spelling(name), value) : [];
}

export function setField(bound: BoundSnapshot, name: GoalLabel, value: Value): TextEdit[] {
  const field = bound.found[name];
  return field ? setValue(bound.parsed.source, field, value) : addField(bound, name, value);
}
